-- Moonrail's side. Each function is called once for each thing, and love/main.lua has one of the same name.

local COUNT = 1000
local things = {}
local sum = 0
local calls = {}

function calls.nothing() end

function calls.image(thing)
  thing.x, thing.y, thing.angle = (thing.x + 1) % 1280, (thing.y + 1) % 720, thing.angle + 0.01
  draw.image("assets/dot.png", thing.x, thing.y, { angle = thing.angle })
end

function calls.rect(thing)
  draw.rect(thing.x, thing.y, 4, 4, "#ff8800")
end

function calls.circle(thing)
  draw.circle(thing.x, thing.y, 2, "#ff8800")
end

function calls.line(thing)
  draw.line(thing.x, thing.y, thing.x + 4, thing.y, "#ff8800", 1)
end

function calls.polygon(thing)
  draw.polygon({ vec(thing.x, thing.y), vec(thing.x + 4, thing.y), vec(thing.x, thing.y + 4) }, "#ff8800")
end

function calls.text(thing)
  draw.text("Score", thing.x, thing.y, { size = 12 })
end

function calls.measure()
  sum = sum + draw.measure("Score")
end

function calls.position(thing)
  sum = sum + thing.entity:position().x
end

function calls.velocity(thing)
  sum = sum + thing.entity:velocity().x
end

function calls.set_position(thing)
  thing.entity:set_position(vec(thing.x, thing.y))
end

function calls.set_velocity(thing)
  thing.entity:set_velocity(vec(thing.x, 1))
end

function calls.body_position(thing)
  sum = sum + thing.body:position().x
end

function calls.body_velocity(thing)
  sum = sum + thing.body:velocity().x
end

function calls.body_rotation(thing)
  sum = sum + thing.body:rotation().z
end

function calls.body_set_position(thing)
  thing.body:set_position(vec(thing.x, thing.y))
end

function calls.body_set_velocity(thing)
  thing.body:set_velocity(vec(thing.x, 1))
end

function calls.apply_force(thing)
  thing.body:apply_force(vec(0, 1))
end

function calls.apply_impulse(thing)
  thing.body:apply_impulse(vec(0, 1))
end

function calls.mass(thing)
  sum = sum + thing.body:mass()
end

function calls.spawn_and_destroy(thing)
  world.spawn({ position = vec(thing.x, -50), body = {}, collider = { shape = "ball" } }):destroy()
end

function calls.raycast(thing)
  sum = sum + (physics.raycast(vec(thing.x - 2, thing.y), vec(1, 0), 4) and 1 or 0)
end

function calls.overlap(thing)
  sum = sum + #physics.overlap({ position = vec(thing.x, thing.y), size = 2 })
end

function calls.key_down()
  sum = sum + (input.down("jump") and 1 or 0)
end

function calls.pointer()
  sum = sum + input.pointer().x
end

function calls.random()
  sum = sum + math.random()
end

function calls.random_integer()
  sum = sum + random.integer(1, 6)
end

function calls.time()
  sum = sum + game.time()
end

events.on("start", function()
  world.set_speed(0)
  for index = 1, COUNT do
    local x, y = index % 40 * 30, math.floor(index / 40) * 25
    local body = world.spawn({ position = vec(x, y), body = {}, collider = { shape = "ball" } })
    things[index] = { x = x, y = y, angle = 0, entity = world.spawn({}), body = body }
  end
end)

events.on("draw", function()
  local call = calls[settings.call]
  for _, thing in ipairs(things) do
    call(thing)
  end
end)
