# Machine-translated from the English by a language model. No native speaker has checked it.

name = Tormenta
description = Las ráfagas empujan tu puente y el tren pesa más.
setting-wind = Velocidad del viento (m/s)
