local pickups = require("space_cowboy.pickups")
local track = require("space_cowboy.track")

local function rock_ahead(metres)
  local section = track.section(track.crossed + 1)
  return world.spawn({
    parent = section.entity,
    tags = "obstacle",
    position = vec(0, 2, section.start - track.travelled - metres),
    collider = { size = 4, layer = "obstacle" },
  })
end

spec.test("a shot destroys the nearest obstacle ahead, and no other", function()
  local far, near = rock_ahead(80), rock_ahead(50)
  spec.input({ press = "space" })
  spec.equal({ near:exists(), far:exists() }, { false, true })
  assert(spec.find_text("2 SHOTS"))
end)

spec.test("it hits at 1,000 m/s too", function()
  track.gained = 1000
  local rock = rock_ahead(120)
  spec.input({ press = "space" })
  assert(not rock:exists())
end)

spec.test("with no shots left it does nothing, until a cell is caught", function()
  for _ = 1, 3 do
    spec.input({ press = "space" })
  end
  local rock = rock_ahead(100)
  spec.input({ press = "space" })
  assert(rock:exists() and spec.find_text("NO SHOTS"))
  local section = track.sections[1]
  pickups.spawn(section, "blaster_cell", 0, track.travelled - section.start + 10)
  spec.tick(20)
  assert(spec.find_text("3 SHOTS"))
end)

spec.test("it works in Frontier", function()
  local rock = rock_ahead(50)
  spec.input({ press = "space" })
  assert(not rock:exists() and spec.find_text("2 SHOTS"))
end, { level = "frontier" })
