-- The best-score table and the daily seed.

local mode = require("mode")
local run = require("run")

local tuning = data.space_cowboy.score

---@class Record
---@field score integer
---@field time number
---@field peak_speed number
---@field seed integer

local records = {}

--- After those with the same score.
---@param best {score: number}[]
---@param score number
---@return integer
local function place_for(best, score)
  local place = 1
  while best[place] and best[place].score >= score do
    place = place + 1
  end
  return place
end

--- Best first.
---@param mode_id? Mode This run's by default.
---@return Record[]
function records.best(mode_id)
  -- Where two copies of the game saved at once, the table has both their rides, in no order.
  local best = {}
  for _, record in ipairs(store.get_record(mode.key("best", mode_id)) or {}) do
    table.insert(best, place_for(best, record.score), record)
  end
  return { unpack(best, 1, math.min(#best, tuning.table_size)) }
end

--- The best score with each other set of mods, the one with no mods first.
---@param mode_id? Mode This run's by default.
---@return {mods: string[], score: integer}[]
function records.others(mode_id)
  local others = {}
  for _, other in ipairs(store.other_records(mode.key("best", mode_id))) do
    local score = nil
    for _, record in ipairs(other.value) do
      score = math.max(score or record.score, record.score)
    end
    others[#others + 1] = score and { mods = other.mods, score = score }
  end
  return others
end

--- The place of this run in the table, if it has one.
---@param best Record[]
---@return integer?
function records.place_of_run(best)
  if run.phase ~= "crashed" or not run.counts() then
    return nil
  end
  for place, record in ipairs(best) do
    if record.seed == game.seed() and record.score == run.result.score then
      return place
    end
  end
  return nil
end

---@param result RunResult
function records.add(result)
  local best = records.best()
  if not run.counts() or records.place_of_run(best) then
    return
  end
  local place = place_for(best, result.score)
  if place <= tuning.table_size then
    local record = { score = result.score, time = result.time, peak_speed = result.peak_speed, seed = game.seed() }
    table.insert(best, place, record)
    store.set_record(mode.key("best"), { unpack(best, 1, tuning.table_size) })
  end
end

--- The same for everyone on one day: its date, such as 20311224.
---@return integer
function records.daily_seed()
  return tonumber((string.gsub(game.date(), "-", ""))) --[[@as integer]]
end

return records
