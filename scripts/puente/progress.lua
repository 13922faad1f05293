-- What is saved for each level: the designs as they stand, the cheapest win, the winning bridges and the medals.
-- A run with `--load` shows someone else's bridge, and saves nothing.

local cost = require("cost")
local design = require("design")
local level_file = require("level_file")
local medals = require("medals")

local progress = {}

--- A winning bridge, which no edit touches: the cheapest, or the one with the lowest stress.
---@class Trophy
---@field beams Beam[]
---@field cost number
---@field peak_stress number? Unknown for a win of release 0.1.0.

---@alias TrophyKind "best"|"sturdiest"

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

---@param set fun(key: string, value: any): boolean?
---@param prefix string
---@param id string
---@param value any
---@return boolean? kept
local function save(set, prefix, id, value)
  return not game.loaded() and set(prefix .. names(id)[1], value)
end

---@param slot integer
---@return string
local function design_prefix(slot)
  return slot == 1 and "design/" or "design-" .. slot .. "/"
end

---@param id string
---@param slot integer
---@return Beam[]
function progress.design(id, slot)
  return design.sorted(design.read(saved(store.get, design_prefix(slot), id)) or {})
end

---@param id string
---@param slot integer
---@param beams Beam[]
function progress.save_design(id, slot, beams)
  save(store.set, design_prefix(slot), id, design.write(beams))
end

--- The slot that the player last drew in.
---@param id string
---@return integer
function progress.slot(id)
  return math.clamp(math.floor(tonumber(saved(store.get, "slot/", id)) or 1), 1, data.puente.view.design_slots)
end

---@param id string
---@param slot integer
function progress.save_slot(id, slot)
  save(store.set, "slot/", id, slot)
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
---@param kind TrophyKind
---@return Trophy?
function progress.trophy(id, kind)
  local record = saved(store.get_record, kind .. "/", id)
  local beams = design.read(record)
  if not beams or type(record.cost) ~= "number" then
    return nil
  end
  return { beams = design.sorted(beams), cost = record.cost, peak_stress = tonumber(record.peak_stress) }
end

---@param id string
---@param kind TrophyKind
---@param trophy Trophy
local function save_trophy(id, kind, trophy)
  local record = design.write(trophy.beams)
  record.cost = trophy.cost
  record.peak_stress = trophy.peak_stress
  save(store.set_record, kind .. "/", id, record)
end

--- Release 0.1.0 kept a win's cost, but no bridge with it. A design that still costs just that stands in for the bridge.
---@param id string
---@param level PuenteLevel
---@return Trophy?
function progress.best(id, level)
  local trophy = progress.trophy(id, "best")
  if trophy then
    return trophy
  end
  local beams, cheapest = progress.design(id, 1), progress.cheapest_win(id)
  return cheapest and cost.of_design(beams, level) == cheapest and { beams = beams, cost = cheapest } or nil
end

--- Call it before the first edit, which would lose such a stand-in.
---@param id string
---@param level PuenteLevel
function progress.secure_best(id, level)
  local best = progress.best(id, level)
  if best and not progress.trophy(id, "best") then
    save_trophy(id, "best", best)
  end
end

--- Those of all wins together. The cheapest win counts as well, since one of release 0.1.0 has no medals saved.
---@param id string
---@param level PuenteLevel
---@return table<Medal, true?>
function progress.medals(id, level)
  local record, cheapest, held = saved(store.get_record, "medals/", id), progress.cheapest_win(id), {}
  local by_cost = cheapest and medals.earned({ cost = cheapest, broken = 1, peak_stress = 1 }, level) or {}
  for _, medal in ipairs(medals.offered(level)) do
    held[medal] = (by_cost[medal] or type(record) == "table" and record[medal]) and true or nil
  end
  return held
end

---@param win Trophy
---@param other Trophy?
---@param first "cost"|"peak_stress"
---@param second "cost"|"peak_stress" Decides a tie.
---@return boolean
local function beats(win, other, first, second)
  if not other then
    return true
  elseif win[first] == other[first] then
    return win[second] < (other[second] or math.huge)
  end
  return win[first] < (other[first] or math.huge)
end

---@param id string
---@param level PuenteLevel
---@param beams Beam[]
---@param result PuenteResult
---@return boolean cheapest Whether no win so far cost as little.
function progress.save_win(id, level, beams, result)
  local win = { beams = beams, cost = result.cost, peak_stress = result.peak_stress }
  if beats(win, progress.trophy(id, "best"), "cost", "peak_stress") then
    save_trophy(id, "best", win)
  end
  if beats(win, progress.trophy(id, "sturdiest"), "peak_stress", "cost") then
    save_trophy(id, "sturdiest", win)
  end
  local held, earned = progress.medals(id, level), medals.earned(result, level)
  for _, medal in ipairs(medals.ALL) do
    held[medal] = held[medal] or earned[medal] or nil
  end
  save(store.set_record, "medals/", id, held)
  local cheapest = result.cost < (progress.cheapest_win(id) or math.huge)
  return cheapest and save(store.set_record, "cheapest/", id, result.cost) or false
end

return progress
