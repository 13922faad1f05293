local DEPTH = 9

local function floor_of_tiles(y, more)
  for x = -2, 160 do
    local tile = { position = vec(x, y - 0.5), collider = { size = vec(1, 1, DEPTH), friction = 0 } }
    world.spawn(tile, more)
  end
end

local function slab(from, to, y)
  local points, triangles = {}, {}
  for x = from, to do
    table.insert(points, vec(x, y, DEPTH / 2))
    table.insert(points, vec(x, y, -DEPTH / 2))
  end
  for corner = 1, #points - 2, 2 do
    for _, offset in ipairs({ 0, 2, 1, 1, 2, 3 }) do
      table.insert(triangles, corner + offset)
    end
  end
  return { shape = "mesh", points = points, triangles = triangles, concave = true, friction = 0 }
end

--- A comb with its teeth down, whose top has a corner at every metre.
local function comb(from, to, y)
  local points = {}
  for x = to, from, -1 do
    table.insert(points, vec(x, y))
  end
  for x = from, to do
    table.insert(points, vec(x, y - 1 - x % 2))
  end
  return { shape = "polygon", points = points, concave = true, friction = 0 }
end

local function is_3d()
  local probe = world.spawn({ velocity = vec(0, 0, 1), body = {} })
  local has_depth = probe:velocity().z == 1
  probe:destroy()
  return has_depth
end

local FLOORS = {
  ["fixed tiles"] = floor_of_tiles,
  ["moving tiles"] = function(y)
    floor_of_tiles(y, { velocity = vec(-0.5, 0) })
  end,
  ["the tiles of one body"] = function(y)
    floor_of_tiles(y, { parent = world.spawn({ body = { kind = "kinematic" } }) })
  end,
  ["the planks of a heavy raft"] = function(y)
    floor_of_tiles(y, { parent = world.spawn({ body = { mass = 1e9, gravity_scale = 0, lock_rotation = true } }) })
  end,
  ["concave pieces"] = function(y)
    for from = -2, 160, 4 do
      world.spawn({ collider = (is_3d() and slab or comb)(from, from + 4, y) })
    end
  end,
}

for floor_name, build in pairs(FLOORS) do
  for _, shape in ipairs({ "box", "ball", "capsule" }) do
    spec.test("a " .. shape .. " slides over " .. floor_name .. " with no snag and no hop", function()
      for _, speed in ipairs({ 0.7, 3, 8, 70 }) do
        world.clear()
        build(0)
        local height = shape == "capsule" and 1 or 0.5
        local slider = world.spawn({
          position = vec(0, height),
          velocity = vec(speed, 0),
          body = { lock_rotation = true },
          collider = { shape = shape, friction = 0 },
        })
        for _ = 1, 120 do
          spec.tick()
          spec.near(slider:velocity(), vec(speed, 0), 0.02 + speed / 2000)
          spec.near(slider:position().y, height, 0.003)
        end
        spec.near(slider:position().x, speed * 2, 0.02)
      end
    end)
  end
end

spec.test("a box that is pressed against a wall of tiles falls freely", function()
  for y = -40, 2 do
    world.spawn({ position = vec(1, y), collider = { friction = 0 } })
  end
  local box = world.spawn({ body = { lock_rotation = true }, collider = { friction = 0 } })
  events.on("tick", function()
    box:set_velocity(vec(4, box:velocity().y))
  end)
  spec.tick(120)
  spec.near(box:position(), vec(0, -9.81 * 2), 0.1)
end)

spec.test("a box crosses a floor of tiles on the diagonal, and a crest of two slopes", function()
  for x = -1, 12 do
    for z = -1, is_3d() and 12 or -1 do
      world.spawn({ position = vec(x, -0.5, z), collider = { friction = 0 } })
    end
  end
  local velocity = vec(3, 0, is_3d() and 2 or 0)
  local box = world.spawn({ position = vec(0, 0.5), velocity = velocity, body = {}, collider = { friction = 0 } })
  spec.tick(180)
  spec.near(box:velocity(), velocity, 0.03)

  world.clear()
  world.spawn({ position = vec(0, -0.5), collider = { size = vec(4, 1, DEPTH), friction = 0 } })
  local slope = { vec(2, 0, 4), vec(2, -1, 4), vec(9, -1, 4), vec(2, 0, -4), vec(2, -1, -4), vec(9, -1, -4) }
  world.spawn({ collider = { shape = "mesh", points = slope, friction = 0 } })
  box = world.spawn({ position = vec(0, 0.5), velocity = vec(1.5, 0), body = {}, collider = { friction = 0 } })
  spec.tick(120)
  assert(box:position().x > 2.9 and box:velocity().x >= 1.45, tostring(box:velocity()))
end)

spec.test("a step, a wall and the corner under a ladder still hold", function()
  floor_of_tiles(0)
  world.spawn({ position = vec(5, -0.45), collider = { size = vec(1, 1, DEPTH), friction = 0 } })
  local box = world.spawn({
    position = vec(2, 0.5),
    velocity = vec(1, 0),
    body = { lock_rotation = true },
    collider = { friction = 0 },
  })
  for _, x in ipairs({ 20, 23 }) do
    for y = 0.5, 5 do
      world.spawn({ position = vec(x, y), collider = { size = vec(1, 1, DEPTH), friction = 0 } })
    end
  end
  local ladder = world.spawn({
    position = vec(21.5, 2),
    rotation = -0.45,
    body = {},
    collider = { size = vec(0.1, 4, 1), friction = 0 },
  })
  spec.tick(300)
  spec.near(box:position().x, 4, 0.02)
  spec.near(ladder:position(), vec(21.5, 1.77), 0.04)
end)

spec.test("a crowd slides over the few tiles that are near it", function()
  floor_of_tiles(0)
  local box = { velocity = vec(3, 0), body = { lock_rotation = true }, collider = { size = 0.9, friction = 0 } }
  local slider = world.spawn(box, { position = vec(0, 0.45) })
  for height = 1, 60 do
    world.spawn({
      position = vec(0, 2 + height),
      velocity = vec(3, 0),
      body = { gravity_scale = 0 },
      collider = { size = 0.5 },
    })
  end
  spec.tick(600)
  spec.near(slider:position(), vec(30, 0.45), 0.02)
end)
