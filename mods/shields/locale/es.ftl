# Machine-translated from the English by a language model. No native speaker has checked it.

shields = ESCUDOS { $count }

## Texts whose English is in JSON files

name = Escudos
description = Atrapa las esferas azules. Cada una te deja atravesar un obstáculo.
setting-capacity = Máximo de escudos a la vez
