-- The same work as love/workloads.lua. The harness asks for `check()` through the console.

local function scatter(index, salt)
  return (index * (0.6180339887 + salt * 0.1414213562)) % 1
end

local function mean(items, value)
  local sum = 0
  for _, item in ipairs(items) do
    sum = sum + value(item)
  end
  return sum / #items
end

local function spread()
  return mean(world.tagged("item"), function(item)
    return math.abs(item:position().x)
  end)
end

local function pile(count, columns)
  local half = columns * 0.75 + 1
  world.spawn({ position = vec(0, -1), collider = { size = vec(half * 2, 2) } })
  world.spawn({ position = vec(-half - 1, 200), collider = { size = vec(2, 400) } })
  world.spawn({ position = vec(half + 1, 200), collider = { size = vec(2, 400) } })
  local box = { tags = "item", body = { can_sleep = false }, collider = {} }
  for index = 1, count do
    local x = ((index - 1) % columns - columns / 2) * 1.5 + 0.5 + scatter(index, 0) * 0.4
    world.spawn(
      box,
      { position = vec(x, 1 + math.floor((index - 1) / columns) * 1.2), rotation = scatter(index, 1) * 0.2 }
    )
  end
  return {
    check = function()
      return mean(world.tagged("item"), function(item)
        return item:position().y
      end)
    end,
  }
end

local function drifting(count, speed)
  physics.configure({ gravity = vector.zero })
  local look = { image = "assets/dot.png", size = 0.6 }
  local box = { tags = "item", body = { can_sleep = false }, collider = { size = 0.6 }, look = look }
  for index = 1, count do
    world.spawn(box, {
      position = vec((index - 1) % 50 * 2.4 - 59, math.floor((index - 1) / 50) * 1.7 - 33),
      velocity = vec(scatter(index, 0) - 0.5, scatter(index, 1) - 0.5) * speed,
      spin = (scatter(index, 2) - 0.5) * speed,
    })
  end
end

local workloads = {}

workloads["pile-500"] = function()
  return pile(500, 25)
end

workloads["pile-3000"] = function()
  return pile(3000, 100)
end

function workloads.scene()
  drifting(2000, 2)
  return { check = spread }
end

function workloads.sprites()
  local sprite, screen = { tags = "item", look = { image = "assets/dot.png", size = 0.8 } }, vec(64, 36)
  for index = 1, 20000 do
    world.spawn(sprite, {
      position = vec(scatter(index, 0), scatter(index, 1)) * screen * 2 - screen,
      velocity = vec(scatter(index, 2) * 20 - 10, scatter(index, 3) * 20 - 10),
    })
  end
  return {
    tick = function()
      world.confine_all("item", { min = -screen, max = screen })
    end,
    check = spread,
  }
end

function workloads.images()
  local places = {}
  for index = 1, 20000 do
    places[index] = { x = scatter(index, 0) * 1280, y = scatter(index, 1) * 720 }
  end
  events.on("draw", function()
    for _, place in ipairs(places) do
      draw.image("assets/dot.png", place.x, place.y)
    end
  end)
  return {
    check = function()
      return #places
    end,
  }
end

function workloads.swarm()
  for index = 1, 10000 do
    world.spawn({ tags = "item", position = vec(scatter(index, 0) * 128 - 64, scatter(index, 1) * 72 - 36) })
  end
  return {
    tick = function()
      local target = vec(math.cos(game.time()), math.sin(game.time())) * 30
      world.steer_all("item", { target = target, speed = 8, acceleration = 12 })
    end,
    check = spread,
  }
end

function workloads.churn()
  local bodies, box = {}, { body = { can_sleep = false }, collider = {} }
  return {
    tick = function()
      local first = game.tick() % 4 * 500
      for place = first + 1, first + 500 do
        if bodies[place] then
          bodies[place]:destroy()
        end
        box.position = vec(place % 50 * 3, math.floor(place / 50) * 3)
        bodies[place] = world.spawn(box)
      end
    end,
    check = world.count,
  }
end

function workloads.rays()
  drifting(2000, 0)
  local total = 0
  return {
    tick = function()
      total = 0
      for index = 1, 5000 do
        local origin, angle = vec(index % 49 * 2.4 - 57.8, index % 39 * 1.7 - 32.15), index * 2.399963
        local _, distance = physics.raycast(origin, vec(math.cos(angle), math.sin(angle)), 30)
        total = total + (distance or 30)
      end
    end,
    check = function()
      return total / 5000
    end,
  }
end

function workloads.truss()
  physics.configure({ substeps = 2, iterations = 5 })
  local nodes, chord = {}, nil
  for index = 0, 24 do
    local body =
      { kind = index == 0 and "fixed" or "dynamic", mass = index == 12 and 3200 or 200, drag = 2, can_sleep = false }
    nodes[index] = world.spawn({ position = vec(index * 2, index % 2 * 3), body = body })
  end
  physics.join({ kind = "slider", a = nodes[24] })
  for index = 1, 24 do
    for other = math.max(0, index - 2), index - 1 do
      local joint = physics.join({ kind = "rod", a = nodes[index], b = nodes[other] })
      chord = other == 11 and index == 13 and joint or chord
    end
  end
  return {
    check = function()
      return nodes[12]:position().y > -0.5 and vector.magnitude(chord:force()) or 0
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

local work

events.on("start", function()
  camera.set({ height = 72 })
  work = workloads[settings.workload]()
  if work.tick then
    events.on("tick", work.tick)
  end
end)
