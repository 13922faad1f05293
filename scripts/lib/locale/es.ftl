# Machine-translated from the English by a language model. No native speaker has checked it.

language-name = Español
press-a-key = Pulsa una tecla

## Keys. Letters, digits and F1 to F12 go by their own names.

key-left = Izquierda
key-right = Derecha
key-up = Arriba
key-down = Abajo
key-space = Espacio
key-enter = Intro
key-escape = Escape
key-escape-short = Esc
key-tab = Tab
key-backspace = Retroceso
key-delete = Supr
key-insert = Insert
key-home = Inicio
key-end = Fin
key-page_up = Re Pág
key-page_down = Av Pág
key-shift = Mayús
key-ctrl = Ctrl
key-alt = Alt
key-super = Super
key-minus = Menos
key-equal = Igual
key-comma = Coma
key-period = Punto
key-slash = Barra
key-backslash = Barra inversa
key-semicolon = Punto y coma
key-apostrophe = Apóstrofo
key-grave = Acento grave
key-left_bracket = Corchete izq.
key-right_bracket = Corchete der.
key-mouse_left = Clic izq.
key-mouse_right = Clic der.
key-mouse_middle = Clic central
key-pad_south = Botón sur
key-pad_east = Botón este
key-pad_west = Botón oeste
key-pad_north = Botón norte
key-pad_left = Cruceta ←
key-pad_right = Cruceta →
key-pad_up = Cruceta ↑
key-pad_down = Cruceta ↓
key-pad_left_shoulder = L1
key-pad_right_shoulder = R1
key-pad_left_trigger = L2
key-pad_right_trigger = R2
key-pad_select = Select
key-pad_start = Start
key-pad_left_stick = L3
key-pad_right_stick = R3
key-pad_left_stick_left = Stick L ←
key-pad_left_stick_right = Stick L →
key-pad_left_stick_up = Stick L ↑
key-pad_left_stick_down = Stick L ↓
key-pad_right_stick_left = Stick R ←
key-pad_right_stick_right = Stick R →
key-pad_right_stick_up = Stick R ↑
key-pad_right_stick_down = Stick R ↓

## Numbers

digit-group-mark = .
decimal-mark = ,

## Actions

action-ui_click = Clic
action-ui_accept = Aceptar
action-ui_back = Volver
action-ui_clear = Borrar
action-ui_up = Arriba
action-ui_down = Abajo
action-ui_left = Izquierda
action-ui_right = Derecha
action-ui_next = Siguiente
action-ui_reverse = Hacia atrás
action-ui_shortcut = Tecla de atajos
action-ui_page_up = Página anterior
action-ui_page_down = Página siguiente
action-ui_first = Primero
action-ui_last = Último

## Texts whose English is in JSON files

name = Interfaz
description = Botones, deslizadores, campos de texto, listas y disposición, para el ratón y el teclado.

## Settings

settings = Ajustes
back = Volver
after-restart = El movimiento reducido y los ajustes propios del juego se aplican al reiniciar.
preference-volume = Volumen
preference-music_volume = Música
preference-effects_volume = Efectos de sonido
preference-fullscreen = Pantalla completa
preference-quality = Calidad
preference-reduced_motion = Movimiento reducido
preference-language = Idioma
quality-auto = Automática
quality-low = Baja
quality-medium = Media
quality-high = Alta
system-language = El del sistema
keys = TECLAS
clear-key-hint = { $key } borra la tecla resaltada
shares-key = Comparte tecla con { $action }
reset = Restablecer valores
key-clash = { $key } también es { $action } en { $owner }

## The pause menu

paused = En pausa
resume = Continuar
restart = Reiniciar
quit = Salir
