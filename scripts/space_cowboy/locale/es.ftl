# Machine-translated from the English by a language model. No native speaker has checked it.

motto = Cada puerta te hace más rápido. Aguanta todo lo que puedas.
speed = { $speed } m/s
speed-unit = m/s

## Buttons

ride = Cabalgar
daily-ride = Carrera del día
retry = Reintentar
new-track = Otra pista
resume = Continuar
quit = Salir

## In flight

score-now = PUNTOS { $score }
gate = PUERTA { $number }
ghost = FANTASMA { $time }
ghost-outridden = FANTASMA SUPERADO
keys = { $left } / { $right }  lados      { $forward } / { $back }  impulso      { $pause }  pausa
autopilot = Piloto automático
close-shave =
    { $streak ->
        [one] ¡Por los pelos!
       *[other] Por los pelos x{ $streak }
    }
paused = En pausa

## Game over

game-over = Fin de la partida
score = PUNTOS
time = TIEMPO
peak-speed = VELOCIDAD MÁX.
close-shaves = ROCES
new-best = ¡Nuevo récord!
level-with-best = Igualas tu récord
short-of-best =
    { $points ->
        [one] A { $points } punto de tu récord
       *[other] A { $points } puntos de tu récord
    }
no-record-autopilot = El piloto automático no bate récords
no-record-edited = Rebobinar o editar anula el récord
seed = Semilla { $seed }
daily-seed = Semilla { $seed } (del día)

## The best scores

best-rides = MEJORES CARRERAS
best-modded-rides = MEJORES CARRERAS CON ESTOS MODS
best-without-mods = Récord sin mods
best-with-mods = Récord con { $mods }

## Texts whose English is in JSON files

description = Pilota una nave por un cañón desértico sin fin. Cada puerta la hace más rápida.
setting-autopilot = Piloto automático
setting-ghost = Fantasma de tu mejor carrera
setting-music = Música
action-left = Izquierda
action-right = Derecha
action-forward = Adelante
action-back = Atrás
action-pause = Pausa
action-retry = Reintentar
action-new_track = Otra pista
