# Machine-translated from the English by a language model. No native speaker has checked it.

motto = Cada puerta te hace más rápido. Aguanta todo lo que puedas.
speed = { $speed } m/s
speed-unit = m/s

## Buttons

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

## The title screen

mode-frontier = Frontera
mode-classic = Clásico
ride-a-seed = Usar semilla
garage = Garaje
back = Volver
erase = Borrar
copy = Copiar
copied = Copiada
seed-placeholder = Escribe o pega una semilla
seed-hint = Un número o cualquier palabra
seed-invalid = Usa solo cifras, 15 como mucho, o palabras
daily-best = Récord del día: { $score }
daily-ridden = Hecha hoy con otros mods
daily-unridden = Hoy falta la carrera del día
daily-streak =
    { $days ->
        [one] Racha: 1 día
       *[other] Racha: { $days } días
    }

## Frontier in flight

boost = TURBO
metres = { $metres } m
rival = RIVAL { $time }
rival-outridden = RIVAL SUPERADO
ahead-of-rival = Ventaja sobre tu rival: { $points }
behind-rival = Ventaja de tu rival: { $points }
feat-nugget = Oro
feat-star = ¡Estrella!
feat-fuel = Combustible
feat-pickup = Objeto
feat-smash = ¡Destrozo!
feat-jump = ¡Salto!
feat-set_piece = Superado
feat-scrape = ¡Rasponazo!
advice-arrows = Pasa bajo las flechas verdes
advice-choice = El camino estrecho da premio
advice-smash = Usa el turbo para arrasar
advice-gold = Sigue el oro
advice-ramp = Toma la rampa verde
advice-marks = Evita las marcas rojas
advice-moving = Mira hacia dónde van
lesson-steer = Gira con { $left } y { $right }. Prueba ambos lados.
lesson-gold = Recoge oro. Alimenta tu turbo.
lesson-boost = Mantén { $forward } para usar el turbo.
lesson-shave = Pasa rozando un obstáculo para subir el multiplicador.
lesson-scrape = Un rasponazo te quita el multiplicador. Un choque acaba la carrera.

## Frontier's score

source-distance = Distancia
source-shaves = Roces
source-gold = Objetos
source-stunts = Acrobacias
source-boost = Turbo
source-mods = Mods
regions = REGIONES
top-multiplier = MULTIPLIC.
no-record-practice = La práctica no bate récords
listing-score = { $score } puntos

## Bounties

bounty-collected = ¡Recompensa cobrada!
collected = Cobrada
bounty-in-all = { $task } en total
bounty-gate = Cruza { $number } puertas
bounty-nugget = Recoge { $number } pepitas
bounty-shave = Logra { $number } roces
bounty-boost_seconds = Usa el turbo { $number } segundos
bounty-multiplier = Llega al multiplicador x{ $number }
bounty-jump =
    { $count ->
        [one] Completa un salto
       *[other] Completa { $number } saltos
    }
bounty-region = Recorre { $number } regiones
bounty-star =
    { $count ->
        [one] Consigue una estrella
       *[other] Consigue { $number } estrellas
    }
bounty-score = Consigue { $number } puntos
bounty-smash = Destroza { $number } cosas con el turbo
bounty-daily = Corre la carrera del día
bounty-set_piece = Supera { $number } desafíos
bounty-clean_gates = Cruza { $number } puertas sin rasponazos
bounty-speed = Alcanza { $number } m/s
bounty-clear =
    { $count ->
        [one] { $name }: supera uno
       *[other] { $name }: supera { $number }
    }
bounty-visit =
    { $count ->
        [one] { $name }: llega allí
       *[other] { $name }: llega { $number } veces
    }
bounty-boosted_gate = Cruza { $number } puertas con el turbo
bounty-boosted_shave = Logra { $number } roces con el turbo

## Ranks and the garage

rank = Rango { $rank }
to-next-rank =
    { $count ->
        [one] A 1 recompensa del siguiente rango
       *[other] A { $count } recompensas del siguiente rango
    }
highest-rank = No hay rango más alto
promoted = Nuevo rango: { $rank }
see-garage = Hay algo nuevo en el garaje
unlocked = En el garaje: { $names }
unlocks-at = Se obtiene con { $rank }
shelf-pods = NAVE
shelf-attachments = ACCESORIO
shelf-paints = PINTURA
rank-greenhorn = Novato
rank-stable_hand = Mozo de cuadra
rank-drifter = Errante
rank-wrangler = Vaquero
rank-scout = Explorador
rank-outrider = Escolta
rank-deputy = Ayudante
rank-gunslinger = Pistolero
rank-bounty_hunter = Cazarrecompensas
rank-sheriff = Sheriff
rank-marshal = Alguacil
rank-legend = Leyenda

## Texts whose English is in JSON files

description = Pilota una nave por una frontera sin fin. Cada puerta la hace más rápida.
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
setting-mode = Modo sin pantalla de título
setting-mode-classic = Clásico
setting-mode-frontier = Frontera
data-frontier_regions-canyon-name = Cañón del Ocaso
data-frontier_regions-canyon-description = El viejo camino a casa
data-frontier_regions-salt_flat-name = El Salar
data-frontier_regions-salt_flat-description = El turbo dura el doble
data-frontier_regions-crystal_cave-name = Cueva de Cristal
data-frontier_regions-crystal_cave-description = El oro vale el doble
data-frontier_regions-ghost_town-name = Pueblo Fantasma
data-frontier_regions-ghost_town-description = Los roces valen el doble
data-frontier_regions-ship_graveyard-name = Cementerio de Naves
data-frontier_regions-ship_graveyard-description = Aún queda combustible en los restos
data-frontier_regions-storm-name = La Tormenta
data-frontier_regions-storm-description = Inclínate contra el viento
data-frontier_regions-cinder_fields-name = Campos de Ceniza
data-frontier_regions-cinder_fields-description = El multiplicador sube más rápido
data-set_pieces-slalom-name = Eslalon
data-set_pieces-switchback-name = Zigzag
data-set_pieces-needles_eye-name = Ojo de la Aguja
data-set_pieces-fork-name = Bifurcación
data-set_pieces-tunnel-name = Túnel
data-set_pieces-narrows-name = El Embudo
data-set_pieces-closing_doors-name = Compuertas
data-set_pieces-thicket-name = Matorral
data-set_pieces-alley-name = Callejón de Roces
data-set_pieces-gold_rush-name = Fiebre del Oro
data-set_pieces-bridge-name = Puente Estrecho
data-set_pieces-daredevil-name = Temerario
data-set_pieces-long_jump-name = Salto Largo
data-set_pieces-hurdles-name = Vallas
data-set_pieces-train-name = Paso a Nivel
data-set_pieces-train_jump-name = Salto del Tren
data-set_pieces-stampede-name = Estampida
data-set_pieces-sandworm-name = Gusano de Arena
data-set_pieces-falling_spires-name = Agujas que Caen
data-set_pieces-rockfall-name = Derrumbe
data-set_pieces-meteors-name = Lluvia de Meteoros
data-set_pieces-geysers-name = Géiseres
data-set_pieces-lightning-name = Rayos
data-set_pieces-wrecking_balls-name = Bolas de Demolición
data-set_pieces-twisters-name = Tornados
data-set_pieces-rolling_stones-name = Rocas Rodantes
data-set_pieces-wagon_train-name = Caravana
data-garage-pods-mustang-name = Mustang
data-garage-pods-mustang-description = Firme y fiel.
data-garage-pods-jackrabbit-name = Liebre
data-garage-pods-jackrabbit-description = Ágil y frena en seco, pero su depósito es pequeño.
data-garage-pods-longhorn-name = Cornilargo
data-garage-pods-longhorn-description = Gira despacio. Más golpes son solo rasponazos, y su depósito es grande.
data-garage-pods-sidewinder-name = Crótalo
data-garage-pods-sidewinder-description = Derrapa lejos y rápido. Su turbo es más fuerte y vale el doble.
data-garage-attachments-none-name = Ninguno
data-garage-attachments-none-description = Viaja ligero.
data-garage-attachments-magnet-name = Imán
data-garage-attachments-magnet-description = Recoge objetos desde el doble de lejos.
data-garage-attachments-tank-name = Depósito extra
data-garage-attachments-tank-description = Lleva un 50 % más de combustible.
data-garage-attachments-spurs-name = Espuelas
data-garage-attachments-spurs-description = Los roces cuentan desde más lejos.
data-garage-attachments-horseshoe-name = Herradura
data-garage-attachments-horseshoe-description = Un rasponazo solo quita medio multiplicador.
data-garage-attachments-cowcatcher-name = Quitapiedras
data-garage-attachments-cowcatcher-description = Destroza cosas pequeñas sin turbo.
data-garage-paints-red-name = Rojo granero
data-garage-paints-turquoise-name = Turquesa
data-garage-paints-cactus-name = Cactus
data-garage-paints-denim-name = Vaquero
data-garage-paints-sunset-name = Ocaso
data-garage-paints-violet-name = Belladona
data-garage-paints-black-name = Forajido
data-garage-paints-gold-name = Oro
