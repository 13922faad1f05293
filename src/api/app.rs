//! `app`

use super::game::Launch;
use super::*;
use crate::effects::Request;
use crate::input::Key;
use crate::preferences::Preferences;
use serde_json::{Value as Json, json};

module! {
    /// What Moonrail's menu is made with. Any package may call these, but they act only while the menu is the game.
    MODULE = "app" {
        /// A new copy of what is installed and chosen; empty outside the menu. The `catalog` event says when it has changed.
        fn catalog([catalog]) -> Json as "Catalog" {
            if !catalog.is_null() {
                return Ok(catalog.clone());
            }
            Ok(json!({
                "version": "", "home": "", "games": [], "mods": [], "libraries": [], "replays": [],
                "preferences": Preferences::default(),
            }))
        }

        play play([effects, quotas], game: String, launch: Option<Launch>) -> () {
            let Launch { seed, level } = launch.unwrap_or_default();
            request(effects, quotas, Request::Play { game, seed: seed.map(u64::from), level })
        }

        /// Shows a replay from the catalog.
        play watch([effects, quotas], replay: String) -> () {
            request(effects, quotas, Request::Watch { replay })
        }

        /// Plays a game behind the menu, without its sound and screen drawing, as its manifest's `preview` says.
        /// Nil stops it.
        play preview([effects, quotas], game: Option<String>) -> () {
            request(effects, quotas, Request::Preview { game })
        }

        play set_mod([effects, quotas], id: String, enabled: bool) -> () {
            request(effects, quotas, Request::SetMod { id, enabled })
        }

        /// Nil returns it to its default.
        play set_setting([effects, quotas], package: String, name: String, value: Json) -> () {
            request(effects, quotas, Request::SetSetting { package, name, value })
        }

        /// Nil returns the action to its default keys.
        play set_keys([effects, quotas], package: String, action: String, keys: Option<Vec<String>>) -> () {
            for name in keys.iter().flatten() {
                Key::named(name)?;
            }
            request(effects, quotas, Request::SetKeys { package, action, keys })
        }

        /// Changes a field of the catalog's `preferences`.
        play set_preference([effects, quotas], name: String, value: Json) -> () {
            request(effects, quotas, Request::SetPreference { name, value })
        }
    }
}
