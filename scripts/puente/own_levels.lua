-- The player's own levels. The game sees a change to them after a restart.

local bookmark = require("bookmark")

local own_levels = {}

---@return string[] ids
function own_levels.list()
  local ids = {}
  for _, id in ipairs(levels.list()) do
    if assert(levels.get(id)).own then
      table.insert(ids, id)
    end
  end
  return ids
end

--- Whether a level can be saved over and deleted. One with another kind of file name can only be copied.
---@param id string
---@return boolean
function own_levels.can_change(id)
  local entry = levels.get(id)
  return entry ~= nil and entry.own and #id <= 80 and string.find(id, "^%w[%w _-]*$") ~= nil
end

--- No id is used twice, or a new level would come with the wins and the bridges of a deleted one.
---@return string
local function new_id()
  local number = math.floor(tonumber(store.get("levels-made")) or 0)
  repeat
    number = number + 1
  until not levels.get("my-level-" .. number) and not store.get("design/my-level-" .. number)
  store.set("levels-made", number)
  return "my-level-" .. number
end

---@param id string? Nil for a new level.
---@param source table
---@return string id
function own_levels.save(id, source)
  id = id or new_id()
  levels.save(id, source)
  bookmark.set_level(id)
  return id
end

return own_levels
