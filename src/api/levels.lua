local host = require("host")
local modules = require("modules")

local levels = host.modules.levels

---@class Level
---@field file string The name of its file. An error whose message starts with that and a colon is shown as a fault of that file.
---@field public package string? The package that brought it, if one did.
---@field own boolean Whether it is in the player's folder.
---@field data table? Its JSON. A reload edits this table in place.
---@field error string? Why there is no `data`.

---@param id string
---@return Level?
function levels.get(id)
  return modules.level(id)
end

return { api = levels }
