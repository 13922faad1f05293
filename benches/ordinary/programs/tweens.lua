-- Closures: tweens and signals that are made, called and dropped.
local dice = require("dice")

local tweens = {}
local finished = 0

local function signal()
  local listeners = {}
  return {
    connect = function(listener)
      listeners[#listeners + 1] = listener
    end,
    fire = function(value)
      for _, listener in ipairs(listeners) do
        listener(value)
      end
    end,
  }
end

local function ease(power)
  return function(amount)
    return power == 2 and amount * amount or amount * (2 - amount)
  end
end

local function tween(target, field, goal, ticks)
  local from, age, curve, done = target[field], 0, ease(ticks % 2 + 1), signal()
  tweens[#tweens + 1] = function()
    age = age + 1
    target[field] = from + (goal - from) * curve(age / ticks)
    if age == ticks then
      done.fire(target[field])
    end
    return age < ticks
  end
  return done
end

return {
  tick = function()
    for _ = 1, 120 do
      tween({ x = dice() }, "x", dice() * 100, 10 + math.floor(dice() * 50)).connect(function(value)
        finished = finished + value
      end)
    end
    local kept = 0
    for index = 1, #tweens do
      local step = tweens[index]
      tweens[index] = nil
      if step() then
        kept = kept + 1
        tweens[kept] = step
      end
    end
  end,
  check = function()
    return finished
  end,
}
