local options = require("options")
local pause = require("pause")
local screen = require("tests.helpers.screen")

local function catalog()
  local function package(id, action)
    local jump = { name = action, keys = { "space" }, default = { "space" }, clashes = {} }
    return { id = id, settings = {}, actions = { jump } }
  end
  return {
    preferences = {
      volume = 0.8,
      music_volume = 1,
      effects_volume = 1,
      fullscreen = false,
      quality = "auto",
      reduced_motion = false,
      language = "auto",
    },
    languages = { { code = "en", name = "English" }, { code = "es", name = "Español" } },
    games = { package("another", "fly"), package("lib", "jump") },
  }
end

local function requests(kind)
  local found = {}
  for _, request in ipairs(spec.observe().requests) do
    found[#found + 1] = type(request) == "table" and request[kind] or nil
  end
  return found
end

local function show_pause_menu()
  screen.show(function()
    pause.menu(input.pressed("ui_back"))
  end)
end

spec.test("the screen asks once for the player's choices", function()
  screen.show(options.screen)
  spec.tick(5)
  spec.equal(spec.observe().requests, { "read_catalog" })
end)

spec.test("a pad alone sets the volume", function()
  screen.show(options.screen)
  screen.press("pad_left", "pad_left")
  spec.equal(requests("set_preference"), { { name = "volume", value = 0.75 }, { name = "volume", value = 0.7 } })
end, { catalog = catalog() })

spec.test("the pointer sets full screen and the language", function()
  screen.show(options.screen)
  spec.click("Full screen")
  spec.click("Language")
  spec.equal(requests("set_preference"), { { name = "fullscreen", value = true }, { name = "language", value = "en" } })
end, { catalog = catalog() })

spec.test("only the running game's keys are offered", function()
  screen.show(options.screen)
  screen.press("end")
  spec.tick(30)
  assert(spec.find_text("Jump") and not spec.find_text("Fly"))
  spec.click("Space")
  screen.press("k")
  spec.equal(requests("set_keys"), { { package = "lib", action = "jump", keys = { "k" } } })
end, { catalog = catalog() })

spec.test("the pause menu stops the world, and gives it back its speed", function()
  world.set_speed(0.5)
  show_pause_menu()
  screen.press("escape")
  assert(pause.is_open() and world.speed() == 0)
  spec.click("Resume")
  assert(not pause.is_open() and world.speed() == 0.5)
end)

spec.test("Escape leaves the settings first, and then the pause menu", function()
  show_pause_menu()
  screen.press("escape")
  spec.click("Settings")
  assert(spec.find_text("Volume"))
  screen.press("escape")
  assert(spec.find_text("Paused"))
  screen.press("escape")
  assert(not pause.is_open())
end)
