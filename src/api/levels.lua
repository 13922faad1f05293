local host = require("host")
local modules = require("modules")

local levels = host.modules.levels

--- One level file, as `levels.get` returns it.
---@class Level
---@field file string The name of its file. If a script raises an error that starts with this name and a colon, Moonrail reports it as a fault in that file.
---@field public package string? The id of the package that it is in, or nil if it is in none.
---@field own boolean Whether it is the player's own: a file in the player's folder, or one that `--level` named.
---@field data table? The file's JSON, or nil if it cannot be read. When the file is edited, a reload changes this same table.
---@field error string? Why the file cannot be read, when `data` is nil.

--- Returns the level with this id, or nil if there is none.
---@param id string
---@return Level?
function levels.get(id)
  return modules.level(id)
end

return { api = levels }
