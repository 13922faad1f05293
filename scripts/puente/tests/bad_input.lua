local design = require("design")
local drafts = require("level_editor.drafts")
local faults = require("faults")
local level_file = require("level_file")

local function level_problem(field, value)
  return select(2, level_file.read(drafts.with(drafts.blank(), field, value)))
end

local function design_problem(document)
  local beams, problem = design.read(document)
  return problem or faults.first(beams, level_file.read(drafts.with(drafts.blank(), "budget", 200)))
end

local function says(problem, start)
  spec.equal(string.sub(problem or "no problem", 1, #start), start)
end

spec.test("a level's missing field is named", function()
  for _, field in ipairs({ "name", "version", "heights", "roadLevel", "budget", "anchorPointLocations" }) do
    says(level_problem(field, nil), field .. ": is missing")
  end
end)

spec.test("a level's wrong value is named, with what would do", function()
  says(level_problem("name", 3), "name: expected a string, got 3")
  says(level_problem("heights", { 1, 2 }), "heights: expected 100 numbers, got a list of 2")
  says(level_problem("heights", { 1, "x" }), "heights, item 2: expected a number")
  says(level_problem("roadLevel", 30), "roadLevel: expected a whole number from 0 to 29, got 30")
  says(level_problem("budget", -1), "budget: expected a number that is 0 or more, got -1")
  says(level_problem("anchorPointLocations", { a = 1 }), "anchorPointLocations: expected a list, got an object")
  says(level_problem("anchorPointLocations", { { 40, 3 } }), "anchorPointLocations, item 1: [40, 3] is off the grid")
  says(
    level_problem("materials", { "jelly" }),
    'materials, item 1: expected one of beam, cable, ram, steel, got "jelly"'
  )
  says(level_problem("theme", false), "theme: expected one of")
  says(select(2, level_file.read({ 1 })), "the level: expected an object")
end)

spec.test("a design's faulty beam is named, with the cause", function()
  local good = { { 12, 18 }, { 16, 20 } }
  local function with(beam)
    return design_problem({ beams = { good, beam } })
  end
  spec.equal(with(nil), nil)
  says(with({ { 12, 18 }, { 16, 21 } }), "beam 2, [[12, 18], [16, 21]]: too long")
  says(with({ { 16, 20 }, { 12, 18 } }), "beam 2, [[12, 18], [16, 20]]: doubled")
  says(with({ { 12, 18 }, { 12, 18 } }), "beam 2, [[12, 18], [12, 18]]: no length")
  says(with({ { 12, 18 }, { 13, 18 }, "steel" }), 'beam 2, [[12, 18], [13, 18]]: this level has no "steel"')
  says(with({ { 12, 18 }, { 12.5, 18 } }), "beam 2: [12.5, 18] is off the grid")
  says(with("beam"), "beam 2: expected two grid points")
end)

spec.test("a design that is over budget or is no design is refused", function()
  local three = { { { 1, 1 }, { 2, 1 } }, { { 2, 1 }, { 3, 1 } }, { { 3, 1 }, { 4, 1 } } }
  says(design_problem({ beams = three }), "beams: over budget: it would cost £300, and the budget is £200")
  says(design_problem({ bars = {} }), "beams: expected a list, got nothing")
  says(design_problem(7), "expected an object")
end)

spec.test("a damaged saved design gives an empty one", function()
  spec.equal(require("session").beams, {})
end, { level = "02-king-post", saved = { ["design/02-king-post"] = { beams = "?" } } })
