language-name = English

## The first screen

games = GAMES
no-games = No games are installed.
cannot-start = Cannot start: { $problem }
page-mods = Mods
page-replays = Replays
page-settings = Settings
quit = Quit
back = Back
mods-on = { $count } on
live-tools = F1  live tools

## Mods

all-games = All games
cannot-load = Cannot load: { $problem }
mod-settings = Settings
search = Search
no-mods = No mods yet. Drop one's zip on this window, put it in { $folder }/mods, or make your own with “moonrail new”.
no-match = No mod has that in its name.
by-author = by { $author }
needs-moonrail = needs Moonrail { $version }
patches = Patches { $list }
overrides = Overrides { $list }
wraps = Wraps { $list }
translates = Translates { $list }
beaten-asset = { $asset } ({ $winner } wins)
beaten =
    { $count ->
        [one] { $winner } loads later, and overrides one of the same assets
       *[other] { $winner } loads later, and overrides { $count } of the same assets
    }

## Replays

tab-last = Last
tab-best = Best
outcome-won = Won
outcome-lost = Lost
outcome-running = Unfinished
replay-seed = seed { $seed }
replay-mods = with { $mods }
replay-score = Score { $score }
no-scores = No scores yet.
no-replays = Every run is recorded. Play a game, and it will be here.

## Settings

general = General
