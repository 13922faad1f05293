-- What is saved for each level: the design as it stands, and the cheapest win.

local design = require("design")
local level_file = require("level_file")

local progress = {}

--- The names that a level's progress may be saved under; the first is the one that is written. A mod's level goes by
--- its mod too, so that it keeps its progress whichever other mods have a level of that name.
---@param id string
---@return string[]
local function names(id)
  local entry = levels.get(id)
  if entry and entry.package and entry.package ~= game.id() then
    local plain = level_file.plain_id(id, entry)
    return { entry.package .. ":" .. plain, plain }
  end
  return { id }
end

---@param get fun(key: string): any
---@param prefix string
---@param id string
---@return any
local function saved(get, prefix, id)
  local first, second = unpack(names(id))
  return get(prefix .. first) or second and get(prefix .. second)
end

---@param id string
---@return Beam[]
function progress.design(id)
  return design.sorted(design.read(saved(store.get, "design/", id)) or {})
end

--- A run with `--load` shows someone else's bridge, and saves nothing.
---@param id string
---@param beams Beam[]
function progress.save_design(id, beams)
  if not game.loaded() then
    store.set("design/" .. names(id)[1], design.write(beams))
  end
end

---@param id string
---@return number?
function progress.cheapest_win(id)
  return tonumber(saved(store.get_record, "cheapest/", id))
end

--- The cheapest wins with other sets of mods, the one with no mods first.
---@param id string
---@return OtherRecord[]
function progress.other_wins(id)
  local wins = {}
  for _, name in ipairs(names(id)) do
    for _, record in ipairs(store.other_records("cheapest/" .. name)) do
      if type(record.value) == "number" then
        table.insert(wins, #record.mods == 0 and 1 or #wins + 1, record)
      end
    end
  end
  return wins
end

---@param id string
---@param cost number
---@return boolean cheapest Whether no win so far cost as little.
function progress.save_win(id, cost)
  local cheapest = not game.loaded() and cost < (progress.cheapest_win(id) or math.huge)
  return cheapest and store.set_record("cheapest/" .. names(id)[1], cost)
end

return progress
