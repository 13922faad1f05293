local fixture = require("tests.helpers.fixture")
local ui = require("lib.ui")

--- Opens a page from the first screen with a pad alone.
local function open(page)
  spec.input({ plugged = true })
  spec.tick(2)
  for _ = 1, 10 do
    fixture.press(ui.focused() ~= page and "pad_down" or nil)
  end
  fixture.press("pad_south")
  spec.tick(12)
end

spec.test("a pad turns a mod on and changes its settings, and the hint names its button", function()
  open("Mods")
  assert(spec.find_text("Pad east") and not spec.find_text("Esc"))
  fixture.press("pad_down", "pad_right", "pad_south", "pad_right", "pad_east", "pad_south")
  spec.equal(fixture.requests("set_setting"), { { package = "wind", name = "speed", value = 15 } })
  spec.equal(fixture.requests("set_mod"), { { id = "wind", enabled = true } })
  fixture.press("up")
  assert(spec.find_text("Esc"))
end, fixture.options())

spec.test("a pad chooses among the best replays", function()
  open("Replays")
  fixture.press("pad_right", "pad_south", "pad_left_stick_down", "pad_south")
  spec.equal(fixture.requests("watch"), { { replay = "great" } })
end, fixture.options())

spec.test("a pad sets a volume, binds a button, and finds its way out", function()
  open("Settings")
  fixture.press("pad_south", "pad_down", "pad_left", "pad_east", "pad_down", "pad_south")
  spec.equal(fixture.requests("set_preference"), { { name = "music_volume", value = 0.95 } })
  assert(spec.find_text("Pad west clears the highlighted key"))
  fixture.press("pad_down", "pad_down", "pad_down", "pad_down", "pad_south", "pad_north")
  assert(table.find(fixture.requests("set_keys")[1].keys, "pad_north"))
  fixture.press("pad_east", "pad_east")
  open("Quit")
  spec.equal(fixture.requests("quit"), { true })
end, fixture.options())
