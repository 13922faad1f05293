-- The campaign. tools/puente_search/ finds the designs that earn its medals.

local chapters = require("chapters")
local design = require("design")
local faults = require("faults")
local help = require("tests.support.help")
local level_file = require("level_file")
local medals = require("medals")
local road = require("road")
local session = require("session")
local terrain = require("terrain")

--- A stored bridge that is stressed less than this was not put to the test.
local LEAST_STRESS = 0.2
--- The levels that have a textbook design: those of release 0.1.0, which players have built too.
local TEXTBOOK_LEVELS = 12

spec.test("six chapters have six levels each, and a landscape and a tune of their own", function()
  local tunes, skylines = {}, {}
  for _, chapter in ipairs(chapters.list()) do
    local theme = data.puente.themes[chapter.theme]
    assert(not tunes[theme.music] and not skylines[theme.skyline], chapter.id)
    tunes[theme.music] = true
    skylines[theme.skyline] = true
    spec.equal(#chapter.levels, 6)
    for _, id in ipairs(chapter.levels) do
      local level = assert(level_file.load(id))
      assert(level.theme == theme and level.hint and level.par <= level.budget and level.low_stress <= 0.8, id)
    end
  end
  spec.equal(#chapters.levels(), 36)
end)

spec.test("a level plays its chapter's tune", function()
  spec.tick()
  assert(sound.is_playing("assets/music/coast.ogg"))
end, { level = "22-drawbridge" })

-- From bank to bank, with a joint at each anchor on the way and a short beam on both sides of it.
local function flat_road(level, material, bay)
  local west, east = terrain.gap(level)
  local columns, from = { west + 21 }, west + 21
  for to = from + 1, east + 20 do
    if to == east + 20 or table.find(level.anchors, vec(to, road.row(level, to))) then
      for column = from + 1, to - 2, bay do
        table.insert(columns, column)
      end
      table.insert(columns, to - 1)
      table.insert(columns, to)
      from = to
    end
  end
  local beams = {}
  for place = 2, #columns do
    local a, b = columns[place - 1], columns[place]
    table.insert(beams, design.beam(vec(a, road.row(level, a)), vec(b, road.row(level, b)), material))
  end
  return beams
end

-- Steel is the strongest road, and short beams sag into a curve that pulls less.
local function strongest_flat_road(level)
  for _, material in ipairs({ "steel", "beam" }) do
    for bay = 1, 4 do
      local beams = flat_road(level, material, bay)
      if not faults.first(beams, level) then
        return beams
      end
    end
  end
  error("no flat road fits " .. level.name)
end

local function wins_cleanly()
  spec.equal(help.fast_outcome(), "won")
  local result = session.result()
  spec.equal(result.broken, 0)
  assert(result.peak_stress >= LEAST_STRESS, result.peak_stress)
  return result
end

for _, id in ipairs(chapters.levels()) do
  for _, medal in ipairs({ "par", "sound" }) do
    spec.test(id .. " has a design that wins and earns the " .. medal .. " medal", function()
      for _, beam in ipairs(session.beams) do
        assert(not terrain.buries(session.level, beam), "a player could not draw it")
      end
      assert(medals.earned(wins_cleanly(), session.level)[medal])
    end, { level = id, load = "designs/" .. medal .. "/" .. id .. ".json" })
  end

  if tonumber(string.sub(id, 1, 2)) <= TEXTBOOK_LEVELS then
    spec.test(id .. " is won by its textbook design", wins_cleanly, { level = id, load = "designs/" .. id .. ".json" })
  end

  spec.test(id .. " is lost by a flat road", function()
    session.beams = strongest_flat_road(session.level)
    spec.equal(session.run_train(), nil)
    spec.equal(help.fast_outcome(), "lost")
  end, { level = id })
end

spec.test("05-deep-truss is lost by a shallow truss", function()
  spec.equal(help.fast_outcome(), "lost")
end, { level = "05-deep-truss", load = { beams = help.warren(8, 32, 2) } })

local last_bay = { { 31, 22 }, { 34, 21 }, { 33, 18 }, { 35, 18 }, { 34, 21 } }

spec.test("07-arch is lost by a plain truss", function()
  spec.equal(help.fast_outcome(), "lost")
end, { level = "07-arch", load = { beams = help.chain(last_bay, help.warren(5, 33, 4)) } })

spec.test("10-steel is lost without steel", function()
  spec.equal(help.fast_outcome(), "lost")
end, { level = "10-steel", load = { beams = help.warren(6, 34, 4) } })

spec.test("08-trestle has no room for a deep belly, nor 12-suspension for stays", function()
  assert(faults.of_beam(design.beam(vec(16, 14), vec(20, 14), "beam"), level_file.load("08-trestle")))
  assert(faults.of_beam(design.beam(vec(4, 25), vec(8, 13), "cable"), level_file.load("12-suspension")))
end)
