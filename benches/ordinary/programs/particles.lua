-- Sets: particles that are the keys of a table, and come and go.
local dice = require("dice")

local particles = {}
local landed = 0

return {
  tick = function()
    for _ = 1, 60 do
      particles[{ x = 0, y = 0, vx = dice() * 4 - 2, vy = -3 - dice() * 4 }] = true
    end
    for particle in pairs(particles) do
      particle.vy = particle.vy + 0.1
      particle.x = particle.x + particle.vx
      particle.y = particle.y + particle.vy
      if particle.y > 0 then
        particles[particle] = nil
        landed = landed + 1
      end
    end
  end,
  check = function()
    return landed
  end,
}
