# Machine-translated from the English by a language model. No native speaker has checked it.

name = Bramble
description = Un zorrito recoge bayas de camino a casa por el bosque.
action-left = Izquierda
action-right = Derecha
action-drop = Bajar
action-jump = Saltar
action-pause = Pausa

hint = { $left } / { $right }: correr     { $jump }: saltar     { $drop }: bajar
home = ¡Por fin en casa!
summary =
    { $berries ->
        [one] Una baya
       *[other] { $berries } bayas
    } en { $seconds } segundos
    Récord: { $best }
again = Jugar otra vez
