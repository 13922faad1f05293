# Machine-translated from the English by a language model. No native speaker has checked it.

name = Glaciar
description = Una región resbaladiza para Frontera, con su propio desafío y su recompensa.
