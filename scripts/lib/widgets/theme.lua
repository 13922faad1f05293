-- What a game chose with `ui.set_theme`, over the values in data/theme.json.

---@class Theme
---@field accent? Color
---@field panel? Color
---@field text? Color
---@field warning? Color
---@field font? string
---@field size? number Of labels.
---@field radius? number Of corners.
---@field padding? number Between a widget's edge and its label.
---@field idle_opacity? number Of a widget that is not highlighted.
---@field disabled_opacity? number
---@field ease_per_tick? number The share of the way that a motion goes in each tick.
---@field volume? number Of the clicks.

---@type table<string, any>
local theme = setmetatable({}, { __index = data.lib.theme })

return theme
