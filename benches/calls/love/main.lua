-- LÖVE's side. It takes a call's name and a number of frames, and prints the seconds that the calls took.

local COUNT = 1000
local things = {}
local sum = 0
local calls = {}
local space = love.physics.newWorld(0, 0)
local ball = love.physics.newCircleShape(0.5)
local dot = love.graphics.newImage(love.image.newImageData(4, 4))

local function count_hit()
  sum = sum + 1
  return 1
end

function calls.nothing() end

function calls.image(thing)
  thing.x, thing.y, thing.angle = (thing.x + 1) % 1280, (thing.y + 1) % 720, thing.angle + 0.01
  love.graphics.draw(dot, thing.x, thing.y, thing.angle)
end

function calls.rect(thing)
  love.graphics.setColor(1, 0.5, 0)
  love.graphics.rectangle("fill", thing.x, thing.y, 4, 4)
end

function calls.circle(thing)
  love.graphics.setColor(1, 0.5, 0)
  love.graphics.circle("fill", thing.x, thing.y, 2)
end

function calls.line(thing)
  love.graphics.setColor(1, 0.5, 0)
  love.graphics.line(thing.x, thing.y, thing.x + 4, thing.y)
end

function calls.polygon(thing)
  love.graphics.setColor(1, 0.5, 0)
  love.graphics.polygon("fill", thing.x, thing.y, thing.x + 4, thing.y, thing.x, thing.y + 4)
end

function calls.text(thing)
  love.graphics.print("Score", thing.x, thing.y)
end

function calls.measure()
  sum = sum + love.graphics.getFont():getWidth("Score")
end

function calls.body_position(thing)
  sum = sum + thing.body:getPosition()
end

function calls.body_velocity(thing)
  sum = sum + thing.body:getLinearVelocity()
end

function calls.body_rotation(thing)
  sum = sum + thing.body:getAngle()
end

function calls.body_set_position(thing)
  thing.body:setPosition(thing.x, thing.y)
end

function calls.body_set_velocity(thing)
  thing.body:setLinearVelocity(thing.x, 1)
end

-- LÖVE has no entities but bodies.
calls.position, calls.velocity = calls.body_position, calls.body_velocity
calls.set_position, calls.set_velocity = calls.body_set_position, calls.body_set_velocity

function calls.apply_force(thing)
  thing.body:applyForce(0, 1)
end

function calls.apply_impulse(thing)
  thing.body:applyLinearImpulse(0, 1)
end

function calls.mass(thing)
  sum = sum + thing.body:getMass()
end

function calls.spawn_and_destroy(thing)
  local body = love.physics.newBody(space, thing.x, -50, "dynamic")
  love.physics.newFixture(body, ball)
  body:destroy()
end

function calls.raycast(thing)
  space:rayCast(thing.x - 2, thing.y, thing.x + 2, thing.y, count_hit)
end

function calls.overlap(thing)
  space:queryBoundingBox(thing.x - 1, thing.y - 1, thing.x + 1, thing.y + 1, count_hit)
end

function calls.key_down()
  sum = sum + (love.keyboard.isDown("space") and 1 or 0)
end

function calls.pointer()
  sum = sum + love.mouse.getPosition()
end

function calls.random()
  sum = sum + love.math.random()
end

function calls.random_integer()
  sum = sum + love.math.random(1, 6)
end

function calls.time()
  sum = sum + love.timer.getTime()
end

function love.run()
  for index = 1, COUNT do
    local x, y = index % 40 * 30, math.floor(index / 40) * 25
    local body = love.physics.newBody(space, x, y, "dynamic")
    love.physics.newFixture(body, ball)
    things[index] = { x = x, y = y, angle = 0, body = body }
  end
  local call, seconds = calls[arg[2]], 0
  for _ = 1, tonumber(arg[3]) do
    local began = love.timer.getTime()
    for _, thing in ipairs(things) do
      call(thing)
    end
    seconds = seconds + love.timer.getTime() - began
    love.graphics.flushBatch()
  end
  print(seconds)
  return function()
    return 0
  end
end
