-- Where the pilot wants to be. It pictures short and long moves to each side, and weighs what it would meet.

local pod = require("space_cowboy.pod")

local half_width = data.space_cowboy.track.half_width
local tuning = data.pilot.pilot

local mind = { BRAKING_SECONDS = 0.11 }

local MOVES = { 0, -1, 1, -2, 2, -3.5, 3.5, -5, 5, -7, 7, -10, 10, -14, 14, -19, 19, -25, 25 }
local POD_HALF_WIDTH, TOP_SPEED, WIND_UP_SECONDS = 1.5, 24, 0.14
local DELAY = tuning.reaction_ticks / 60

--- Where a move that begins at `x` has got to, some seconds from now.
---@return number
local function reached(x, speed, target, seconds)
  local moving = math.max(0, seconds - DELAY)
  local coasted = x + speed * math.min(moving, mind.BRAKING_SECONDS)
  local range = TOP_SPEED * moving * moving / (moving + WIND_UP_SECONDS)
  return coasted + math.clamp(target - coasted, -range, range)
end

--- The seconds until a move takes the pod off the ground: 0 if it is in the air, and infinity if it stays down.
---@param ramps Sight[]
---@return number
local function take_off(ramps, x, speed, target)
  local first = (pod.velocity.y > 5 or pod.position.y > 5) and 0 or math.huge
  for _, ramp in ipairs(ramps) do
    if ramp.to > -0.1 and math.abs(reached(x, speed, target, ramp.from) - ramp.x) < ramp.half_width - 0.5 then
      first = math.min(first, ramp.from)
    end
  end
  return first
end

--- What is nearer counts for more, since there will be time to think again about the rest.
---@return number worth
---@return number danger
local function weigh(sights, jump, x, speed, target, style)
  local worths, worth, danger = tuning.worth, 0, 0
  for _, sight in ipairs(sights) do
    local urgency = 1 / (0.15 + math.max(0, sight.from - DELAY)) ^ 2
    local first = reached(x, speed, target, sight.from) - sight.x
    if sight.what == "obstacle" then
      local is_jumped = sight.is_low and sight.from > jump - 0.5 and sight.from < jump + 1.1
      local last = reached(x, speed, target, sight.to) - sight.x
      local nearest = first * last < 0 and 0 or math.min(math.abs(first), math.abs(last))
      local room = nearest - sight.half_width - POD_HALF_WIDTH
      if room < style.margin and not is_jumped then
        local hit = room < 0 and worths.hit * math.min(1, 0.4 - room / 2) or 0
        danger = danger + (hit + worths.near * math.min(1, 1 - room / style.margin)) * urgency
      end
    elseif sight.what == "arrow" then
      worth = worth
        - worths.arrow * math.clamp((math.abs(first) - 1) / 8, 0, 1) * math.min(urgency, 3) / (1 + style.greed)
    elseif math.abs(first) < sight.half_width + 1.2 then
      worth = worth + worths[sight.what] * style.greed * math.min(urgency, 4)
    end
  end
  return worth + danger, danger
end

---@param sights Sight[]
---@param x number Where the pod will be when the keys that are chosen now go down.
---@param speed number Its sideways speed then.
---@param previous number The last choice, which it is slow to give up.
---@param style {margin: number, greed: number}
---@return number target
---@return boolean is_clear Whether the way there looks safe.
function mind.choose(sights, x, speed, previous, style)
  local ramps, ahead = {}, {}
  for _, sight in ipairs(sights) do
    if sight.what == "ramp" then
      table.insert(ramps, sight)
    elseif sight.to > DELAY then
      table.insert(ahead, sight)
    end
  end
  local best, most, least_danger = previous, -math.huge, 0
  for _, move in ipairs(MOVES) do
    local target = math.clamp(previous + move, -half_width, half_width)
    local worth, danger = weigh(ahead, take_off(ramps, x, speed, target), x, speed, target, style)
    worth = worth + tuning.worth.metre_moved * math.abs(target - previous) + tuning.worth.metre_out * math.abs(target)
    if worth > most then
      best, most, least_danger = target, worth, danger
    end
  end
  return best, least_danger > tuning.worth.near
end

return mind
