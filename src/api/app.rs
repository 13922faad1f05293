//! `app`

use super::game::Launch;
use super::*;
use crate::sim::Request;
use serde_json::{Value as Json, json};

module! {
    /// What Moonrail's menu is made with. Any package may call these, but they act only while the menu is the game.
    MODULE = "app" {
        /// A new copy of what is installed and chosen; empty outside the menu. The `catalog` event says when it has changed.
        fn catalog(state) -> Json as "Catalog" {
            let preferences = json!({"volume": 1, "fullscreen": false, "quality": "auto", "reduced_motion": false});
            let empty = || json!({
                "version": "", "home": "", "games": [], "mods": [], "libraries": [], "replays": [],
                "preferences": preferences,
            });
            Ok(if state.catalog.is_null() { empty() } else { (*state.catalog).clone() })
        }

        play play(state, game: String, launch: Option<Launch>) -> () {
            let Launch { seed, level } = launch.unwrap_or_default();
            state.request(Request::Play { game, seed: seed.map(u64::from), level })
        }

        /// Shows a replay from the catalog.
        play watch(state, replay: String) -> () {
            state.request(Request::Watch { replay })
        }

        /// Plays a game behind the menu, without its sound and screen drawing, as its manifest's `preview` says.
        /// Nil stops it.
        play preview(state, game: Option<String>) -> () {
            state.request(Request::Preview { game })
        }

        play set_mod(state, id: String, enabled: bool) -> () {
            state.request(Request::SetMod { id, enabled })
        }

        /// Nil returns it to its default.
        play set_setting(state, package: String, name: String, value: Json) -> () {
            state.request(Request::SetSetting { package, name, value })
        }

        /// Nil returns the action to its default keys.
        play set_keys(state, package: String, action: String, keys: Option<Vec<String>>) -> () {
            keys.iter().flatten().try_for_each(|key| crate::sim::input::Key::named(key).map(drop))?;
            state.request(Request::SetKeys { package, action, keys })
        }

        /// Changes a field of the catalog's `preferences`.
        play set_preference(state, name: String, value: Json) -> () {
            state.request(Request::SetPreference { name, value })
        }
    }
}
