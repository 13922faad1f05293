-- Which game this run is: Classic or Frontier. A level says, or a rival's ghost, or else the `mode` setting.
-- The title screen changes the mode by starting again with the level of that name.

local spelling = require("spelling")

---@alias Mode "classic"|"frontier"

---@class LevelData
---@field mode Mode? `moonrail run` takes the first level, which is why `auto` leaves this to the setting.
---@field region string? Frontier stays in this region, for practice.
---@field set_piece string? Frontier has only this set piece, for practice.

---@param level Level
---@param field string
---@param choices table<string, any>
local function check(level, field, choices)
  spelling.expect(level.file .. ": " .. field, level.data[field], choices)
end

---@return LevelData?
local function read_level()
  local id = game.level()
  local level = id and levels.get(id)
  if not level then
    return nil
  elseif not level.data then
    error(level.error, 0)
  end
  local choices = { mode = { classic = true, frontier = true } }
  if level.data.mode ~= nil then
    check(level, "mode", choices.mode)
  end
  if level.data.mode == "frontier" then
    choices.region = data.space_cowboy.frontier_regions
    choices.set_piece = data.space_cowboy.set_pieces
  end
  for field in pairs(level.data) do
    if not choices[field] then
      local complaint = '%s: unknown field "%s" (expected mode, and with "mode": "frontier" region or set_piece)'
      error(string.format(complaint, level.file, field), 0)
    end
    check(level, field, choices[field])
  end
  return level.data
end

--- A replay comes from a stranger, so its ghost may be anything.
---@return Mode?
local function mode_of_rival()
  local rival = game.rival()
  local id = rival and type(rival.ghost) == "table" and rival.ghost.mode
  return (id == "classic" or id == "frontier") and id or nil
end

local level = read_level() or {}
local current = level.mode or mode_of_rival() or settings.mode

local mode = {
  ---@type Mode
  id = current,
  is_frontier = current == "frontier",
  region = level.region,
  set_piece = level.set_piece,
  is_practice = level.region ~= nil or level.set_piece ~= nil,
}

--- Each mode has its own records.
---@param key string
---@param id? Mode This run's by default.
---@return string
function mode.key(key, id)
  return (id or mode.id) == "frontier" and "frontier " .. key or key
end

--- Begins a ride in a mode.
---@param id Mode
---@param seed? integer A new one by default.
function mode.start(id, seed)
  -- The menu ranks replays by level, and Classic's have none.
  local is_usual = id == "classic" and settings.mode == "classic"
  game.restart({ seed = seed, level = not is_usual and id or nil })
end

--- Begins another ride like this one.
---@param seed? integer A new one by default.
function mode.again(seed)
  if level.mode or seed == game.seed() then
    game.restart({ seed = seed, level = game.level() })
  else
    mode.start(mode.id, seed)
  end
end

return mode
