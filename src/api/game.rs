//! `game` and `levels`

use super::*;
use crate::effects::Request;
use crate::state::{Attribution, Listing, MAX_GHOST_BYTES, Outcome};
use crate::time::TICKS_PER_SECOND;
use serde_json::{Value as Json, json};

/// In ticks.
pub const LONGEST_GIF: u64 = 30 * TICKS_PER_SECOND as u64;
const USUAL_GIF: u64 = 8 * TICKS_PER_SECOND as u64;
const MAX_LISTING_BYTES: usize = 400;

choices!(Outcome, "outcome" { "running" => Running, "won" => Won, "lost" => Lost });

options! {
    /// How a new run begins.
    struct Launch {
        /// The seed of its random numbers, from 0 to 2^53 - 1. By default it gets a new one.
        seed: Seed,
        /// The id of its level. By default it has none, even if the present run has one.
        level: String,
    }
}

options! {
    /// The ticks that a GIF shows, counted as `game.tick` does.
    struct Stretch {
        /// The first; 8 seconds before the last by default.
        from: Seed,
        /// The last; the present tick by default.
        to: Seed,
    }
}

options! {
    /// How the menu's list of replays describes a run. Each text has at most 400 bytes.
    impl Listing for Listing {
        /// Follows the game's name, such as the name of the level or the mode.
        title: String,
        /// Follows the date, such as a seed that is worth knowing.
        details: String,
        /// The score in words, such as `"3,400 points"`. By default it is the `score` of the run's result.
        score: String,
        /// How long the player has really played; the whole run by default. At 0, the run is not kept.
        seconds: f64,
    }
}

module! {
    /// The present run: how it was started, how long it has lasted, and how it ends.
    ///
    /// ```lua
    /// events.on("tick", function()
    ///   if game.outcome() == "running" and game.time() >= 2 then
    ///     game.set_result({ score = 100 })
    ///     game.set_outcome("won")
    ///   end
    /// end)
    /// ```
    GAME = "game" {
        /// Returns the id of the game that is running, also when a mod asks.
        fn id([setup]) -> String {
            Ok(setup.game.clone())
        }

        /// Returns the seed from which the run's random numbers follow.
        fn seed([setup]) -> u64 {
            Ok(setup.seed)
        }

        /// Returns the number of the present tick. There are 60 a second, and the first is 1. It is 0 before that, and
        /// always in file-level code, even during a reload.
        fn tick([tick]) -> u64 {
            Ok(tick)
        }

        /// Returns `game.tick()` in seconds.
        fn time([tick]) -> f64 {
            Ok(tick as f64 / f64::from(TICKS_PER_SECOND))
        }

        /// Returns the day on which the run began, in UTC, such as `"2031-12-24"`.
        fn date([setup]) -> String {
            Ok(setup.date.clone())
        }

        /// Returns the id of the level that the run was started with, or nil if there is none.
        fn level([setup]) -> Option<String> {
            Ok(setup.level.clone())
        }

        /// Returns a new copy of the JSON document that was given with `--load`, and the name of its file. Returns nil
        /// if there is none. The name starts with `loaded/` if it would otherwise be that of the level.
        fn loaded([setup]) -> Option<(Json, String)> as "any document; string file" {
            Ok(setup.loaded.as_ref().map(|loaded| loaded.document.clone()).zip(setup.loaded_name()))
        }

        /// Returns whether the player started this run from Moonrail's menu, which is when a game should show its title
        /// screen. It is false after a restart.
        fn from_menu([setup]) -> bool {
            Ok(setup.from_menu)
        }

        /// Returns whether the player has asked for less shaking and flashing.
        fn reduced_motion([setup]) -> bool {
            Ok(setup.reduced_motion)
        }

        /// Returns the ids of the mods that are on, in the order in which they load.
        fn mods([content]) -> Vec<String> {
            Ok(content.mods().map(String::from).collect())
        }

        /// Returns what `game.set_outcome` last set. It is `"running"` at first.
        fn outcome([progress]) -> Json as "\"running\"|\"won\"|\"lost\"" {
            serde_json::to_value(progress.outcome).map_err(|error| error.to_string())
        }

        /// Marks the run as won or lost, or as running again. `moonrail run` stops at the end of the tick that wins or
        /// loses. In a window the game goes on.
        play set_outcome([progress], outcome: Outcome) -> () {
            progress.outcome = outcome;
            Ok(())
        }

        /// Sets the `result` that `moonrail run` prints, which may be anything that JSON can hold. If it has a number
        /// called `score`, the menu keeps the replays with the highest.
        play set_result([progress], result: Json) -> () {
            progress.result = result.into();
            Ok(())
        }

        /// Says how the menu lists this run's replay, in place of the level's id, the seed and the count of ticks. Each
        /// call replaces the last.
        play set_listing([progress], listing: Listing) -> () {
            let texts = [&listing.title, &listing.details, &listing.score];
            if let Some(text) = texts.into_iter().flatten().find(|text| text.len() > MAX_LISTING_BYTES) {
                return Err(format!("listing: expected texts of at most {MAX_LISTING_BYTES} bytes, got {}", text.len()));
            }
            if let Some(seconds) = listing.seconds.filter(|seconds| !(0.0..=1e9).contains(seconds)) {
                return Err(format!("listing.seconds: expected a number from 0 to 1e9, got {seconds}"));
            }
            progress.listing = Some(listing.into());
            Ok(())
        }

        /// Sets what another player needs to race this run, such as the path flown so far: anything that JSON can hold
        /// in 256 KB. The recording keeps the last value, and `game.rival` returns it to whoever races that recording.
        play set_ghost([progress], ghost: Json) -> () {
            let bytes = ghost.to_string().len();
            if bytes > MAX_GHOST_BYTES {
                return Err(format!("ghost: expected at most {MAX_GHOST_BYTES} bytes as JSON, got {bytes}"));
            }
            progress.ghost = ghost.into();
            Ok(())
        }

        /// Returns a new copy of the run that the player is racing, or nil. A race begins when a replay with a ghost is
        /// dropped on the window or given with `--rival`. It lasts through restarts with the same seed and level.
        fn rival([setup]) -> Json as "Rival?" {
            Ok(json!(setup.rival))
        }

        /// Saves a stretch of this run as a GIF in the player's folder, once this tick is over. The window plays those
        /// ticks again with a progress bar, and the game then goes on as if nothing had happened. Of a stretch longer
        /// than 30 seconds, it saves the end. It does nothing under `moonrail run` or in a replay.
        play save_gif([tick, effects, quotas], stretch: Option<Stretch>) -> () {
            let Stretch { from, to } = stretch.unwrap_or_default();
            let to = to.map_or(tick, u64::from);
            let from = from.map_or((to + 1).saturating_sub(USUAL_GIF), u64::from);
            if from > to || to > tick || to == 0 {
                return Err(format!("stretch: expected ticks that have been played, 1 to {tick}, got {from} to {to}"));
            }
            let from = from.max(to.saturating_sub(LONGEST_GIF) + 1);
            request(effects, quotas, Request::SaveGif { from, to })
        }

        /// Ends the run after this tick, and begins a new run of the same game.
        play restart([effects, quotas], launch: Option<Launch>) -> () {
            let Launch { seed, level } = launch.unwrap_or_default();
            request(effects, quotas, Request::Restart { seed: seed.map(u64::from), level })
        }

        /// Goes back to Moonrail's menu. If the game was not started from there, it closes the window.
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

/// A mod must leave the player's own levels alone.
fn check_owner(id: &str, attribution: &Attribution, content: &Content, lua: Lua) -> Result<(), String> {
    let package = attribution.responsible(content, &lua.frames());
    if content.is_mod(&package) && !id.starts_with(&format!("{package}_")) {
        return Err(format!("id: a mod's level needs one that starts with \"{package}_\", got {id:?}"));
    }
    Ok(())
}

module! {
    /// The game's levels. A level is a JSON file whose name ends in `.json` or `.txt`, in the folder `levels/GAME/` of
    /// a package, of the player's folder or of Moonrail's source. Its id is the file's name without the ending. The
    /// game decides what its fields mean.
    ///
    /// ```lua
    /// events.on("start", function()
    ///   local level = assert(levels.get(game.level() or levels.list()[1]))
    ///   print(level.data and level.data.name or level.error)
    /// end)
    /// ```
    LEVELS = "levels" {
        /// Returns the ids of all levels: first the game's, then those of mods, and then the player's. Each group is
        /// sorted, with `level2` before `level10`. Where two mods have levels of one name, the later one's id is
        /// `MOD:NAME`.
        fn list([content, reads]) -> Vec<String> {
            reads.note_level_list();
            Ok(content.levels.iter().map(|level| level.id.clone()).collect())
        }

        /// Saves a table as a level in the player's folder. The game sees it after the next `reload` event or restart.
        /// An id is 1 to 80 letters, digits, spaces, `-` or `_`. When a mod saves a level, the id must start with the
        /// mod's id and `_`, so that it cannot replace one of the player's own.
        play save([attribution, content, quotas, effects], id: &str, level: Json), lua -> () {
            if !is_level_id(id) {
                return Err(format!("id: expected 1 to 80 letters, digits, spaces, - or _, got {id:?}"));
            }
            check_owner(id, attribution, content, lua)?;
            quotas.charge_level(level.to_string().len())?;
            request(effects, quotas, Request::SaveLevel { id: id.into(), level })
        }

        /// Moves one of the player's own levels to `trash/` in the player's folder, and does nothing for any other id.
        /// The game sees that after the next `reload` event or restart. A mod can delete only what it could save.
        play delete([attribution, content, quotas, effects], id: &str), lua -> () {
            check_owner(id, attribution, content, lua)?;
            request(effects, quotas, Request::DeleteLevel { id: id.into() })
        }
    }
}
