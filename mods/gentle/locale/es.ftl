# Machine-translated from the English by a language model. No native speaker has checked it.

name = Paseo
description = Un paseo lento y holgado entre cactus, por la mañana. Solo datos: sin Lua.
