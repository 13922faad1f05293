//! `game` and `levels`

use super::*;
use crate::sim::{Outcome, Request, TICKS_PER_SECOND};
use serde_json::Value as Json;

choices!(Outcome, "outcome" { "running" => Running, "won" => Won, "lost" => Lost });

options! {
    /// How a run begins.
    struct Launch {
        /// By default, a new one.
        seed: Seed,
        /// The level's id; by default, none.
        level: String,
    }
}

module! {
    /// The run.
    GAME = "game" {
        /// The running game's id.
        fn id(state) -> String {
            Ok(state.setup.game.clone())
        }

        fn seed(state) -> u64 {
            Ok(state.setup.seed)
        }

        /// Ticks since the start; there are 60 a second. It is 0 at file level, also in a reload.
        fn tick(state) -> u64 {
            Ok(state.script_tick())
        }

        /// The same in seconds.
        fn time(state) -> f64 {
            Ok(state.script_tick() as f64 / f64::from(TICKS_PER_SECOND))
        }

        /// The day on which the run began, in UTC, such as `"2031-12-24"`.
        fn date(state) -> String {
            Ok(state.setup.date.clone())
        }

        /// The id of the level that the run was started with.
        fn level(state) -> Option<String> {
            Ok(state.setup.level.clone())
        }

        /// A new copy of the document given with `--load`, and the name of its file.
        fn loaded(state) -> Option<(Json, String)> as "any document; string file" {
            Ok(state.setup.loaded.clone().map(|loaded| (loaded.document, loaded.file)))
        }

        /// Whether Moonrail's menu began this run, so that a title screen is in place. It is false after a restart.
        fn from_menu(state) -> bool {
            Ok(state.setup.from_menu)
        }

        /// Whether the player asked for less shaking and flashing.
        fn reduced_motion(state) -> bool {
            Ok(state.setup.reduced_motion)
        }

        /// The ids of the mods that are on.
        fn mods(state) -> Vec<String> {
            Ok(state.content.mods().map(String::from).collect())
        }

        fn outcome(state) -> Json as "\"running\"|\"won\"|\"lost\"" {
            serde_json::to_value(state.outcome).map_err(|error| error.to_string())
        }

        /// `moonrail run` stops after the tick that wins or loses. In a window the game goes on.
        play set_outcome(state, outcome: Outcome) -> () {
            state.outcome = outcome;
            Ok(())
        }

        /// Sets the `result` that `moonrail run` prints. The menu keeps the replays with the highest `score`.
        play set_result(state, result: Json) -> () {
            state.result = result.into();
            Ok(())
        }

        /// Ends this run after this tick, and begins a new one of the same game.
        play restart(state, launch: Option<Launch>) -> () {
            let Launch { seed, level } = launch.unwrap_or_default();
            state.request(Request::Restart { seed: seed.map(u64::from), level })
        }

        /// Goes back to the menu or, if there was none, closes the window.
        play quit(state) -> () {
            state.request(Request::Quit)
        }
    }
}

module! {
    /// The game's levels: every `.json` or `.txt` file in `levels/GAME/` of the project, a package or the player's
    /// folder. A level's id is its file's name without the ending.
    LEVELS = "levels" {
        /// Their ids, in order.
        fn list(state) -> Vec<String> {
            Ok(state.content.levels.iter().map(|level| level.id.clone()).collect())
        }

        /// Saves a level in the player's folder. The game sees it after the next `reload` event or restart. So that
        /// it cannot replace the player's own, a mod's level has an id that starts with the mod's and `_`.
        play save(state, id: &str, level: Json), lua -> () {
            let fits = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
            if id.trim() != id || !(1..=80).contains(&id.len()) || !crate::content::composed(id).chars().all(fits) {
                return Err(format!("id: expected 1 to 80 letters, digits, spaces, - or _, got {id:?}"));
            }
            let package = state.responsible(&lua.frames(1));
            if state.is_mod(&package) && !id.starts_with(&format!("{package}_")) {
                return Err(format!("id: a mod's level needs one that starts with \"{package}_\", got {id:?}"));
            }
            state.charge_levels(level.to_string().len())?;
            state.request(Request::SaveLevel { id: id.into(), level })
        }
    }
}
