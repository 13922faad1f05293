//! `app`

use super::game::Launch;
use super::*;
use crate::content::MENU;
use crate::effects::Request;
use crate::input::Key;
use crate::preferences::Preferences;
use crate::state::{Attribution, Setup};
use serde_json::{Value as Json, json};

/// A game's mods must leave the player's choices alone. The menu's are trusted with them.
fn has_a_say(setup: &Setup, content: &Content, attribution: &Attribution, lua: Lua) -> bool {
    setup.game == MENU || !content.is_mod(&attribution.responsible(content, &lua.frames()))
}

module! {
    /// The calls that Moonrail's menu is made with. For its own settings screen, any other game can use `read_catalog`
    /// and `set_preference`, and `set_keys` and `set_setting` with its own id or, if it is standalone, with that of any
    /// package in the run. Its other calls have no effect, and neither have those of its mods.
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
        /// its lists are empty until `app.read_catalog`. The `catalog` event says when it has changed.
        fn catalog([catalog]) -> Json as "Catalog" {
            if !catalog.is_null() {
                return Ok(catalog.clone());
            }
            Ok(json!({
                "version": "", "home": "", "games": [], "mods": [], "libraries": [], "replays": [],
                "languages": [], "preferences": Preferences::default(),
            }))
        }

        /// Outside the menu: asks for a catalog of this run's own packages, the preferences and the languages. It comes
        /// with a `catalog` event before the next tick, and again after each change. From then on a new language and new
        /// keys count at once. Settings and reduced motion count from the next restart.
        play read_catalog([effects, quotas]) -> () {
            request(effects, quotas, Request::ReadCatalog)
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
        play set_setting([setup, content, attribution, effects, quotas], package: String, name: String, value: Json), lua -> () {
            if !has_a_say(setup, content, attribution, lua) {
                return Ok(());
            }
            request(effects, quotas, Request::SetSetting { package, name, value })
        }

        /// Sets the keys of one of a package's actions. Nil puts them back to the defaults.
        play set_keys([setup, content, attribution, effects, quotas], package: String, action: String, keys: Option<Vec<String>>), lua -> () {
            if !has_a_say(setup, content, attribution, lua) {
                return Ok(());
            }
            for name in keys.iter().flatten() {
                Key::named(name)?;
            }
            request(effects, quotas, Request::SetKeys { package, action, keys })
        }

        /// Sets one field of the player's `Preferences`.
        play set_preference([setup, content, attribution, effects, quotas], name: String, value: Json), lua -> () {
            if !has_a_say(setup, content, attribution, lua) {
                return Ok(());
            }
            request(effects, quotas, Request::SetPreference { name, value })
        }
    }
}
