-- Garbage: steering with a vector class, which makes a new table for each operation.
local dice = require("dice")

local Vector = {}
Vector.__index = Vector

local function vector(x, y)
  return setmetatable({ x = x, y = y }, Vector)
end

function Vector.__add(a, b)
  return vector(a.x + b.x, a.y + b.y)
end

function Vector.__sub(a, b)
  return vector(a.x - b.x, a.y - b.y)
end

function Vector.__mul(a, factor)
  return vector(a.x * factor, a.y * factor)
end

function Vector:length()
  return math.sqrt(self.x * self.x + self.y * self.y)
end

function Vector:limited(most)
  local length = self:length()
  return length > most and self * (most / length) or self
end

local birds = {}

return {
  start = function()
    for index = 1, 1000 do
      local home = vector(dice() * 800, dice() * 600)
      birds[index] = { position = vector(0, 0), velocity = vector(dice(), dice()), home = home }
    end
  end,
  tick = function()
    for _, bird in ipairs(birds) do
      local wanted = (bird.home - bird.position):limited(4)
      bird.velocity = bird.velocity + (wanted - bird.velocity):limited(0.2)
      bird.position = bird.position + bird.velocity * 0.5
    end
  end,
  check = function()
    return birds[1].position.x + birds[#birds].position.y
  end,
}
