local fixture = require("tests.helpers.fixture")

spec.test("a click turns a mod on, and another turns it off", function()
  fixture.open("Mods")
  spec.click("Ветер")
  spec.click("Ветер")
  spec.equal(fixture.requests("set_mod"), { { id = "wind", enabled = true }, { id = "wind", enabled = false } })
end, fixture.options())

spec.test("a mod that cannot load says why", function()
  fixture.open("Mods")
  assert(spec.find_text("Cannot load: needs snow ^2.0, which is not installed"))
end, fixture.options())

spec.test("the keys reach a mod's settings, and come back to its row", function()
  fixture.open("Mods")
  fixture.press("down", "right", "enter", "right", "escape", "enter")
  spec.equal(fixture.requests("set_setting"), { { package = "wind", name = "speed", value = 15 } })
  spec.equal(fixture.requests("set_mod"), { { id = "wind", enabled = true } })
end, fixture.options())

spec.test("End reaches the last of 200 mods", function()
  fixture.open("Mods")
  assert(not spec.find_text("Mod 200"))
  fixture.press("end", "enter")
  spec.equal(fixture.requests("set_mod"), { { id = "mod_200", enabled = true } })
end, fixture.many_mods())

spec.test("the search ignores letter case, and a long name is cut short", function()
  fixture.open("Mods")
  fixture.press("up", "enter")
  spec.input({ text = "дЛИН" })
  fixture.press("down", "enter")
  spec.equal(fixture.requests("set_mod"), { { id = "mod_77", enabled = true } })
  assert(spec.find_text("…"))
end, fixture.many_mods())

local function busy_mod()
  local clash = { key = "space", owner = "Puente", name = "run_train" }
  local mod = fixture.package("busy", "Busy", {
    enabled = true,
    author = "Ada",
    homepage = "https://example.org/busy",
    moonrail = "0.2.0",
    patches = { "puente/rules" },
    wraps = { "puente.win", "puente.train" },
    overrides = { { asset = "puente/assets/won.wav" }, { asset = "puente/assets/lost.wav", beaten_by = "Quiet" } },
    actions = { { name = "jump", keys = { "space" }, default = { "space" }, clashes = { clash } } },
  })
  return fixture.options({ mods = { mod }, installed = "busy" })
end

spec.test("a mod that was just installed is shown, with all that it changes", function()
  spec.tick(12)
  for _, words in ipairs({
    "busy 1.0.0 · by Ada · needs Moonrail 0.2.0 · https://example.org/busy",
    "Patches puente/rules",
    "Overrides puente:lost.wav (Quiet wins), puente:won.wav",
    "Wraps puente.win, puente.train",
    "Space is also Run train in Puente",
  }) do
    assert(spec.find_text(words), words)
  end
end, busy_mod())
