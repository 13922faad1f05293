local hero = require("hero")
local journey = require("journey")

local function at()
  return hero.entity:position()
end

--- The row of the map on whose top edge the fox stands.
local function floor_row()
  spec.near(hero.velocity.y, 0, 0.01)
  return math.round(-at().y + 0.44)
end

local function put(x, row)
  hero.entity:teleport(vec(x, 0.5 - row))
  spec.tick(10)
end

local function run_to(x)
  local direction = math.sign(x - at().x)
  local key = direction > 0 and "d" or "a"
  spec.input({ down = key })
  spec.tick_until(function()
    return (at().x - x) * direction >= 0
  end, 600)
  spec.input({ up = key })
end

local function jump_to(x)
  spec.input({ down = "space" })
  run_to(x)
  spec.tick_until(function()
    return hero.velocity.y <= 0
  end, 60)
  spec.tick(2)
  spec.tick_until(function()
    return hero.velocity.y == 0
  end, 120)
  spec.input({ up = "space" })
end

local function height_of_jump(held_ticks)
  local ground, top = at().y, at().y
  spec.input({ down = "space" })
  for tick = 1, 60 do
    spec.input(tick == held_ticks and { up = "space" } or {})
    top = math.max(top, at().y)
  end
  return top - ground
end

local function wait_for_lift(point)
  spec.tick_until(function()
    return world.nearest("lift", point, { radius = 0.3 })
  end, 400)
end

spec.test("the fox runs up and down a slope without leaving the ground", function()
  put(10, 21)
  spec.input({ down = "d" })
  spec.tick_until(function()
    spec.equal(hero.velocity.y, 0)
    return at().x > 22.5
  end, 150)
  spec.equal(floor_row(), 21)
end)

spec.test("a stick that is half pushed walks", function()
  spec.input({ push = { pad_left_stick_right = 0.5 } })
  spec.tick(20)
  spec.near(hero.velocity.x, data.bramble.tuning.run_speed / 2, 0.05)
end)

spec.test("a tap jumps lower than a held key", function()
  put(5, 21)
  assert(height_of_jump(2) < 1.5)
  assert(height_of_jump(50) > 2.5)
end)

spec.test("a ledge lets the fox through from below, and down on request", function()
  world.destroy_all("beetle")
  put(25.5, 21)
  height_of_jump(50)
  spec.equal(floor_row(), 19)
  spec.input({ down = "pad_down" })
  spec.tick(40)
  spec.equal(floor_row(), 21)
end)

spec.test("a lift carries the fox across the water", function()
  put(70.5, 16)
  spec.tick(170)
  spec.near(at(), vec(77.5, -15.6), 0.2)
end)

spec.test("a beetle stays on its stretch of ground", function()
  local beetle, turns, facing = world.tagged("beetle")[1], 0, 1
  for _ = 1, 780 do
    spec.tick()
    assert(beetle:position().x > 22 and beetle:position().x < 32)
    turns = turns + (beetle:scale().x ~= facing and 1 or 0)
    facing = beetle:scale().x
  end
  spec.equal(turns, 2)
end)

spec.test("a beetle is beaten from above, and hurts from the side", function()
  local start, beetles = at(), world.tagged("beetle")
  spec.tick(30)
  hero.entity:teleport(beetles[1]:position() + vec(0.3, 1.2))
  spec.tick(20)
  assert(not beetles[1]:exists() and hero.velocity.y > 0)
  hero.velocity = vector.zero
  hero.entity:teleport(beetles[2]:position() + vec(1.2, 0.2))
  spec.tick(40)
  assert(beetles[2]:exists())
  spec.near(at(), start, 0.1)
end)

spec.test("thorns and water send the fox back to the last flag", function()
  put(44.5, 21)
  for _, x in ipairs({ 39.5, 33.5 }) do
    put(x, 21)
    spec.tick(40)
    spec.near(at().x, 44.5, 0.01)
  end
end)

spec.test("the pause menu stops the fox in the air", function()
  put(5, 17)
  spec.input({ press = "pad_start" })
  local before = at()
  spec.tick(30)
  spec.equal(at(), before)
  spec.input({ press = "pad_south" })
  spec.tick(60)
  spec.equal(floor_row(), 21)
end)

spec.test("the way home can be run", function()
  world.destroy_all("beetle")
  for _, leap in ipairs({ { 31.8, 35.5 }, { 38.2, 41.5 }, { 44.5, 46.5 }, { 47.5, 49 }, { 49.5, 51 }, { 52, 53.5 } }) do
    run_to(leap[1])
    jump_to(leap[2])
  end
  run_to(68.3)
  wait_for_lift(vec(70.5, -16.25))
  run_to(70.5)
  wait_for_lift(vec(77.5, -16.25))
  run_to(78.4)
  for _, leap in ipairs({ { 84.2, 88 }, { 89.8, 93 } }) do
    spec.input({ down = "d" })
    run_to(leap[1])
    jump_to(leap[2])
  end
  run_to(95.3)
  wait_for_lift(vec(99.5, -11.25))
  jump_to(99)
  wait_for_lift(vec(99.5, -17.25))
  run_to(100.5)
  jump_to(103.5)
  spec.input({ down = "d" })
  spec.tick_until(function()
    return spec.find_text("Home at last!")
  end, 500)
  assert(game.outcome() == "won" and journey.berries > 0)
  spec.equal(store.get_record("berries"), journey.berries)
  spec.tick()
  spec.input({ press = "pad_south" })
  assert(spec.observe().requests[#spec.observe().requests].restart)
end)
