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
---@field revision number? Of the level that it won, if that had been edited.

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

--- How often the player has changed what it takes to win a level of their own; nil for never.
---@param id string
---@return number?
local function revision(id)
  return tonumber(saved(store.get, "revision/", id))
end

--- A level that plays differently has yet to be won. Its winning bridges stay, until it is.
---@param id string
function progress.begin_revision(id)
  save(store.set, "revision/", id, (revision(id) or 0) + 1)
end

---@param kind "cheapest"|"medals"
---@param id string
---@return string
local function win_prefix(kind, id)
  local number = revision(id)
  return number and kind .. "-" .. number .. "/" or kind .. "/"
end

---@param id string
---@return number?
function progress.cheapest_win(id)
  return tonumber(saved(store.get_record, win_prefix("cheapest", id), id))
end

--- The cheapest wins with other sets of mods, the one with no mods first.
---@param id string
---@return OtherRecord[]
function progress.other_wins(id)
  local wins = {}
  for _, name in ipairs(names(id)) do
    for _, record in ipairs(store.other_records(win_prefix("cheapest", id) .. name)) do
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
  return {
    beams = design.sorted(beams),
    cost = record.cost,
    peak_stress = tonumber(record.peak_stress),
    revision = tonumber(record.revision),
  }
end

---@param id string
---@param kind TrophyKind
---@param trophy Trophy
local function save_trophy(id, kind, trophy)
  local record = design.write(trophy.beams)
  record.cost = trophy.cost
  record.peak_stress = trophy.peak_stress
  record.revision = trophy.revision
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
  local record, cheapest, held = saved(store.get_record, win_prefix("medals", id), id), progress.cheapest_win(id), {}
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
  if not other or other.revision ~= win.revision then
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
  local win = { beams = beams, cost = result.cost, peak_stress = result.peak_stress, revision = revision(id) }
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
  save(store.set_record, win_prefix("medals", id), id, held)
  local cheapest = result.cost < (progress.cheapest_win(id) or math.huge)
  return cheapest and save(store.set_record, win_prefix("cheapest", id), id, result.cost) or false
end

return progress
