local cave = require("cave")
local tilemap = require("lib.tilemap")

local function spawn(name, options)
  cave.map.entity:destroy()
  cave.map = tilemap.spawn("files/maps/" .. name, nil, options)
  return cave.map
end

local function ground_at(x, layer)
  local _, _, point = physics.raycast(vec(x, 9), vec(0, -1), 20, { layers = layer })
  return point and math.round(point.y * 10) / 10 or false
end

spec.test("every encoding gives the same cells, with a tileset in the other format", function()
  local packed = { "base64", "zlib", "gzip", "zstd" }
  for name, layers in pairs({ ["encodings.tmx"] = { "csv", "xml", unpack(packed) }, ["encodings.tmj"] = packed }) do
    local map = spawn(name)
    for _, layer in ipairs(layers) do
      local ids = {}
      for index = 0, 5 do
        local tile = tilemap.get(map, layer, vec(index % 3 + 1, math.floor(index / 3) + 1))
        ids[index + 1] = tile and tile.id or 0
      end
      spec.equal({ layer, ids }, { layer, { 1, 0, 2, 2, 1, 3 } })
    end
    spec.equal(tilemap.get(map, "zlib", vec(1, 1)).properties, { hardness = 3 })
  end
end)

spec.test("an infinite map has cells on every side of its origin, and grows", function()
  local map = spawn("endless.tmx")
  spec.equal({ map.first_cell, map.width, map.height, map.background }, { vec(-15, -15), 64, 32, "#10203080" })
  spec.equal({ ground_at(-2.5), ground_at(-1.5), ground_at(33.5), ground_at(0.5) }, { 2, 1.5, 0, false })
  spec.equal({ ground_at(-0.5, "ledge"), ground_at(-2.5, "ledge") }, { 2, false })
  local cell = tilemap.to_cell(map, vec(-2.5, 1.5), "ground")
  spec.equal({ cell, tilemap.get(map, "ground", cell).class }, { vec(-3, -1), "rock" })
  tilemap.set(map, "ground", vec(-100, 4), 5)
  spec.equal(ground_at(-99.5), -3)
end)

spec.test("an object has what its template and its tile say, under what it says itself", function()
  local crate, route, sign = unpack(spawn("endless.tmx").objects)
  spec.equal({ crate.name, crate.class, crate.tile.id, crate.position }, { "crate", "rock", 5, vec(2, -1) })
  local own = { locked = true, note = "two\nlines", glow = "#00ff80ff", key = { teeth = 2.5 } }
  own.loot, own.hardness = "coin", 3
  spec.equal(crate.properties, own)
  world.spawn({ position = crate.position, look = crate.look })
  spec.equal({ route.shape, route.points }, { "polyline", { vec(1, -1), vec(3, 0) } })
  spec.equal({ sign.shape, sign.text }, { "text", "Fish & chips" })
end)

spec.test("a layer with parallax follows the camera part of the way", function()
  local hills = spawn("endless.tmx").entity:children()[1]
  camera.set({ position = vec(40, 10) })
  spec.tick()
  spec.equal({ hills:position().x, hills:position().y }, { 20, 0 })
end)

spec.test("the values of an LDtk level are solid as the options say", function()
  local map = spawn("castle.ldtk", { layers = { Walls = { solid = { wall = true, shelf = "ledge" } } } })
  spec.equal({ map.width, map.height, map.background, map.properties }, { 3, 2, "#102030", { dark = true } })
  spec.equal(
    { ground_at(0.5), ground_at(1.5), ground_at(2.5, "ledge"), ground_at(0.5, "ledge") },
    { -1, false, -1, false }
  )
  spec.equal(
    { tilemap.get(map, "Walls", vec(2, 2)).class, tilemap.get(map, "Decor", vec(2, 1)).class },
    { "ladder", "Torch" }
  )
  tilemap.set(map, "Walls", vec(2, 1), 1)
  spec.equal(ground_at(1.5), 0)
  local guard = map.objects[1]
  spec.equal({ guard.class, guard.position, guard.size, guard.tags }, { "Guard", vec(1.5, 0), vec(1, 2), { "foe" } })
  spec.equal(guard.properties, { patrol = { vec(3, 1) }, boss = "b" })
end)

spec.test("another level may have a file and a grid of its own", function()
  spec.equal(tilemap.levels("files/maps/castle.ldtk")[2], { name = "Yard", position = vec(3, 0), size = vec(2, 1) })
  local map = spawn("castle.ldtk", { level = "Yard", layers = { Walls = { solid = true } } })
  spec.equal({ ground_at(1.25), ground_at(1.75) }, { false, -0.5 })
  spec.equal(tilemap.to_cell(map, vec(1.75, -0.75), "Walls"), vec(4, 2))
end)

spec.test("a wrong option is named, with the right ones", function()
  for message, options in pairs({
    ["expected Hall, Yard"] = { level = "Cellar" },
    ["expected Walls, Decor, Things"] = { layers = { walls = {} } },
    ['unknown class of tile "brick"'] = { layers = { Walls = { solid = { brick = true } } } },
    ['unknown option "solid"'] = { solid = true },
  }) do
    spec.fails(function()
      tilemap.spawn("files/maps/castle.ldtk", nil, options)
    end, message)
  end
end)
