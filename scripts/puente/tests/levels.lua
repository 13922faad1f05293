local help = require("tests.support.help")
local level_file = require("level_file")
local terrain = require("terrain")

local own = {}
for _, id in ipairs(levels.list()) do
  own[#own + 1] = string.match(id, "^%d%d%-.*")
end

spec.test("there are twelve levels, each with a hint", function()
  spec.equal(#own, 12)
  for _, id in ipairs(own) do
    assert(assert(level_file.load(id)).hint, id)
  end
end)

-- Straight from bank to bank, with a joint at each anchor on the way.
local function bare_deck(level)
  local west, east = terrain.gap(level)
  local beams, from = {}, west + 21
  for column = west + 22, east + 20 do
    if column == east + 20 or table.find(level.anchors, vec(column, level.road_row)) then
      help.deck(from, column, level.road_row, 4, beams)
      from = column
    end
  end
  return { beams = beams }
end

for _, id in ipairs(own) do
  spec.test(id .. " is won by its stored design", function()
    spec.equal(help.fast_outcome(), "won")
    spec.equal(spec.observe().result.broken, 0)
  end, { level = id, load = "designs/" .. id .. ".json" })

  spec.test(id .. " is lost by a bare deck", function()
    spec.equal(help.fast_outcome(), "lost")
  end, { level = id, load = bare_deck(assert(level_file.load(id))) })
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
