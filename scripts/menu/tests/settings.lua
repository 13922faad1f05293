local fixture = require("tests.helpers.fixture")

local function open_game()
  fixture.open("Settings")
  spec.click("SpaceCowboy")
end

spec.test("the keys alone change every preference", function()
  fixture.open("Settings")
  fixture.press("enter", "left", "down", "left", "down", "left")
  fixture.press("down", "enter", "down", "right", "down", "enter")
  spec.equal(fixture.requests("set_preference"), {
    { name = "volume", value = 0.75 },
    { name = "music_volume", value = 0.95 },
    { name = "effects_volume", value = 0.95 },
    { name = "fullscreen", value = true },
    { name = "quality", value = "low" },
    { name = "reduced_motion", value = true },
  })
end, fixture.options())

spec.test("Escape goes from a slider to the sections, where the arrows choose", function()
  fixture.open("Settings")
  fixture.press("enter", "escape", "down")
  assert(spec.find_text("Autopilot"))
end, fixture.options())

spec.test("switches, choices and texts are set", function()
  open_game()
  spec.click("Autopilot")
  spec.click("Paint")
  spec.click("Pilot")
  spec.input({ text = "ша" })
  spec.equal(fixture.requests("set_setting"), {
    { package = "space_cowboy", name = "autopilot", value = true },
    { package = "space_cowboy", name = "paint", value = "blue" },
    { package = "space_cowboy", name = "pilot", value = "Adaша" },
  })
end, fixture.options())

spec.test("a typed number is set only while it is one, within its limits", function()
  open_game()
  spec.click("Luck")
  fixture.press("backspace")
  for _, letter in ipairs({ "-", "2", "x" }) do
    spec.input({ text = letter })
  end
  fixture.press("backspace", "home", "delete")
  spec.input({ text = "9" })
  spec.equal(fixture.requests("set_setting"), {
    { package = "space_cowboy", name = "luck", value = -2 },
    { package = "space_cowboy", name = "luck", value = 2 },
  })
end, fixture.options())

spec.test("a key is replaced, added, cleared or kept", function()
  open_game()
  spec.click("A")
  fixture.press("up")
  spec.click("+")
  fixture.press("mouse_right")
  fixture.press("left", "backspace")
  spec.click("Up")
  fixture.press("escape")
  local keys = {}
  for index, request in ipairs(fixture.requests("set_keys")) do
    keys[index] = request.action .. ": " .. table.concat(request.keys, " ")
  end
  spec.equal(keys, { "steer_left: up left", "steer_left: up left mouse_right", "steer_left: up mouse_right" })
  assert(spec.find_text("Steer left"))
end, fixture.options())

spec.test("one Escape leaves the page after a key is rebound", function()
  open_game()
  spec.click("Left")
  fixture.press("j", "escape")
  spec.equal(#fixture.requests("set_keys"), 1)
  assert(spec.find_text("Quit"))
end, fixture.options())

local ACCEPT = { name = "ui_accept", keys = { "enter", "space" }, default = { "enter" }, clashes = {} }

spec.test("an action that the menu runs on keeps its last key", function()
  fixture.open("Settings")
  spec.click("Interface")
  fixture.press("enter", "backspace", "backspace")
  spec.equal(fixture.requests("set_keys"), { { package = "lib", action = "ui_accept", keys = { "space" } } })
end, fixture.options({ libraries = { fixture.package("lib", "Interface", { actions = { ACCEPT } }) } }))

local WITH_PAD = { name = "ui_accept", keys = { "enter", "pad_south" }, default = { "enter" }, clashes = {} }

spec.test("a pad's button does not count as that last key", function()
  fixture.open("Settings")
  spec.click("Interface")
  fixture.press("enter", "backspace", "right", "backspace")
  spec.equal(fixture.requests("set_keys"), { { package = "lib", action = "ui_accept", keys = { "enter" } } })
end, fixture.options({ libraries = { fixture.package("lib", "Interface", { actions = { WITH_PAD } }) } }))

local SHARING = {
  { name = "jump", keys = { "space" }, default = { "space" }, clashes = {} },
  { name = "start", keys = { "space" }, default = { "space" }, clashes = {} },
  { name = "duck", keys = { "c" }, default = { "c" }, clashes = {} },
}

spec.test("a key that the player puts on a second action is pointed out", function()
  fixture.open("Settings")
  spec.click("Hop")
  assert(not spec.find_text("Shares a key with Jump"))
  spec.click("C")
  fixture.press("space")
  assert(spec.find_text("Shares a key with Jump"))
end, fixture.options({ games = { fixture.package("hop", "Hop", { actions = SHARING }) } }))

spec.test("a reset returns what was changed to its default", function()
  open_game()
  spec.click("Autopilot")
  spec.click("A")
  fixture.press("q")
  spec.click("Reset to defaults")
  spec.equal(fixture.requests("set_setting")[2], { package = "space_cowboy", name = "autopilot" })
  spec.equal(fixture.requests("set_keys")[2], { package = "space_cowboy", action = "steer_left" })
  assert(not spec.find_text("Q"))
end, fixture.options())

spec.test("the language is chosen by its own name", function()
  fixture.open("Settings")
  spec.click("The system's")
  spec.click("English")
  local asked = { { name = "language", value = "en" }, { name = "language", value = "es" } }
  spec.equal(fixture.requests("set_preference"), asked)
  assert(spec.find_text("Español"))
end, fixture.options())

spec.test("the menu is in the catalog's language", function()
  fixture.open("Ajustes")
  assert(spec.find_text("Pantalla completa"))
end, fixture.options({ language = "es" }))

spec.test("the quality has the name that the manual gives it", function()
  fixture.open("Settings")
  assert(spec.find_text("Automatic"))
end, fixture.options())
