--- A value of three 32-bit floats that costs no allocation. It adds, subtracts, and multiplies and divides by a
--- number or axis by axis. `vec(x, y, z)` makes one; `z` may be left out.
---@class vector
---@field x number
---@field y number
---@field z number
---@operator add(vector): vector
---@operator sub(vector): vector
---@operator mul(number|vector): vector
---@operator div(number|vector): vector
---@operator unm: vector

--- A vector, or a list of two or three numbers as JSON gives it.
---@alias Point vector|number[]

--- `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`, or red, green, blue and alpha from 0 to 1 as a list or a vector.
---@alias Color string|vector|number[]

--- A handler, a timer or the wrapper of a rule. `events.off` ends it.
---@class Hook

---@class Catalog
---@field version string Moonrail's.
---@field home string The player's folder.
---@field games CatalogPackage[]
---@field mods CatalogPackage[]
---@field libraries CatalogPackage[]
---@field replays CatalogReplay[] Newest first.
---@field preferences Preferences
---@field after_replay boolean? At the start: whether the player comes from watching one.

---@class CatalogPackage
---@field id string
---@field name string
---@field description string
---@field version string
---@field games string[] For a mod, the games that it is for; none means all.
---@field enabled boolean For a mod, whether it is on.
---@field preview boolean For a game, whether `app.preview` can show it.
---@field problem string? Why it cannot load.
---@field settings CatalogSetting[]
---@field actions CatalogAction[]

---@class CatalogSetting
---@field name string
---@field label string
---@field value boolean|number|string
---@field default boolean|number|string
---@field min number?
---@field max number?
---@field step number?
---@field choices string[]?

---@class CatalogAction
---@field name string
---@field keys string[]
---@field default string[]

---@class CatalogReplay
---@field id string For `app.watch`.
---@field game string
---@field level string?
---@field seed integer
---@field date string
---@field ticks integer
---@field outcome "running"|"won"|"lost"
---@field score number?
---@field mods string[]
---@field best boolean Whether it is among the game's highest scores.

---@class Preferences
---@field volume number From 0 to 1.
---@field fullscreen boolean
---@field quality "auto"|"low"|"medium"|"high"
---@field reduced_motion boolean
