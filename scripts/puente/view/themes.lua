-- The shapes that a theme names.

local fields = require("fields")
local plants = require("view.plants")
local skylines = require("view.skylines")

local themes = {}

---@param theme table
---@return fun(level: PuenteLevel, range: table, salt: number): Mesh[]
function themes.skyline(theme)
  return skylines[fields.id_in("themes.json: skyline", theme.skyline or "peaks", skylines)]
end

---@param theme table
---@return fun(into: Mesh, foot: vector, height: number, color: vector)
function themes.plant(theme)
  return plants[fields.id_in("themes.json: plants", theme.plants or "conifers", plants)]
end

return themes
