-- Gusts push on the bridge, the train has one more car, and it rains.

local depth = require("puente.view.depth")

local weather = data.storm.weather
--- Metres: wider than any view.
local GLOOM = 400

--- The wind in m/s: it swells from calm to the setting and drops again.
---@param time number
---@return number
local function wind(time)
  return settings.wind * math.sin(math.pi * time / weather.gust_seconds) ^ 2
end

-- Gusts follow the trial's own clock, so they blow the same way in slow motion and in the replay of a collapse.
rules.wrap("puente.gravity", function(inner, trial)
  local push = weather.push_per_speed_squared * wind(trial.time) ^ 2
  return inner(trial) + vec(weather.direction[1], weather.direction[2]) * push
end)

rules.wrap("puente.train", function(inner, level)
  local plan = inner(level)
  -- A copy, because the mods that wrap this one may change the plan.
  table.insert(plan.cars, 2, table.clone(weather.extra_car))
  return plan
end)

-- Rain, under a darker sky. A drop's place follows from its number and the time, so none is stored.
events.on("draw", function()
  local middle, slant = camera.position(), 0.2 + settings.wind / 40
  -- The gloom lies over the hills too: their feet fade into the sky, and would show against a darker one.
  draw.in_world(depth.RIVER + 0.1)
  draw.rect(middle.x - GLOOM / 2, middle.y - GLOOM / 2, GLOOM, GLOOM, "#1c243890")
  draw.in_world(20)
  for drop = 1, weather.raindrops do
    local fallen = (game.time() * weather.rain_speed + drop * drop * 0.37) % 36
    local x, y = (drop * 7.31 - fallen * slant) % 64 - 32 + middle.x, middle.y + 18 - fallen
    draw.line(x, y, x - slant * 0.7, y - 0.7, "#dfe9ff90", 0.04)
  end
end)
