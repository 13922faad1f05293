# Machine-translated from the English by a language model. No native speaker has checked it.

money = £{ $amount }
percent = { $amount } %
no-key = Ninguna

## The level menu

motto = Dibuja un puente. Cuida el presupuesto. Envía el tren.
previous-page = Anterior
next-page = Siguiente
new-level = Nuevo nivel
leave = Salir
best = Récord { $cost }
best-without-mods = Sin mods: { $cost }
best-with-mods = { $cost } con { $mods }
unplayable = No se puede jugar
cannot-play = No se puede jugar { $problem }
tally = { $won } de { $levels } niveles · { $held } de { $medals } medallas
won-with-other-mods = Cada conjunto de mods tiene sus medallas. Niveles ganados con otros: { $count }
more-levels = Más niveles
role-lesson = Lección
role-exam = Examen
map = Mapa

## My levels

my-levels = Mis niveles
no-own-levels = Aún no tienes niveles propios. Crea uno o introduce un código que te hayan enviado.
edit = Editar
rename = Renombrar
duplicate = Duplicar
share = Compartir
delete = Eliminar
copy-of = { $name } (copia)
delete-level = Eliminar un nivel
delete-question = ¿Eliminar «{ $name }»?
keep-it = Conservarlo
delete-it = Sí, eliminarlo
cancel = Cancelar
# The keys of the keyboard on the screen, 13 to a row. Both must have as many.
keyboard = abcdefghijklmnopqrstuvwxyz1234567890.,'ñáéíóúü¿?¡!-:
keyboard-capitals = ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890()"ÑÁÉÍÓÚÜ£%&+/;
capitals = Mayúsculas
space = Espacio
erase = Borrar

## Codes

enter-code = Introducir código
open = Abrir
share-level = Código del nivel
share-bridge = Código del puente
code-copied = Está en el portapapeles. Pégalo en un mensaje, y quien lo reciba podrá abrirlo con «{ enter-code }».
code-prompt = Pega el código de un nivel o de un puente con Ctrl+V, o Cmd+V en un Mac. Empieza por PUENTE.
code-level = El nivel se guardará en { my-levels }.
code-bridge =
    { $count ->
        [one] Un puente de una viga, por { $cost }.
       *[other] Un puente de { $count } vigas, por { $cost }.
    }
code-unknown = Eso no es un código. Un código empieza por PUENTE1- y sigue con letras y cifras.
code-newer = Este código es de otra versión de Puente. Actualiza Moonrail para abrirlo.
code-cut-short = Este código está incompleto. Cópialo de nuevo hasta el final.
code-damaged = Este código está dañado: algo ha cambiado en él. Pídelo de nuevo.
code-too-long = Es más largo que cualquier código de Puente.
code-no-level = Este código necesita el nivel «{ $id }», que no tienes. Quizá venga con un mod.
code-bad-level = El nivel de este código no se puede jugar aquí, y quizá necesite un mod. { $problem }
code-bad-bridge = No se puede leer el puente de este código. { $problem }
too-big-to-share = es demasiado grande para un código

## The ending

ending = El final
ending-title = La línea está abierta
ending-gaps =
    El primer tren ha llegado a la capital.
    { $left ->
        [one] Atrás queda un barranco que aún espera tu puente.
       *[other] Atrás quedan { $left } barrancos que aún esperan tus puentes.
    }
ending-won = Los trenes van del valle a la capital, y todos los puentes son tuyos. Gracias por jugar. Aún quedan medallas por ganar.
ending-all = Todos los puentes son tuyos, y todas las medallas. Nadie habría construido mejor esta línea. Gracias por jugar.
ending-spent = construida por { $cost }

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
tutorial-start = Ven aquí y pulsa { $place }
tutorial-end = Ahora pulsa { $place } sobre el círculo
tutorial-click = Ahora haz clic en el círculo
tutorial-stop = Pulsa { $ui_back } y vuelve a empezar aquí
tutorial-test-keys = Ahora pulsa { $test_bridge } y después { $run_train }
stroke-splits = { $material } · { $length } m · { $cost } con el corte
in-stock = { $material } ×{ $count }
commands = Acciones
hint-chain-mouse = Cada clic coloca la siguiente viga. Clic derecho para terminar.
hint-chain-keys = { $place } coloca la siguiente viga. { $ui_back } termina.
goal-won = Cruzar
goal-par = Par { $par }
goal-sound = Carga ≤ { $stress }
piston-title =
    { $count ->
        [one] Longitud del pistón en cada fase
       *[other] Longitud de { $count } pistones por fase
    }
piston-still = { $phase }: sin cambio
piston-shrinks = { $phase }: baja a { $length } m
piston-grows = { $phase }: sube a { $length } m

## Selecting

select = Elegir
draw = Dibujar
copy = Copiar
paste = Pegar
mirror = Reflejar
remove = Quitar
hint-select-mouse = Arrastra un recuadro sobre las vigas o haz clic en ellas. Sin selección, { copy } y { mirror } toman todo el puente.
hint-select-keys = Pulsa { $place } en dos esquinas de un recuadro. Sin selección, { copy } y { mirror } toman todo el puente.
hint-paste-mouse = Haz clic para colocar las vigas. { mirror } les da la vuelta.
hint-paste-keys = { $place } coloca las vigas. { mirror } les da la vuelta.
beams-copied =
    { $count ->
        [one] Una viga copiada.
       *[other] { $count } vigas copiadas.
    }
stamp =
    { $count ->
        [one] Una viga · { $cost }
       *[other] { $count } vigas · { $cost }
    }

## A level's bridges

bridges = Puentes
slot = Diseño { $number }
empty-slot = Vacío
restore-best = Recuperar el mejor
restore-sturdiest = Recuperar el más firme
no-win-yet = Sin victorias
cost-and-stress = { $cost } · { $stress }
opened-in-slot = El puente está abierto como diseño { $number }.
replaced-in-slot = No había diseños vacíos, así que el puente sustituye al diseño { $number }. { undo } lo recupera.
share-this-bridge = Compartir este puente

## Why a beam is refused. The game capitalises these where they start a sentence.

bad-start = empieza en un anclaje amarillo o en una viga
doubled = repetida: ya hay una viga ahí
in-rock = dentro de la roca: construye al aire libre
off-the-grid = fuera de la cuadrícula: una parte quedaría más allá del borde
nothing-new = nada que añadir: esas vigas ya están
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
save-gif = Guardar GIF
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
gusts = Rachas de { $speed } m/s
tremors = Terremoto de { $strength } g
boat-hit = Un barco chocó con el puente.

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
see-ending = Inaugurar la línea
medal-new = ¡Nueva!
medal-held = Ya ganada
listing-score = { $amount } bajo el presupuesto

## The controls: what each does, and how with the mouse, the keys and a pad. A variable is the key of that action.

controls = Controles
close = Cerrar
help-draw = Dibujar una viga
help-draw-mouse = Arrastra desde un anclaje o extremo
help-draw-keys = Flechas; { $place } en cada extremo
help-draw-pad = Cruceta o stick izquierdo; { $place } en cada extremo
help-chain = Dibujar en cadena
help-chain-mouse = Clic en cada punto; clic derecho termina
help-chain-keys = { $place } en cada punto; { $ui_back } termina
help-chain-pad = { $place } en cada punto; { $ui_back } termina
help-split = Dividir una viga
help-split-mouse = Dibuja desde un punto intermedio
help-split-keys = Del mismo modo
help-split-pad = Dibuja desde un punto intermedio
help-remove = Quitar
help-remove-mouse = Clic derecho o { $hold_to_remove }+clic
help-remove-keys = { $remove_selected }
help-remove-pad = { $remove }
help-move = Mover un nudo
help-move-mouse = { $hold_to_move }+arrastrar
help-move-keys = { $hold_to_move }+{ $place }, flechas, { $place }
help-move-pad = Mantén { $hold_to_move } y pulsa { $place }, muévelo, { $place }
help-select = Copiar y reflejar
help-select-mouse = { select } y arrastra; { $hold_to_move } añade
help-select-keys = { $select }; luego { $place } en dos esquinas
help-select-pad = { $commands } muestra todas las acciones. Usa { select } y pulsa { $place } en dos esquinas
help-read = Ver una fuerza
help-read-mouse = Señala una viga durante la prueba
help-read-keys = Flechas
help-read-pad = Lleva el cursor a una viga durante la prueba
help-pan = Desplazar
help-pan-mouse = Arrastra con el botón central
help-pan-keys = { $pan_up } { $pan_left } { $pan_down } { $pan_right }
help-pan-pad = Stick derecho
help-zoom = Zoom
help-zoom-mouse = Rueda
help-zoom-keys = { $zoom_in } y { $zoom_out }; { $fit_view } encuadra el nivel
help-zoom-pad = { $zoom_in } y { $zoom_out }; { $fit_view } encuadra el nivel

## The level editor

new-level-name = Mi nivel
tool-ground = Terreno
tool-anchors = Anclajes
tool-road = Vía
tool-far-bank = Otra orilla
tool-water = Agua
tool-zones = Zonas
tool-boats = Barcos
tool-tutorial = Tutorial
hint-ground = Modela el terreno.
hint-anchors = Pon o quita un anclaje.
hint-road = Fija la altura de la vía, y las orillas la acompañan.
hint-far-bank = Sube o baja la otra orilla para que la vía se incline.
hint-water = Fija la altura del río.
hint-zones = Marca dónde no se puede construir.
hint-boats = Marca el ancho y la altura que necesita un barco.
hint-tutorial = Dibuja en orden las vigas que se sugerirán.
gesture-brush-mouse = Arrastra sobre él.
gesture-brush-keys = Mantén { $place } y muévete.
gesture-point-mouse = Haz clic en el lugar.
gesture-point-keys = Pulsa { $place } en el lugar.
gesture-box-mouse = Arrastra un recuadro.
gesture-box-keys = Pulsa { $place } en dos esquinas.
gesture-line-mouse = Arrastra cada una.
gesture-line-keys = Pulsa { $place } en cada extremo.
gesture-remove-mouse = El clic derecho lo quita.
gesture-remove-keys = { $remove } lo quita.
flat-box = el recuadro necesita ancho y alto
save = Guardar
save-and-play = Guardar y jugar
saved-as = «{ $name }» está guardado en { my-levels }.
draft-restored = Tus cambios sin guardar han vuelto. Deshacer los descarta.
not-saved = Sin guardar: repítelo para salir de todos modos
details = Nombre y reglas
field-name = Nombre
field-hint = Pista
field-version = Versión
field-budget = Presupuesto en £
field-theme = Paisaje
heading-medals = Medallas
field-par = Par en £
field-low_stress = Carga máxima para la medalla
heading-traffic = Tráfico
field-train = Tren
field-oncoming = Tren contrario
field-phases = Fases
none = Ninguno
heading-weather = Viento y terremotos
field-wind = Viento en m/s
field-earthquake = Terremoto en g
heading-materials = Materiales
stock-unlimited = Sin límite
stock-count = Como mucho { $count }
stock-none = No disponible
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
data-trains-timber-name = Maderero
data-trains-express-name = Expreso
data-trains-ore-name = Tren minero
data-trains-heavy_load-name = Carga especial
data-trains-freight-name = Mercancías

level-01-first-triangle-name = El primer triángulo
level-01-first-triangle-hint = Las vigas horizontales sobre la línea discontinua son vía. Una vía necesita triángulos que la sostengan.
level-02-king-post-name = El pendolón
level-02-king-post-hint = ¿Nada en que apoyarse? Construye un triángulo por encima y cuelga la vía de su vértice.
level-03-zigzag-name = El prado largo
level-03-zigzag-hint = Una fila de triángulos es una celosía. Su parte superior se comprime y la inferior se estira.
level-04-stepping-stone-name = Piedra de paso
level-04-stepping-stone-hint = Un pilar es más barato que una celosía. Construye en abanico desde él.
level-05-deep-truss-name = Celosía alta
level-05-deep-truss-hint = Cuanto más alta es una celosía, menores son las fuerzas arriba y abajo.
level-06-cantilever-name = Arena blanda
level-06-cantilever-hint = La otra orilla es demasiado blanda para un anclaje. Llega hasta allí desde esta.
level-07-arch-name = Arco
level-07-arch-hint = Demasiado lejos para una celosía simple. Un arco convierte el peso en empuje contra los acantilados.
level-08-trestle-name = La garganta del glaciar
level-08-trestle-hint = Los aludes barren la zona rayada. Levanta torres a sus lados y arriostra sus patas.
level-09-cables-name = Pendiendo de un hilo
level-09-cables-hint = Un cable es largo, ligero y fuerte, pero solo puede tirar. Elígelo en la barra de herramientas.
level-10-steel-name = Acero
level-10-steel-hint = El acero cuesta el doble. Prueba primero y úsalo solo donde los colores sean más intensos.
level-11-mast-name = Mástil y tirantes
level-11-mast-hint = Levanta un mástil rígido en la isla y cuelga la vía de lo más alto.
level-12-suspension-name = Puente colgante
level-12-suspension-hint = Tiende un cable entre las torres y cuelga de él la vía, entre las zonas. Una celosía la mantiene plana.
level-13-herons-name = Las garzas
level-13-herons-hint = Aquí las garzas vuelan bajo. No se puede construir en una zona rayada.
level-14-mill-race-name = El caz del molino
level-14-mill-race-hint = Va a pasar un vapor. No entres en su recuadro, ni siquiera cuando el puente ceda.
level-15-market-day-name = Día de mercado
level-15-market-day-hint = El vapor quiere el canal profundo, y el molinero quiere sus vistas.
level-16-mesa-name = Subida a la mesa
level-16-mesa-hint = La vía sube. Une sus puntos, y haz cada rampa larga y suave.
level-17-noon-express-name = El expreso de mediodía
level-17-noon-express-hint = El expreso es pesado y no frena. Golpea con fuerza en cada bache.
level-18-copper-mine-name = La mina de cobre
level-18-copper-mine-hint = Casi diez toneladas de mineral, cuesta abajo. Hay que dejar sitio al teleférico.
level-19-snowed-in-name = Aislados por la nieve
level-19-snowed-in-hint = El puerto está cerrado, y esto es todo lo que queda en el almacén.
level-20-rush-hour-name = Hora punta
level-20-rush-hour-hint = Dos vías, dos trenes. Se cruzan en el centro.
level-21-summit-name = La cumbre
level-21-summit-hint = La madera sube mientras baja el tren correo. El acero escasea.
level-22-drawbridge-name = Puente levadizo
level-22-drawbridge-hint = Deja un metro entre dos hojas. Cuelga cada una de un pistón que se acorte para los barcos.
level-23-ferry-name = El transbordador
level-23-ferry-hint = Aún queda en pie una vieja torre. El transbordador necesita todo el espacio bajo la vía.
level-24-regatta-name = La regata
level-24-regatta-hint = Primero el tren y después los veleros. Solo tiene que moverse una parte del puente.
level-25-lighthouse-name = El faro
level-25-lighthouse-hint = Nada puede cruzar el haz del faro, y el pesquero vuelve a casa.
level-26-harbour-mouth-name = La bocana
level-26-harbour-mouth-hint = Un tren, un gran velero y un tren en sentido contrario. Ajusta cada pistón para los tres.
level-27-gale-name = Vendaval
level-27-gale-hint = El viento empuja todas las vigas, y más las altas. Observa unas rachas antes de enviar el tren.
level-28-tremor-name = Temblor
level-28-tremor-hint = El suelo temblará cuando llegue el tren. Arriostra contra las cargas laterales y deja margen.
level-29-fumaroles-name = Fumarolas
level-29-fumaroles-hint = El vapor pudre lo que se alza sobre una grieta, y el suelo nunca está quieto.
level-30-ash-slope-name = Ladera de ceniza
level-30-ash-slope-hint = Cuesta arriba y contra el viento, con poco acero y poco cable.
level-31-evacuation-name = Evacuación
level-31-evacuation-hint = Todos se marchan a la vez, por tierra y por mar.
level-32-caldera-name = La caldera
level-32-caldera-hint = Viento arriba, temblores abajo, y mineral que llevar entre los dos.
level-33-night-mail-name = Correo nocturno
level-33-night-mail-hint = Dos expresos se cruzan a toda velocidad. El río debe seguir abierto.
level-34-customs-house-name = La aduana
level-34-customs-house-hint = La ciudad ha pagado un pistón, y ni uno más.
level-35-last-rivets-name = Los últimos remaches
level-35-last-rivets-hint = Los otros puentes han gastado las vigas, y debe cruzar un transformador de seis toneladas.
level-36-grand-opening-name = La gran inauguración
level-36-grand-opening-hint = El yate real y luego dos trenes a la vez, en una noche de viento. Toda la ciudad mira.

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
action-select = Elegir o dibujar
action-copy = Copiar
action-paste = Pegar
action-mirror = Reflejar
action-remove_selected = Quitar lo elegido
action-bridges = Puentes
action-phase_1 = Pistón en la fase 1
action-phase_2 = Pistón en la fase 2
action-phase_3 = Pistón en la fase 3
action-save_gif = Guardar GIF
action-commands = Acciones
action-share_level = Compartir nivel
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
