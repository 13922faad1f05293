# Machine-translated from the English by a language model. No native speaker has checked it.

shots =
    { $count ->
        [0] SIN DISPAROS
        [one] { $count } DISPARO
       *[other] { $count } DISPAROS
    }

## Texts whose English is in JSON files

name = Bláster
description = Espacio destruye el obstáculo que tienes delante. Atrapa las células naranjas para tener más disparos.
action-fire = Disparar
