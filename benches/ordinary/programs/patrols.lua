-- Coroutines: guards whose scripts walk, wait and look around.
local dice = require("dice")

local guards = {}
local rounds = 0

local function wait(ticks)
  for _ = 1, ticks do
    coroutine.yield()
  end
end

local function walk(guard, x, y)
  while math.abs(guard.x - x) + math.abs(guard.y - y) > 2 do
    guard.x = guard.x + math.max(-1, math.min(1, x - guard.x))
    guard.y = guard.y + math.max(-1, math.min(1, y - guard.y))
    coroutine.yield()
  end
end

local function patrol(guard)
  while true do
    walk(guard, dice() * 60, dice() * 60)
    wait(5)
    for turn = 1, 4 do
      guard.facing = turn
      wait(2)
    end
    rounds = rounds + 1
  end
end

return {
  start = function()
    for index = 1, 2000 do
      guards[index] = { x = 0, y = 0, facing = 1, script = coroutine.create(patrol) }
    end
  end,
  tick = function()
    for _, guard in ipairs(guards) do
      assert(coroutine.resume(guard.script, guard))
    end
  end,
  check = function()
    return rounds
  end,
}
