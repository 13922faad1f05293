local cave = require("cave")
local tilemap = require("lib.tilemap")

local function ground_at(x)
  local _, _, point = physics.raycast(vec(x, 9), vec(0, -1), 20)
  return point and math.round(point.y * 100) / 100
end

spec.test("a solid layer collides, with each tile's own shape, flipped as the tile is", function()
  spec.equal({ ground_at(-9.5), ground_at(-1.75), ground_at(-0.5), ground_at(0.25) }, { 0, 0.25, 1, 0.75 })
  spec.equal(ground_at(10.5), nil)
end)

spec.test("a character walks over slopes and from chunk to chunk at full speed", function()
  local hero = world.spawn({ position = vec(-9, 0.41), body = { kind = "kinematic" }, collider = { size = 0.8 } })
  for _ = 1, 180 do
    local _, ground = hero:move_and_slide(vec(6, -1))
    assert(ground and ground:has_tag("tiles"))
    spec.tick()
  end
  spec.near(hero:position(), vec(9, 0.41), 0.03)
end)

spec.test("a script reads and changes cells", function()
  local cell = tilemap.to_cell(cave.map, vec(7.2, -0.9))
  spec.equal({ cell, tilemap.to_world(cave.map, cell) }, { vec(18, 3), vec(7.5, -0.5) })
  local rock = tilemap.get(cave.map, "ground", cell)
  spec.equal({ rock.class, rock.properties }, { "rock", { hardness = 3 } })
  tilemap.set(cave.map, "ground", cell, nil)
  tilemap.set(cave.map, "ground", vec(20, 1), rock.id)
  spec.equal({ ground_at(6.5), ground_at(8.5), ground_at(9.5), ground_at(7.5) }, { 0, 0, 2 })
  spec.equal({ tilemap.get(cave.map, "ground", cell), tilemap.get(cave.map, "ground", vec(21, 2)) }, {})
  spec.fails(function()
    tilemap.set(cave.map, "ground", cell, 9)
  end, "no tileset has a tile 9")
  spec.fails(function()
    tilemap.get(cave.map, "floor", cell)
  end, "expected ground, paint")
end)

spec.test("objects come with their middles in the world, and their properties", function()
  local door, rock = cave.map.objects[1], cave.map.objects[2]
  spec.equal(
    { cave.map.properties.music, door.class, door.size, door.properties.to },
    { "drip", "exit", vec(1, 2), "town" }
  )
  spec.near(door.position, vec(-9, 1.5), 1e-5)
  spec.equal({ rock.class, rock.position }, { "rock", vec(-4.5, 1.5) })
end)

spec.test("destroying its entity removes the map", function()
  cave.map.entity:destroy()
  spec.tick()
  spec.equal(world.count(), 0)
end)
