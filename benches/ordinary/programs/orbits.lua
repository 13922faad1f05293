-- Trigonometry: moons on their orbits, and turrets that aim at them.
local dice = require("dice")

local atan2 = math.atan2 or math.atan
local moons = {}
local aim = 0

return {
  start = function()
    for index = 1, 3000 do
      moons[index] = { angle = dice() * 2 * math.pi, speed = dice() * 0.05, radius = 50 + dice() * 200 }
    end
  end,
  tick = function()
    for index, moon in ipairs(moons) do
      moon.angle = moon.angle + moon.speed
      local wobble = 1 + 0.1 * math.sin(moon.angle * 5)
      moon.x = math.cos(moon.angle) * moon.radius * wobble
      moon.y = math.sin(moon.angle) * moon.radius * wobble
      if index % 4 == 0 then
        aim = aim + math.abs(atan2(moon.y - 10, moon.x + 20)) * math.exp(-moon.speed) * wobble ^ 1.5
      end
    end
  end,
  check = function()
    return aim
  end,
}
