-- The Storm: gusts push the pod from side to side, and lightning strikes the moor.

local pod = require("pod")
local regions = require("regions")

local tuning = data.space_cowboy.frontier_regions.storm

local next_strike = 0

local function strike()
  local side = random.choice({ -1, 1 }, "weather")
  local position = vec(side * random.number(70, 220, "weather"), 0, -random.number(250, 420, "weather"))
  sound.play("assets/sounds/frontier/thunder.wav", { volume = tuning.thunder_volume, pan = side * 0.6 })
  if not game.reduced_motion() then
    world.spawn(tuning.bolt, { position = position })
  end
end

regions.define("storm", {
  enter = function()
    next_strike = tuning.strike_seconds / 2
  end,
  tick = function(seconds)
    local gust = tuning.gust_acceleration * math.sin(2 * math.pi * seconds / tuning.gust_seconds)
    pod.entity:apply_force(vec(gust * pod.entity:mass(), 0, 0))
    if seconds >= next_strike then
      next_strike = seconds + tuning.strike_seconds * random.number(0.5, 1.5, "weather")
      strike()
    end
  end,
})
