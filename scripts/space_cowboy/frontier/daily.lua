-- The daily ride: today's best score, and how many days in a row the player has ridden it.

local records = require("records")

local daily = {}

local SECONDS_PER_DAY = 86400

--- Today, as a number of days.
---@return integer
function daily.today()
  local year, month, day = string.match(game.date(), "(%d+)-(%d+)-(%d+)")
  local date = { year = tonumber(year), month = tonumber(month), day = tonumber(day), hour = 12 }
  return math.floor(os.time(date --[[@as osdateparam]]) / SECONDS_PER_DAY)
end

---@return boolean
function daily.is_this_ride()
  return game.seed() == records.daily_seed()
end

---@return integer?
function daily.best()
  local best = store.get_record("daily best")
  return best and best.day == daily.today() and best.score or nil
end

--- With any mods.
---@return boolean
function daily.is_ridden()
  local streak = store.get("daily streak")
  return streak ~= nil and streak.day == daily.today()
end

--- It stands until a whole day has passed without a ride.
---@return integer days
function daily.streak()
  local streak = store.get("daily streak")
  return streak and daily.today() - streak.day <= 1 and streak.days or 0
end

---@param score integer
function daily.add(score)
  local streak = store.get("daily streak")
  if not streak or streak.day < daily.today() then
    store.set("daily streak", { day = daily.today(), days = daily.streak() + 1 })
  end
  if score > (daily.best() or -1) then
    store.set_record("daily best", { day = daily.today(), score = score })
  end
end

return daily
