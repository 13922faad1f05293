-- The same work as ours/main.lua, in metres with y up.
local physics, DT = love.physics, 1 / 60
physics.setMeter(1)

-- The same numbers on both sides.
local function scatter(index, salt)
  return (index * (0.6180339887 + salt * 0.1414213562)) % 1
end

local function box(world, kind, x, y, shape)
  local body = physics.newBody(world, x, y, kind)
  local fixture = physics.newFixture(body, shape, 1)
  fixture:setFriction(0.5)
  return body, fixture
end

local function dot()
  local pixels = love.image.newImageData(8, 8)
  pixels:mapPixel(function()
    return 1, 1, 1, 1
  end)
  return love.graphics.newImage(pixels)
end

local function sprite_batch(count)
  local batch = love.graphics.newSpriteBatch(dot(), count, "stream")
  for _ = 1, count do
    batch:add()
  end
  return batch
end

local function mean(items, value)
  local sum = 0
  for index = 1, #items do
    sum = sum + value(items[index], index)
  end
  return sum / #items
end

local function pile(count, columns)
  local world, bodies, unit = physics.newWorld(0, -9.81, false), {}, physics.newRectangleShape(1, 1)
  local half = columns * 0.75 + 1
  box(world, "static", 0, -1, physics.newRectangleShape(half * 2, 2))
  box(world, "static", -half - 1, 200, physics.newRectangleShape(2, 400))
  box(world, "static", half + 1, 200, physics.newRectangleShape(2, 400))
  for index = 1, count do
    local x = ((index - 1) % columns - columns / 2) * 1.5 + 0.5 + scatter(index, 0) * 0.4
    bodies[index] = box(world, "dynamic", x, 1 + math.floor((index - 1) / columns) * 1.2, unit)
    bodies[index]:setAngle(scatter(index, 1) * 0.2)
  end
  return {
    tick = function()
      world:update(DT)
    end,
    check = function()
      return mean(bodies, bodies[1].getY)
    end,
  }
end

local function drifting(count, speed)
  local world, bodies, shape = physics.newWorld(0, 0, false), {}, physics.newRectangleShape(0.6, 0.6)
  for index = 1, count do
    bodies[index] = box(world, "dynamic", (index - 1) % 50 * 2.4 - 59, math.floor((index - 1) / 50) * 1.7 - 33, shape)
    bodies[index]:setLinearVelocity((scatter(index, 0) - 0.5) * speed, (scatter(index, 1) - 0.5) * speed)
    bodies[index]:setAngularVelocity((scatter(index, 2) - 0.5) * speed)
  end
  return world, bodies
end

local workloads = {}

workloads["pile-500"] = function()
  return pile(500, 25)
end

workloads["pile-3000"] = function()
  return pile(3000, 100)
end

function workloads.scene()
  local world, bodies = drifting(2000, 2)
  local batch = sprite_batch(#bodies)
  return {
    draw = function()
      love.graphics.draw(batch)
    end,
    tick = function()
      world:update(DT)
      for index = 1, #bodies do
        local body = bodies[index]
        local x, y = body:getPosition()
        batch:set(index, 640 + x * 10, 360 - y * 10, -body:getAngle(), 0.75, 0.75, 4, 4)
      end
    end,
    check = function()
      return mean(bodies, function(body)
        return math.abs(body:getX())
      end)
    end,
  }
end

function workloads.sprites()
  local sprites, batch = {}, sprite_batch(20000)
  for index = 1, 20000 do
    local x, y = scatter(index, 0) * 128 - 64, scatter(index, 1) * 72 - 36
    sprites[index] = { x = x, y = y, dx = scatter(index, 2) * 20 - 10, dy = scatter(index, 3) * 20 - 10 }
  end
  return {
    draw = function()
      love.graphics.draw(batch)
    end,
    tick = function()
      for index = 1, #sprites do
        local one = sprites[index]
        if math.abs(one.x) > 64 then
          one.x, one.dx = one.x > 0 and 64 or -64, -one.dx
        end
        if math.abs(one.y) > 36 then
          one.y, one.dy = one.y > 0 and 36 or -36, -one.dy
        end
        one.x, one.y = one.x + one.dx * DT, one.y + one.dy * DT
        batch:set(index, 636 + one.x * 10, 356 - one.y * 10)
      end
    end,
    check = function()
      return mean(sprites, function(one)
        return math.abs(one.x)
      end)
    end,
  }
end

function workloads.images()
  local image, batch, places = dot(), sprite_batch(20000), {}
  for index = 1, 20000 do
    places[index] = { x = scatter(index, 0) * 1280, y = scatter(index, 1) * 720 }
  end
  local function draw()
    for _, place in ipairs(places) do
      love.graphics.draw(image, place.x - 4, place.y - 4)
    end
  end
  return {
    tick = function() end,
    draw = draw,
    -- `love.graphics.draw` calls the driver as it goes. A sprite batch makes the same vertices, and does not.
    prepare = function()
      batch:clear()
      for _, place in ipairs(places) do
        batch:add(place.x - 4, place.y - 4)
      end
    end,
    check = function()
      return #places
    end,
  }
end

function workloads.swarm()
  local swarm = {}
  for index = 1, 10000 do
    swarm[index] = { x = scatter(index, 0) * 128 - 64, y = scatter(index, 1) * 72 - 36, dx = 0, dy = 0 }
  end
  return {
    tick = function(tick)
      local target_x, target_y, most = math.cos(tick / 60) * 30, math.sin(tick / 60) * 30, 12 * DT
      for index = 1, #swarm do
        local one = swarm[index]
        local x, y = target_x - one.x, target_y - one.y
        local scale = 8 / math.sqrt(x * x + y * y + 1e-12)
        x, y = x * scale - one.dx, y * scale - one.dy
        scale = math.min(1, most / math.sqrt(x * x + y * y + 1e-12))
        one.dx, one.dy = one.dx + x * scale, one.dy + y * scale
        one.x, one.y = one.x + one.dx * DT, one.y + one.dy * DT
      end
    end,
    check = function()
      return mean(swarm, function(one)
        return math.abs(one.x)
      end)
    end,
  }
end

function workloads.churn()
  local world, bodies, fixtures, shape = physics.newWorld(0, -9.81, false), {}, {}, physics.newRectangleShape(1, 1)
  return {
    tick = function(tick)
      for index = 1, 500 do
        local place = tick % 4 * 500 + index
        if bodies[place] then
          bodies[place]:destroy()
          bodies[place]:release()
          fixtures[place]:release()
        end
        bodies[place], fixtures[place] = box(world, "dynamic", place % 50 * 3, math.floor(place / 50) * 3, shape)
      end
      world:update(DT)
    end,
    check = function()
      return world:getBodyCount()
    end,
  }
end

function workloads.rays()
  local world = drifting(2000, 0)
  local nearest, total = 1, 0
  local function keep_nearest(_, _, _, _, _, fraction)
    nearest = fraction
    return fraction
  end
  return {
    tick = function()
      total = 0
      for index = 1, 5000 do
        local x, y, angle = index % 49 * 2.4 - 57.8, index % 39 * 1.7 - 32.15, index * 2.399963
        nearest = 1
        world:rayCast(x, y, x + math.cos(angle) * 30, y + math.sin(angle) * 30, keep_nearest)
        total = total + nearest * 30
      end
      world:update(DT)
    end,
    check = function()
      return total / 5000
    end,
  }
end

-- A Warren truss of 12 bays, 4 m by 3 m, with 3 t at its middle. Nodes carry the mass, and beams are joints.
function workloads.truss()
  local substeps, iterations = 2, 4
  local world, nodes, chord = physics.newWorld(0, -9.81, false), {}, nil
  for index = 0, 24 do
    nodes[index] = physics.newBody(world, index * 2, index % 2 * 3, index == 0 and "static" or "dynamic")
    nodes[index]:setMassData(0, 0, index == 12 and 3200 or 200, 0)
    nodes[index]:setLinearDamping(2)
  end
  physics.newPrismaticJoint(nodes[0], nodes[24], 48, 0, 1, 0):setLimitsEnabled(false)
  for index = 1, 24 do
    for other = math.max(0, index - 2), index - 1 do
      local a, b = nodes[other], nodes[index]
      local joint = physics.newDistanceJoint(a, b, a:getX(), a:getY(), b:getX(), b:getY())
      chord = other == 11 and index == 13 and joint or chord
    end
  end
  return {
    tick = function()
      for _ = 1, substeps do
        world:update(DT / substeps, iterations, 1)
      end
    end,
    check = function()
      local x, y = chord:getReactionForce(substeps / DT)
      return nodes[12]:getY() > -0.5 and math.sqrt(x * x + y * y) or 0
    end,
  }
end

workloads["script-loop"] = function()
  local items = {}
  for index = 1, 10000 do
    items[index] = { value = scatter(index, 0), rate = scatter(index, 1) }
  end
  return {
    tick = function()
      for index = 1, #items do
        local item = items[index]
        item.value = item.value * 0.99 + item.rate * item.rate * 0.01
      end
    end,
    check = function()
      return mean(items, function(item)
        return item.value
      end)
    end,
  }
end

return workloads
