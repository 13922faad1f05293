-- What one run leaves for the next, since each level and each return to the menu is a run of its own.

local design = require("design")

local bookmark = {}

--- The level that the menu opens at.
---@return string?
function bookmark.level()
  local id = store.get("bookmark")
  return type(id) == "string" and id or nil
end

---@param id string?
function bookmark.set_level(id)
  if not game.loaded() and id ~= bookmark.level() then
    store.set("bookmark", id)
  end
end

---@param key string
---@return any
local function take(key)
  local value = store.get(key)
  if value ~= nil then
    store.set(key, nil)
  end
  return value
end

--- Asks for the next run without a level to open on this screen.
---@param name "ending"|"my_levels"
function bookmark.leave_screen(name)
  store.set("next-screen", name)
end

---@return string?
function bookmark.take_screen()
  return take("next-screen")
end

--- Asks for a bridge to be opened when its level is next played.
---@param id string
---@param beams Beam[]
function bookmark.leave_bridge(id, beams)
  store.set("next-bridge/" .. id, design.write(beams))
end

---@param id string
---@return Beam[]?
function bookmark.take_bridge(id)
  local beams = design.read(take("next-bridge/" .. id))
  return beams and design.sorted(beams)
end

return bookmark
