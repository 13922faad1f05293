local host = require("host")
local modules = require("modules")

local levels = host.modules.levels

---@class Level
---@field file string Its path, for messages.
---@field public package string? The package that brought it, if one did.
---@field own boolean Whether it is in the player's folder.
---@field data table? Its JSON. A reload edits this table in place.
---@field error string? Why there is no `data`.

---@param id string
---@return Level?
function levels.get(id)
  local level = modules.universe.levels[id]
  if level == nil and type(id) == "string" then
    level = modules.universe.levels[host.level_id(id)]
  end
  return level
end

return { api = levels }
