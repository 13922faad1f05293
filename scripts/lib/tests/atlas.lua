local atlas = require("atlas")

--- Twelve frames of a second each, by name. A frame's x is its number.
local function sheet_with(tag)
  local frames = {}
  for number = 0, 11 do
    frames["hero " .. number .. ".aseprite"] = { frame = { x = number, y = 0, w = 1, h = 1 }, duration = 1000 }
  end
  tag.name = "walk"
  return atlas.new("hero.png", { frames = frames, meta = { frameTags = { tag } } })
end

local function played(tag)
  local sheet = sheet_with(tag)
  local numbers = {}
  for second = 0, 6 do
    table.insert(numbers, atlas.frame(sheet, "walk", second + 0.5).source[1])
  end
  return table.concat(numbers, " ")
end

spec.test("an animation follows its tag's direction and repeats", function()
  spec.equal(played({ from = 9, to = 11 }), "9 10 11 9 10 11 9")
  spec.equal(played({ from = 0, to = 2, direction = "reverse" }), "2 1 0 2 1 0 2")
  spec.equal(played({ from = 0, to = 2, direction = "pingpong" }), "0 1 2 1 0 1 2")
  spec.equal(played({ from = 0, to = 2, direction = "pingpong_reverse", ["repeat"] = "2" }), "2 1 0 1 2 2 2")
  spec.equal(played({ from = 4, to = 5, ["repeat"] = "2" }), "4 5 4 5 5 5 5")
  spec.equal(played({ from = 3, to = 3, direction = "pingpong" }), "3 3 3 3 3 3 3")
end)

spec.test("a trimmed frame keeps its place", function()
  local trimmed = {
    frame = { x = 5, y = 6, w = 4, h = 2 },
    spriteSourceSize = { x = 12, y = 0, w = 4, h = 2 },
    sourceSize = { w = 16, h = 16 },
  }
  local look = atlas.look(atlas.new("hero.png", { frames = { trimmed } }).frames[1], 0.5)
  spec.equal(look.source, { 5, 6, 4, 2 })
  spec.equal(look.position, vec(3, 3.5))
end)
