# Machine-translated from the English by a language model. No native speaker has checked it.

name = Lamplighter
description = Cae la noche en la isla. Enciende todas las farolas y el faro despertará.
setting-look_speed = Velocidad de la cámara
setting-invert_look = Invertir arriba y abajo
action-forward = Adelante
action-back = Atrás
action-left = Izquierda
action-right = Derecha
action-jump = Saltar
action-light = Encender
action-look_up = Mirar arriba
action-look_down = Mirar abajo
action-look_left = Mirar a la izquierda
action-look_right = Mirar a la derecha
action-pause = Pausa

hint-mouse = Enciende todas las farolas.     { $forward }: correr     Ratón: mirar     { $jump }: saltar
hint-pad = Enciende todas las farolas.     { $forward }: correr     Stick derecho: mirar     { $jump }: saltar
light = { $key }: encender la farola
all-lit = El faro despierta
summary =
    Todas encendidas en { $seconds } segundos
    Récord: { $best }
again = Jugar otra vez
