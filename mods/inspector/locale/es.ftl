# Machine-translated from the English by a language model. No native speaker has checked it.

limit = Límite del inspector: { $limit }
closed = El inspector cerró la línea: una viga superó el { $limit }.

## Texts whose English is in JSON files

name = El inspector
description = Tres niveles en los que no basta con aguantar: ninguna viga puede superar el límite del inspector.
level-inspector-1-name = Inspector: arroyo
level-inspector-1-hint = El inspector suspende todo puente que supere el límite, aunque aguante.
level-inspector-2-name = Inspector: garganta
level-inspector-2-hint = Reparte la carga entre los cuatro anclajes.
level-inspector-3-name = Inspector: puerto
level-inspector-3-hint = La carga se mide respecto a la resistencia de cada viga, así que el acero la reduce.
