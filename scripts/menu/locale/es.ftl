# Machine-translated from the English by a language model. No native speaker has checked it.

language-name = Español

## The first screen

games = JUEGOS
no-games = No hay juegos instalados.
cannot-start = No puede iniciarse: { $problem }
page-mods = Mods
page-replays = Repeticiones
page-settings = Ajustes
quit = Salir
back = Volver
mods-on =
    { $count ->
        [one] { $count } activo
       *[other] { $count } activos
    }
live-tools = F1  herramientas

## Mods

all-games = Todos los juegos
cannot-load = No puede cargarse: { $problem }
mod-settings = Ajustes
search = Buscar
no-mods = Aún no hay mods. Suelta un zip en esta ventana, ponlo en { $folder }/mods o crea el tuyo con «moonrail new».
no-match = Ningún mod tiene eso en su nombre.
by-author = de { $author }
needs-moonrail = necesita Moonrail { $version }
patches = Modifica { $list }
overrides = Sustituye { $list }
wraps = Envuelve { $list }
translates = Traduce { $list }
beaten-asset = { $asset } (gana { $winner })
beaten =
    { $count ->
        [one] { $winner } se carga después y sustituye uno de los mismos recursos
       *[other] { $winner } se carga después y sustituye { $count } de los mismos recursos
    }

## Replays

tab-last = Últimas
tab-best = Mejores
outcome-won = Ganada
outcome-lost = Perdida
outcome-running = Sin terminar
replay-seed = semilla { $seed }
replay-mods = con { $mods }
replay-score = Puntuación { $score }
no-scores = Aún no hay puntuaciones.
no-replays = Todas las partidas se graban. Juega una y aparecerá aquí.

## Settings

general = General

## Texts whose English is in JSON files

description = Juegos, mods, repeticiones y ajustes.
data-menu-tagline = Edita el juego mientras funciona
