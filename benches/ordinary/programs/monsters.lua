-- Classes: monsters with inheritance and a state machine.
local dice = require("dice")

local function class(base)
  local new = setmetatable({}, base)
  new.__index = new
  return new
end

local Actor = class()

function Actor:init(x, y)
  self.x, self.y = x, y
  self.state = "idle"
  self.timer = 0
  self.health = 10
  return self
end

function Actor:distance_to(other)
  local dx, dy = other.x - self.x, other.y - self.y
  return math.sqrt(dx * dx + dy * dy)
end

function Actor:move_towards(other, speed)
  local distance = math.max(self:distance_to(other), 1)
  self.x = self.x + (other.x - self.x) / distance * speed
  self.y = self.y + (other.y - self.y) / distance * speed
end

function Actor:update(player)
  self.timer = self.timer + 1
  self[self.state](self, player)
end

function Actor:become(state)
  self.state, self.timer = state, 0
end

function Actor:idle(player)
  if self.timer > 30 and self:distance_to(player) < 400 then
    self:become("chase")
  end
end

function Actor:flee(player)
  self:move_towards(player, -3)
  if self.timer > 40 then
    self:become("idle")
  end
end

local Wolf = class(Actor)

function Wolf:chase(player)
  self:move_towards(player, 2)
  if self:distance_to(player) < 20 then
    player.health = player.health - 1
    self:become("flee")
  end
end

local Archer = class(Actor)

function Archer:chase(player)
  self:move_towards(player, self:distance_to(player) > 100 and 1 or -1)
  if self.timer % 50 == 0 then
    player.health = player.health - 2
  end
end

local player = setmetatable({}, Actor):init(250, 250)
local monsters = {}

return {
  start = function()
    for index = 1, 3000 do
      monsters[index] = setmetatable({}, index % 3 == 0 and Archer or Wolf):init(dice() * 500, dice() * 500)
    end
  end,
  tick = function()
    player.x = (player.x + 1) % 500
    for _, monster in ipairs(monsters) do
      monster:update(player)
    end
  end,
  check = function()
    return player.health
  end,
}
