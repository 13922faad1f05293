# Machine-translated from the English by a language model. No native speaker has checked it.

description = Un sombrero, cactus en flor y una fanfarria en cada puerta. Solo recursos, así que tus récords cuentan.
