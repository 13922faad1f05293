local fixture = {}

function fixture.package(id, name, fields)
  local package = { id = id, name = name, description = "About " .. name, version = "1.0.0", enabled = false }
  package.games, package.settings, package.actions, package.preview = {}, {}, {}, true
  package.patches, package.overrides, package.wraps, package.translates = {}, {}, {}, {}
  for key, value in pairs(fields or {}) do
    package[key] = value
  end
  return package
end

local function replay(id, game_id, score, best)
  local fields = { id = id, game = game_id, score = score, best = best }
  fields.seed, fields.date, fields.ticks, fields.outcome, fields.mods = 7, "2031-12-24", 3900, "lost", {}
  return fields
end

--- A test's options, with a small catalog in which `changes` replace whole fields.
function fixture.options(changes)
  local catalog = {
    version = "1.2.3",
    home = "/players/ada",
    games = {
      fixture.package("asteroids", "Asteroids", { preview = false }),
      fixture.package("broken", "Broken", { problem = "needs lib 9" }),
      fixture.package("puente", "Puente"),
      fixture.package("space_cowboy", "SpaceCowboy", {
        settings = {
          { name = "autopilot", label = "Autopilot", value = false, default = false },
          { name = "paint", label = "Paint", value = "red", default = "red", choices = { "red", "blue" } },
          { name = "pilot", label = "Pilot", value = "Ada", default = "Ada" },
          { name = "luck", label = "Luck", value = 1, default = 1, max = 50 },
        },
        actions = { { name = "steer_left", keys = { "a", "left" }, default = { "a", "left" }, clashes = {} } },
      }),
    },
    mods = {
      fixture.package("ice", "Πάγος", { problem = "needs snow ^2.0, which is not installed", enabled = true }),
      fixture.package("wind", "Ветер", {
        games = { "puente" },
        settings = { { name = "speed", label = "Wind speed", value = 10, default = 10, min = 0, max = 30, step = 5 } },
      }),
    },
    libraries = {},
    replays = {
      replay("newest", "puente", nil, false),
      replay("good", "space_cowboy", 1200, true),
      replay("great", "space_cowboy", 3400, true),
    },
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
  }
  for key, value in pairs(changes or {}) do
    catalog[key] = value
  end
  return { catalog = catalog }
end

--- The same, for a player whose last game was `id`.
function fixture.after_playing(id)
  local options = fixture.options()
  options.saved = { last_game = id }
  return options
end

function fixture.many_mods()
  local mods = {}
  for index = 1, 200 do
    mods[index] = fixture.package("mod_" .. index, "Mod " .. index)
  end
  mods[77].name = "Длинное " .. string.rep("имя ", 60)
  mods[77].description = string.rep("Ω\n", 300000)
  return fixture.options({ mods = mods })
end

function fixture.press(...)
  for _, key in ipairs({ ... }) do
    spec.input({ press = key })
  end
end

--- Opens a page from the first screen, and waits until it is at rest.
function fixture.open(page)
  spec.tick()
  spec.click(page)
  spec.tick(12)
end

--- What the requests of one kind asked for, in order.
function fixture.requests(kind)
  local found = {}
  for _, request in ipairs(spec.observe().requests) do
    found[#found + 1] = type(request) == "table" and request[kind] or request == kind and true or nil
  end
  return found
end

return fixture
