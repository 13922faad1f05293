local help = require("tests.support.help")
local level_editor = require("level_editor")
local session = require("session")
local ui = require("lib.ui")

local FIRST = { level = "01-first-triangle" }

local function move(direction, steps)
  for _ = 1, steps do
    help.press("pad_" .. direction)
  end
end

--- Opens the list of commands, and finds one in it with the direction pad.
local function command(label)
  help.press("pad_select")
  for _ = 1, 8 do
    move("left", 2)
    for _ = 1, 3 do
      if ui.focused() == "command " .. label then
        help.press("pad_south")
        spec.tick()
        return
      end
      move("right", 1)
    end
    move("down", 1)
  end
  error("cannot reach " .. label)
end

spec.test("a pad alone chooses a level on the map", function()
  spec.tick()
  help.press("pad_right_trigger", "pad_right", "pad_south")
  help.shows("R2")
  spec.equal(help.asked("restart").level, "05-deep-truss")
end)

spec.test("a pad alone draws half a bridge, mirrors it, wins and goes on", function()
  help.press("pad_right_stick")
  help.shows("Move here, and press Pad south")
  help.press("pad_south")
  move("right", 3)
  help.press("pad_south")
  move("left", 3)
  move("down", 3)
  help.press("pad_south", "pad_east")
  command("Select")
  help.press("pad_right_shoulder")
  spec.equal(#session.beams, 4)
  help.press("pad_start", "pad_right_shoulder")
  spec.equal(help.outcome(), "won")
  spec.tick(2)
  help.press("pad_south")
  spec.equal(help.asked("restart").level, "02-king-post")
end, FIRST)

spec.test("a pad undoes, redoes, moves a node and removes it", function()
  help.press("pad_right_stick", "pad_south", "pad_right", "pad_right", "pad_south", "pad_east", "pad_left_shoulder")
  spec.equal(#session.beams, 0)
  command("Redo")
  spec.input({ down = "pad_left_stick" })
  help.press("pad_south")
  spec.input({ up = "pad_left_stick" })
  help.press("pad_left_stick_up", "pad_south")
  spec.equal(help.beams(), { { { 17, 18 }, { 19, 19 } } })
  help.press("pad_west")
  spec.equal(help.beams(), {})
end, FIRST)

spec.test("hints and the help show the keys of the device in use", function()
  help.press("pad_right")
  help.shows("L1")
  spec.equal(spec.find_text("Space"), nil)
  command("Help")
  help.shows("Direction pad or left stick")
  spec.equal(spec.find_text("Wheel"), nil)
  help.press("escape")
  help.shows("Space")
  spec.equal({ spec.find_text("L1"), spec.find_text("Commands") }, {})
end, FIRST)

spec.test("a pad alone works the level editor, and names the level", function()
  help.press("pad_up")
  command("Edit level")
  help.press("pad_right_shoulder", "pad_up", "pad_south")
  spec.equal(#level_editor.level().anchors, 5)
  command("Name and rules")
  help.press("pad_south", "pad_south", "pad_up", "pad_south", "pad_east", "pad_north")
  spec.equal(help.asked("save_level").level.name, "First Trianglea")
end, FIRST)
