--- Three 32-bit numbers, which cannot be changed. `vec` makes one, and the `vector` library works with them.
---@class vector
---@field x number The first component.
---@field y number The second component.
---@field z number The third component, which is 0 if `vec` was given only two.
---@operator add(vector): vector
---@operator sub(vector): vector
---@operator mul(number|vector): vector
---@operator div(number|vector): vector
---@operator unm: vector

--- A vector, or a list of two or three numbers such as a JSON file can hold.
---@alias Point vector|number[]

--- A string: `"#rgb"`, `"#rgba"`, `"#rrggbb"` or `"#rrggbbaa"`. Or numbers from 0 to 1: a list of red, green, blue and
--- an optional alpha, or a vector of red, green and blue.
---@alias Color string|vector|number[]

--- Stands for a handler, a timer or the wrapper of a rule. Pass it to `events.off` to remove that.
---@class Hook

--- What `app.catalog` returns.
---@class Catalog
---@field version string Moonrail's version.
---@field home string The path of the player's folder.
---@field games CatalogPackage[] The installed games, apart from the menu.
---@field mods CatalogPackage[] The installed mods, whether they are on or off.
---@field libraries CatalogPackage[] The installed libraries.
---@field replays CatalogReplay[] The recordings in the player's folder, newest first.
---@field preferences Preferences The player's preferences.
---@field language string? The code of the language that the menu is in.
---@field languages CatalogLanguage[] The languages that the games, and the mods that are on, have texts in.
---@field installed string? As the menu starts: the id of the package that the player has just installed.
---@field after_replay boolean? True as the menu starts, if the player has just come back from watching a replay.

--- A language that the player can choose.
---@class CatalogLanguage
---@field code string Such as `"es"`.
---@field name string What it calls itself, from the message `language-name`, or else its code.

--- An installed package. Its name, description and labels are in the player's language, where it has translations.
---@class CatalogPackage
---@field id string The id in its `mod.json`.
---@field name string The name in its `mod.json`, or else its id.
---@field description string The description in its `mod.json`, or an empty string.
---@field version string Its version, such as `"1.0.0"`.
---@field author string? The author in its `mod.json`.
---@field homepage string? The address of its web page.
---@field moonrail string? The oldest version of Moonrail that it works with.
---@field thumbnail string? The path of its picture, for `draw.image`.
---@field patches string[] The data files that it patches, as `package/name`.
---@field overrides CatalogOverride[] The assets that it overrides.
---@field wraps string[] The rules that its scripts name in calls of `rules.wrap`.
---@field translates string[] The other packages that it has texts for, such as `"my_game (fr)"`.
---@field games string[] For a mod: the ids of the games that it is for. An empty list means all games.
---@field enabled boolean For a mod: whether it is on.
---@field preview boolean For a game: whether `app.preview` can show it.
---@field problem string? Why it cannot load, or why it was set aside in the game that was played last. Nil if all is well.
---@field settings CatalogSetting[] The settings that it declares.
---@field actions CatalogAction[] The input actions that it declares.

--- An asset of another package that a mod overrides.
---@class CatalogOverride
---@field asset string The asset, as `package/path`.
---@field beaten_by string? The name of a mod that is on and loads later, whose file is used instead.

--- One entry of a package's `data/settings.json`.
---@class CatalogSetting
---@field name string Its key in that file, which `app.set_setting` takes.
---@field label string What to call it on the screen.
---@field value boolean|number|string The player's choice, or else the default.
---@field default boolean|number|string Its value until the player chooses another.
---@field min number? For a number: the lowest value allowed, if there is one.
---@field max number? For a number: the highest value allowed, if there is one.
---@field step number? For a number: how far one step of its slider goes, if the package says.
---@field choices string[]? For a string: the values allowed, if they are limited.
---@field labels string[]? What to call each of `choices` on the screen.

--- One entry of a package's `data/input.json`.
---@class CatalogAction
---@field name string Its key in that file, which `app.set_keys` takes.
---@field keys string[] The names of the keys that it has now.
---@field default string[] The names of the keys that the package gives it.
---@field label string? What to call it on the screen, if the package has a message for that.
---@field clashes CatalogClash[] The actions of other packages that are on one of its keys.

--- An action that shares a key with one of another package.
---@class CatalogClash
---@field key string The key's name.
---@field owner string The name of the action's package.
---@field name string The action's key in `data/input.json`.
---@field label string? What to call the action on the screen, if its package has a message for that.

--- A recording in the player's folder.
---@class CatalogReplay
---@field id string The name of its file, which `app.watch` takes.
---@field game string The id of the game that was played.
---@field level string? The id of the level, if the run had one.
---@field seed integer The run's seed.
---@field date string The day on which the run began, in UTC, such as `"2031-12-24"`.
---@field ticks integer The run's length, at 60 ticks a second.
---@field outcome "running"|"won"|"lost" How the run ended. `"running"` means that the player left before it was decided.
---@field score number? The `score` in the run's result, if it has one.
---@field mods string[] The ids of the mods that were on.
---@field best boolean Whether its score is one of the three highest for its game, level and set of mods.
---@field listing table? What the game last gave `game.set_listing`.

--- The run that the player is racing, as `game.rival` returns it. It may come from a stranger, so check what you use.
---@class Rival
---@field ghost any What that run last gave `game.set_ghost`.
---@field result any What that run last gave `game.set_result`.
---@field outcome "running"|"won"|"lost" How it ended.
---@field game string The id of its game.
---@field seed integer Its seed, which the present run has too.
---@field level string? Its level, which the present run has too.
---@field date string The day on which it began, in UTC.
---@field mods string[] The ids of the mods that were on.

--- The player's choices that hold in every game.
---@class Preferences
---@field volume number The loudness of all sound, from 0 to 1; 0.8 by default.
---@field music_volume number The share of `volume` that music gets, from 0 to 1; 1 by default.
---@field effects_volume number The share of `volume` that all other sounds get, from 0 to 1; 1 by default.
---@field fullscreen boolean Whether the window fills the screen; false by default.
---@field quality "auto"|"low"|"medium"|"high" The quality of the picture. `"auto"`, the default, lowers it while frames are slow.
---@field reduced_motion boolean Whether games should shake and flash less; false by default.
---@field language string A language's code, or `"auto"`, the default, for the system's.

--- A record that was set with another set of mods, as `store.other_records` returns it.
---@class OtherRecord
---@field mods string[] The ids of those mods. The list is empty for the record that was set with none.
---@field value any What `store.set_record` saved.

--- An element of an XML file. Names are without their namespaces.
---@class XmlElement
---@field name string The name of its tag.
---@field line integer The line on which it begins.
---@field attributes table<string, string> Its attributes, by name.
---@field children XmlElement[] The elements directly within it, in order.
---@field text string All the text directly within it.
