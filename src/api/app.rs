//! `app`

use super::game::Launch;
use super::*;
use crate::effects::Request;
use crate::input::Key;
use crate::preferences::Preferences;
use serde_json::{Value as Json, json};

module! {
    /// The calls that Moonrail's menu is made with. Any package may make them, but they have an effect only while the
    /// menu is the running game.
    ///
    /// ```lua
    /// events.on("tick", function()
    ///   if input.pressed("jump") then
    ///     local volume = app.catalog().preferences.volume
    ///     app.set_preference("volume", volume / 2)
    ///     app.play("puente", { level = "07-arch" })
    ///   end
    /// end)
    /// ```
    MODULE = "app" {
        /// Returns a new table of the installed packages, the replays and the player's preferences. Outside the menu
        /// its lists are empty. The `catalog` event says when it has changed.
        fn catalog([catalog]) -> Json as "Catalog" {
            if !catalog.is_null() {
                return Ok(catalog.clone());
            }
            Ok(json!({
                "version": "", "home": "", "games": [], "mods": [], "libraries": [], "replays": [],
                "languages": [], "preferences": Preferences::default(),
            }))
        }

        /// Leaves the menu and starts the game with this id, with the mods that are on.
        play play([effects, quotas], game: String, launch: Option<Launch>) -> () {
            let Launch { seed, level } = launch.unwrap_or_default();
            request(effects, quotas, Request::Play { game, seed: seed.map(u64::from), level })
        }

        /// Leaves the menu and shows a replay. `replay` is its `id` in the catalog.
        play watch([effects, quotas], replay: String) -> () {
            request(effects, quotas, Request::Watch { replay })
        }

        /// Plays the game with this id behind the menu, as `preview` in its `mod.json` describes. The game is silent,
        /// and what it draws on the screen is left out. Nil stops it.
        play preview([effects, quotas], game: Option<String>) -> () {
            request(effects, quotas, Request::Preview { game })
        }

        /// Turns the mod with this id on or off.
        play set_mod([effects, quotas], id: String, enabled: bool) -> () {
            request(effects, quotas, Request::SetMod { id, enabled })
        }

        /// Sets one of a package's settings. Nil puts it back to its default.
        play set_setting([effects, quotas], package: String, name: String, value: Json) -> () {
            request(effects, quotas, Request::SetSetting { package, name, value })
        }

        /// Sets the keys of one of a package's actions. Nil puts them back to the defaults.
        play set_keys([effects, quotas], package: String, action: String, keys: Option<Vec<String>>) -> () {
            for name in keys.iter().flatten() {
                Key::named(name)?;
            }
            request(effects, quotas, Request::SetKeys { package, action, keys })
        }

        /// Sets one field of the player's `Preferences`.
        play set_preference([effects, quotas], name: String, value: Json) -> () {
            request(effects, quotas, Request::SetPreference { name, value })
        }
    }
}
