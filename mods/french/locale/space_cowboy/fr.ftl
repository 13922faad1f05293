# Machine-translated from the English by a language model. No native speaker has checked it.

language-name = Français
description = Pilotez une nacelle dans un canyon désertique sans fin. Chaque porte l'accélère.
motto = Chaque porte vous accélère. Tenez le plus longtemps possible.
speed = { $speed } m/s
speed-unit = m/s

ride = En selle
daily-ride = Course du jour
retry = Réessayer
new-track = Autre piste
resume = Reprendre
quit = Quitter

score-now = SCORE { $score }
gate = PORTE { $number }
ghost = FANTÔME { $time }
ghost-outridden = FANTÔME DÉPASSÉ
keys = { $left } / { $right }  côtés      { $forward } / { $back }  poussée      { $pause }  pause
autopilot = Pilote automatique
close-shave =
    { $streak ->
        [one] De justesse !
       *[other] De justesse x{ $streak }
    }
paused = En pause

game-over = Partie terminée
score = SCORE
time = TEMPS
peak-speed = VITESSE MAX.
close-shaves = FRÔLEMENTS
new-best = Nouveau record !
level-with-best = Record égalé
short-of-best =
    { $points ->
        [one] À { $points } point de votre record
       *[other] À { $points } points de votre record
    }
no-record-autopilot = Pas de record en pilote automatique
no-record-edited = Pas de record après un retour ou une modification
seed = Graine { $seed }
daily-seed = Graine { $seed } (du jour)

best-rides = MEILLEURES COURSES
best-modded-rides = MEILLEURES COURSES AVEC CES MODS
best-without-mods = Record sans mods
best-with-mods = Record avec { $mods }

setting-autopilot = Pilote automatique
setting-ghost = Fantôme de votre meilleure course
setting-music = Musique
action-left = Gauche
action-right = Droite
action-forward = Avancer
action-back = Reculer
action-pause = Pause
action-retry = Réessayer
action-new_track = Autre piste
