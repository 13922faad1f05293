# Machine-translated from the English by a language model. No native speaker has checked it.

instructions = Vuela con las flechas o WASD. Lleva las polillas hasta una flor.
lights-out = Se apagó la luz: { $score }
again = Récord { $best }  ·  Intro para volver a volar  ·  Esc para salir

## Texts whose English is in JSON files

name = Luciérnaga
description = Todas las polillas del prado quieren tu luz. Lleva el enjambre hasta una flor de luna y dispérsalo de golpe.
setting-autopilot = Piloto automático
action-left = Izquierda
action-right = Derecha
action-up = Arriba
action-down = Abajo
action-retry = Reintentar
action-leave = Salir
