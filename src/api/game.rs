//! `game` and `levels`

use super::*;
use crate::effects::Request;
use crate::state::Outcome;
use crate::time::TICKS_PER_SECOND;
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
        fn id([setup]) -> String {
            Ok(setup.game.clone())
        }

        fn seed([setup]) -> u64 {
            Ok(setup.seed)
        }

        /// Ticks since the start; there are 60 a second. It is 0 at file level, also in a reload.
        fn tick([tick]) -> u64 {
            Ok(tick)
        }

        /// The same in seconds.
        fn time([tick]) -> f64 {
            Ok(tick as f64 / f64::from(TICKS_PER_SECOND))
        }

        /// The day on which the run began, in UTC, such as `"2031-12-24"`.
        fn date([setup]) -> String {
            Ok(setup.date.clone())
        }

        /// The id of the level that the run was started with.
        fn level([setup]) -> Option<String> {
            Ok(setup.level.clone())
        }

        /// A new copy of the document given with `--load`, and the name of its file.
        fn loaded([setup]) -> Option<(Json, String)> as "any document; string file" {
            Ok(setup.loaded.as_ref().map(|loaded| (loaded.document.clone(), loaded.name().into())))
        }

        /// Whether Moonrail's menu began this run, so that a title screen is in place. It is false after a restart.
        fn from_menu([setup]) -> bool {
            Ok(setup.from_menu)
        }

        /// Whether the player asked for less shaking and flashing.
        fn reduced_motion([setup]) -> bool {
            Ok(setup.reduced_motion)
        }

        /// The ids of the mods that are on.
        fn mods([content]) -> Vec<String> {
            Ok(content.mods().map(String::from).collect())
        }

        fn outcome([progress]) -> Json as "\"running\"|\"won\"|\"lost\"" {
            serde_json::to_value(progress.outcome).map_err(|error| error.to_string())
        }

        /// `moonrail run` stops after the tick that wins or loses. In a window the game goes on.
        play set_outcome([progress], outcome: Outcome) -> () {
            progress.outcome = outcome;
            Ok(())
        }

        /// Sets the `result` that `moonrail run` prints. The menu keeps the replays with the highest `score`.
        play set_result([progress], result: Json) -> () {
            progress.result = result.into();
            Ok(())
        }

        /// Ends this run after this tick, and begins a new one of the same game.
        play restart([effects, quotas], launch: Option<Launch>) -> () {
            let Launch { seed, level } = launch.unwrap_or_default();
            request(effects, quotas, Request::Restart { seed: seed.map(u64::from), level })
        }

        /// Goes back to the menu or, if there was none, closes the window.
        play quit([effects, quotas]) -> () {
            request(effects, quotas, Request::Quit)
        }
    }
}

/// An id becomes a file's name, so it may have only what every system allows there.
fn is_level_id(id: &str) -> bool {
    let is_allowed = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    id.trim() == id && (1..=80).contains(&id.len()) && crate::content::composed(id).chars().all(is_allowed)
}

module! {
    /// The game's levels: every `.json` or `.txt` file in `levels/GAME/` of the project, a package or the player's
    /// folder. A level's id is its file's name without the ending.
    LEVELS = "levels" {
        /// Their ids, in order.
        fn list([content, reads]) -> Vec<String> {
            reads.note_level_list();
            Ok(content.levels.iter().map(|level| level.id.clone()).collect())
        }

        /// Saves a level in the player's folder. The game sees it after the next `reload` event or restart. So that
        /// it cannot replace the player's own, a mod's level has an id that starts with the mod's and `_`.
        play save([attribution, content, quotas, effects], id: &str, level: Json), lua -> () {
            if !is_level_id(id) {
                return Err(format!("id: expected 1 to 80 letters, digits, spaces, - or _, got {id:?}"));
            }
            let package = attribution.responsible(content, &lua.frames(1));
            if content.is_mod(&package) && !id.starts_with(&format!("{package}_")) {
                return Err(format!("id: a mod's level needs one that starts with \"{package}_\", got {id:?}"));
            }
            quotas.charge_level(level.to_string().len())?;
            request(effects, quotas, Request::SaveLevel { id: id.into(), level })
        }
    }
}
