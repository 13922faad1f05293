# Machine-translated from the English by a language model. No native speaker has checked it.

language-name = Français
description = Pilotez une nacelle à travers une frontière sans fin. Chaque porte l'accélère.
motto = Chaque porte vous accélère. Tenez le plus longtemps possible.
speed = { $speed } m/s
speed-unit = m/s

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

## The title screen

mode-frontier = Frontière
mode-classic = Classique
ride-a-seed = Saisir une graine
garage = Garage
back = Retour
erase = Effacer
copy = Copier
copied = Copiée
seed-placeholder = Tapez ou collez une graine
seed-hint = Un nombre ou des mots
seed-invalid = Des chiffres seuls, 15 au plus, ou des mots
daily-best = Record du jour : { $score }
daily-ridden = Faite avec d’autres mods
daily-unridden = Course du jour à faire
daily-streak =
    { $days ->
        [one] Série : { $days } jour
       *[other] Série : { $days } jours
    }

## Frontier in flight

boost = TURBO
metres = { $metres } m
rival = RIVAL { $time }
rival-outridden = RIVAL DÉPASSÉ
ahead-of-rival = Avance sur votre rival : { $points }
behind-rival = Retard sur votre rival : { $points }
feat-nugget = Or
feat-star = Étoile !
feat-fuel = Carburant
feat-pickup = Objet
feat-smash = Fracas !
feat-jump = Saut !
feat-set_piece = Franchi
feat-scrape = Éraflure !
advice-arrows = Passez sous les flèches vertes
advice-choice = Le passage étroit rapporte
advice-smash = Le turbo fracasse tout
advice-gold = Suivez l'or
advice-ramp = Prenez la rampe verte
advice-marks = Évitez les marques rouges
advice-moving = Regardez où ils vont
lesson-steer = Dirigez avec { $left } et { $right }. Essayez les deux.
lesson-gold = Ramassez l'or. Il alimente le turbo.
lesson-boost = Maintenez { $forward } pour le turbo.
lesson-shave = Frôlez un obstacle pour monter le multiplicateur.
lesson-scrape = Une éraflure coûte le multiplicateur. Un choc met fin à la course.

## Frontier's score

source-distance = Distance
source-shaves = Frôlements
source-gold = Objets
source-stunts = Cascades
source-boost = Turbo
source-mods = Mods
regions = RÉGIONS
top-multiplier = MULTIPLIC.
no-record-practice = Pas de record à l'entraînement
listing-score = { $score } points

## Bounties

bounty-collected = Prime touchée !
collected = Touchée
bounty-in-all = { $task } en tout
bounty-gate = Franchissez { $number } portes
bounty-nugget = Ramassez { $number } pépites
bounty-shave = Réussissez { $number } frôlements
bounty-boost_seconds = Tenez le turbo { $number } secondes
bounty-multiplier = Atteignez le multiplicateur x{ $number }
bounty-jump =
    { $count ->
        [one] Réussissez un saut
       *[other] Réussissez { $number } sauts
    }
bounty-region = Parcourez { $number } régions
bounty-star =
    { $count ->
        [one] Prenez une étoile
       *[other] Prenez { $number } étoiles
    }
bounty-score = Marquez { $number } points
bounty-smash = Fracassez { $number } objets au turbo
bounty-daily = Faites la course du jour
bounty-set_piece = Franchissez { $number } épreuves
bounty-clean_gates = Passez { $number } portes sans éraflure
bounty-speed = Atteignez { $number } m/s
bounty-clear =
    { $count ->
        [one] { $name } : passez une fois
       *[other] { $name } : passez { $number } fois
    }
bounty-visit =
    { $count ->
        [one] { $name } : allez-y
       *[other] { $name } : allez-y { $number } fois
    }
bounty-boosted_gate = Passez { $number } portes au turbo
bounty-boosted_shave = Faites { $number } frôlements au turbo

## Ranks and the garage

rank = Rang { $rank }
to-next-rank =
    { $count ->
        [one] Encore 1 prime avant le rang suivant
       *[other] Encore { $count } primes avant le rang suivant
    }
highest-rank = Il n'y a pas de rang plus élevé
promoted = Nouveau rang : { $rank }
see-garage = Il y a du nouveau au garage
unlocked = Au garage : { $names }
unlocks-at = Débloqué au rang { $rank }
shelf-pods = NACELLE
shelf-attachments = ACCESSOIRE
shelf-paints = PEINTURE
rank-greenhorn = Pied-tendre
rank-stable_hand = Palefrenier
rank-drifter = Vagabond
rank-wrangler = Vacher
rank-scout = Pisteur
rank-outrider = Escorte
rank-deputy = Adjoint
rank-gunslinger = Pistolero
rank-bounty_hunter = Chasseur de primes
rank-sheriff = Shérif
rank-marshal = Marshal
rank-legend = Légende

## Texts whose English is in JSON files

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
setting-mode = Mode sans écran titre
setting-mode-classic = Classique
setting-mode-frontier = Frontière
data-frontier_regions-canyon-name = Canyon du Couchant
data-frontier_regions-canyon-description = La vieille piste du pays
data-frontier_regions-salt_flat-name = Désert de Sel
data-frontier_regions-salt_flat-description = Le turbo dure deux fois plus
data-frontier_regions-crystal_cave-name = Grotte de Cristal
data-frontier_regions-crystal_cave-description = L'or rapporte le double
data-frontier_regions-ghost_town-name = Ville Fantôme
data-frontier_regions-ghost_town-description = Les frôlements rapportent le double
data-frontier_regions-ship_graveyard-name = Cimetière de Vaisseaux
data-frontier_regions-ship_graveyard-description = Les épaves ont encore du carburant
data-frontier_regions-storm-name = La Tempête
data-frontier_regions-storm-description = Penchez-vous contre le vent
data-frontier_regions-cinder_fields-name = Champs de Cendres
data-frontier_regions-cinder_fields-description = Le multiplicateur monte plus vite
data-set_pieces-slalom-name = Slalom
data-set_pieces-switchback-name = Lacets
data-set_pieces-needles_eye-name = Chas de l'Aiguille
data-set_pieces-fork-name = Fourche
data-set_pieces-tunnel-name = Tunnel
data-set_pieces-narrows-name = Le Goulet
data-set_pieces-closing_doors-name = Portes Coulissantes
data-set_pieces-thicket-name = Fourré
data-set_pieces-alley-name = Ruelle des Frôlements
data-set_pieces-gold_rush-name = Ruée vers l'Or
data-set_pieces-bridge-name = Pont Étroit
data-set_pieces-daredevil-name = Casse-cou
data-set_pieces-long_jump-name = Grand Saut
data-set_pieces-hurdles-name = Haies
data-set_pieces-train-name = Passage à Niveau
data-set_pieces-train_jump-name = Saut du Train
data-set_pieces-stampede-name = Débandade
data-set_pieces-sandworm-name = Ver des Sables
data-set_pieces-falling_spires-name = Chute des Aiguilles
data-set_pieces-rockfall-name = Éboulement
data-set_pieces-meteors-name = Pluie de Météores
data-set_pieces-geysers-name = Geysers
data-set_pieces-lightning-name = Foudre
data-set_pieces-wrecking_balls-name = Boules de Démolition
data-set_pieces-twisters-name = Tornades
data-set_pieces-rolling_stones-name = Rochers Roulants
data-set_pieces-wagon_train-name = Convoi
data-garage-pods-mustang-name = Mustang
data-garage-pods-mustang-description = Sûre et fidèle.
data-garage-pods-jackrabbit-name = Lièvre
data-garage-pods-jackrabbit-description = Vive, elle s'arrête net, mais son réservoir est petit.
data-garage-pods-longhorn-name = Longhorn
data-garage-pods-longhorn-description = Lente à virer. Plus de chocs ne sont qu'éraflures. Grand réservoir.
data-garage-pods-sidewinder-name = Crotale
data-garage-pods-sidewinder-description = Glisse vite et loin. Son turbo est plus fort et rapporte le double.
data-garage-attachments-none-name = Aucun
data-garage-attachments-none-description = Voyagez léger.
data-garage-attachments-magnet-name = Aimant
data-garage-attachments-magnet-description = Ramasse les objets deux fois plus loin.
data-garage-attachments-tank-name = Réservoir
data-garage-attachments-tank-description = Contient moitié plus de carburant.
data-garage-attachments-spurs-name = Éperons
data-garage-attachments-spurs-description = Les frôlements comptent de plus loin.
data-garage-attachments-horseshoe-name = Fer à cheval
data-garage-attachments-horseshoe-description = Une éraflure ne coûte que la moitié du multiplicateur.
data-garage-attachments-cowcatcher-name = Chasse-buffle
data-garage-attachments-cowcatcher-description = Fracasse les petits objets sans turbo.
data-garage-paints-red-name = Rouge grange
data-garage-paints-turquoise-name = Turquoise
data-garage-paints-cactus-name = Cactus
data-garage-paints-denim-name = Denim
data-garage-paints-sunset-name = Couchant
data-garage-paints-violet-name = Belladone
data-garage-paints-black-name = Hors-la-loi
data-garage-paints-gold-name = Or
