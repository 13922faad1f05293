# Machine-translated from the English by a language model. No native speaker has checked it.

money = £{ $amount }
percent = { $amount } %
no-key = Ninguna

## The level menu

motto = Dibuja un puente. Cuida el presupuesto. Envía el tren.
previous-page = Anterior
next-page = Más
page = Página { $page } de { $pages }
new-level = Nuevo nivel
leave = Salir
best = Récord { $cost }
best-without-mods = Sin mods: { $cost }
best-with-mods = { $cost } con { $mods }
unplayable = No se puede jugar
cannot-play = No se puede jugar { $problem }

## Building

cost = Coste { $cost }
budget = Presupuesto { $budget }
levels = Niveles
help = Ayuda
edit-level = Editar nivel
undo = Deshacer
redo = Rehacer
clear = Borrar
more-materials = Más
reset = Reiniciar
test-bridge = Probar puente
run-train = Enviar tren
road = Vía
move = Mover
stroke = { $material } · { $length } m · { $cost }
tutorial-drag = Arrastra desde aquí hasta el círculo
tutorial-release = Suelta sobre el círculo
tutorial-test = Ahora pulsa { test-bridge } y después { run-train }
crossed-beams = Las vigas tachadas no valen en este nivel. Señala una para ver por qué.

## Why a beam is refused. The game capitalises these where they start a sentence.

bad-start = empieza en un anclaje amarillo o en el extremo de una viga
doubled = repetida: ya hay una viga ahí
no-such-material = este nivel no tiene «{ $material }» (ofrece { $offered })
no-length = sin longitud: los dos extremos son el mismo punto
too-long = demasiado larga: { $length } m, y el máximo es { $longest } m
in-zone = no se puede construir en la zona rayada
out-of-stock = sin existencias: este nivel solo tiene { $count } de «{ $material }»
bad-stroke = una carrera de { $stroke } es excesiva (debe estar entre -{ $most } y { $most })
not-a-piston = solo un pistón tiene carreras
loose = no está unida a ningún anclaje: se caerá
over-budget = fuera de presupuesto: costaría { $cost }, y el presupuesto es { $budget }
faulty-beam = viga { $number }, { $ends }: { $cause }
faulty-design = vigas: { $cause }

## Testing

pause = Pausa
slow = Lento
fast = Rápido
replay-collapse = Repetir derrumbe
tension = Tracción
compression = Compresión
peak-stress = Carga máx. { $share }
joints-broken = Uniones rotas { $count }
broken = Rota
reading = { $kind } { $force } kN · { $share } de su límite
first-to-fail = Primera en fallar: { $force } kN
point-at-beam = Señala una viga para ver su fuerza. Envía el tren cuando quieras.
broke-by-itself = El puente se rompió por su propio peso.
rewinding = Rebobinando…
slow-replay = Repetición a cámara lenta

## Phases

phase-train = Tren
phase-oncoming = Tren contrario
phase-boats = Barcos

## The verdict

level-won = Nivel superado
level-lost = Nivel perdido
train-fell = El tren se cayó.
train-stalled = El tren se quedó parado.
train-arrived = El tren llegó al otro lado.
built-for = Construido por { $cost }.
built-for-cheapest = Construido por { $cost }: tu puente más barato.
next-level = Siguiente nivel
keep-building = Seguir construyendo
try-again = Reintentar
choose-level = Elegir nivel

## The controls: what each does, how with the mouse, and how with the keys. A variable is the key of that action.

controls = Controles
close = Cerrar
help-draw = Dibujar una viga
help-draw-mouse = Arrastra desde un anclaje o extremo
help-draw-keys = Flechas, y { $place } en cada extremo
help-remove = Quitar
help-remove-mouse = Clic derecho o { $hold_to_remove }+clic
help-remove-keys = Supr
help-move = Mover un nudo
help-move-mouse = { $hold_to_move }+arrastrar
help-move-keys = { $hold_to_move }+{ $place }, flechas, { $place }
help-read = Ver una fuerza
help-read-mouse = Señala una viga durante la prueba
help-read-keys = Flechas
help-pan = Desplazar
help-pan-mouse = Arrastra con el botón central
help-pan-keys = { $pan_up } { $pan_left } { $pan_down } { $pan_right }
help-zoom = Zoom
help-zoom-mouse = Rueda
help-zoom-keys = { $zoom_in } y { $zoom_out }; { $fit_view } encuadra el nivel

## The level editor

new-level-name = Mi nivel
tool-ground = Terreno
tool-anchors = Anclajes
tool-road = Vía
hint-ground = Arrastra para modelar el terreno, o mantén Intro y usa las flechas.
hint-anchors = Haz clic o pulsa Intro para poner o quitar un anclaje.
hint-road = Haz clic o pulsa Intro para fijar la altura de la vía. Las orillas la acompañan.
save = Guardar
save-and-play = Guardar y jugar
saved-as = Guardado en tus niveles como «{ $id }».
not-saved = Sin guardar: repítelo para salir de todos modos
details = Nombre y más
field-name = Nombre
field-hint = Pista
field-budget = Presupuesto en £
field-theme = Paisaje
field-train = Tren
done = Hecho
no-anchor = No hay ningún anclaje desde el que construir.
no-start = El tren sale de la izquierda, así que allí el terreno debe estar a la altura de la vía.
no-goal = El terreno junto a la bandera debería estar a la altura de la vía.

## Texts whose English is in JSON files

description = Dibuja un puente sin pasarte del presupuesto y haz que lo cruce un tren.
setting-follow_train = La cámara viaja con el tren

data-materials-beam-name = Viga
data-materials-cable-name = Cable
data-materials-steel-name = Acero
data-materials-ram-name = Pistón
data-chapters-valley-name = El valle verde
data-chapters-canyon-name = El cañón rojo
data-chapters-pass-name = El puerto de montaña
data-chapters-coast-name = La costa
data-chapters-volcano-name = La isla de fuego
data-chapters-capital-name = La capital
data-themes-meadow-name = Pradera
data-themes-canyon-name = Cañón
data-themes-alpine-name = Alpino
data-themes-coast-name = Costa
data-themes-volcano-name = Volcán
data-themes-dusk-name = Ocaso
data-trains-local-name = Cercanías
data-trains-freight-name = Mercancías

level-01-first-triangle-name = El primer triángulo
level-01-first-triangle-hint = Las vigas horizontales sobre la línea discontinua son vía. Una vía necesita triángulos que la sostengan.
level-02-king-post-name = El pendolón
level-02-king-post-hint = ¿Nada en que apoyarse? Construye un triángulo por encima y cuelga la vía de su vértice.
level-03-zigzag-name = Zigzag
level-03-zigzag-hint = Una fila de triángulos es una celosía. Su parte superior se comprime y la inferior se estira.
level-04-stepping-stone-name = Piedra de paso
level-04-stepping-stone-hint = Un pilar es más barato que una celosía. Construye en abanico desde él.
level-05-deep-truss-name = Celosía alta
level-05-deep-truss-hint = Cuanto más alta es una celosía, menores son las fuerzas arriba y abajo.
level-06-cantilever-name = Voladizo
level-06-cantilever-hint = La otra orilla es demasiado blanda para un anclaje. Llega hasta allí desde esta.
level-07-arch-name = Arco
level-07-arch-hint = Demasiado lejos para una celosía simple. Un arco convierte el peso en empuje contra los acantilados.
level-08-trestle-name = Caballetes
level-08-trestle-hint = Demasiado lejos para un solo vano, así que levanta torres. Una pata alta se dobla si no está arriostrada.
level-09-cables-name = Pendiendo de un hilo
level-09-cables-hint = Un cable es largo, ligero y fuerte, pero solo puede tirar. Elígelo en la barra de herramientas.
level-10-steel-name = Acero
level-10-steel-hint = El acero cuesta el doble. Prueba primero y úsalo solo donde los colores sean más intensos.
level-11-mast-name = Mástil y tirantes
level-11-mast-hint = Levanta un mástil rígido en la isla y cuelga la vía de lo más alto.
level-12-suspension-name = Puente colgante
level-12-suspension-hint = Tiende un cable entre las torres y cuelga de él la vía. Una celosía baja la mantiene plana.

action-point = Señalar
action-place = Colocar
action-remove = Quitar
action-hold_to_remove = Mantener para quitar
action-hold_to_move = Mantener para mover
action-cursor_left = Cursor a la izquierda
action-cursor_right = Cursor a la derecha
action-cursor_up = Cursor arriba
action-cursor_down = Cursor abajo
action-undo = Deshacer
action-redo = Rehacer
action-clear = Borrar
action-tool_1 = Herramienta 1
action-tool_2 = Herramienta 2
action-tool_3 = Herramienta 3
action-tool_4 = Herramienta 4
action-tool_5 = Herramienta 5
action-tool_6 = Herramienta 6
action-tool_7 = Herramienta 7
action-tool_8 = Herramienta 8
action-tool_9 = Herramienta 9
action-next_tool = Siguiente herramienta
action-more_tools = Más herramientas
action-test_bridge = Probar puente
action-run_train = Enviar tren
action-reset = Reiniciar
action-pause = Pausa
action-slow_motion = Cámara lenta
action-fast_forward = Avance rápido
action-replay = Repetición
action-drag_view = Arrastrar la vista
action-pan_left = Vista a la izquierda
action-pan_right = Vista a la derecha
action-pan_up = Vista arriba
action-pan_down = Vista abajo
action-zoom_in = Acercar
action-zoom_out = Alejar
action-fit_view = Encuadrar
action-edit_level = Editar nivel
action-level_details = Datos del nivel
action-save_level = Guardar nivel
action-help = Ayuda
