local design = require("design")
local grid = require("grid")
local help = require("tests.support.help")
local session = require("session")

local WORKSHOP = { level = "tests/support/workshop.json" }

local function settle(beams, ticks)
  session.set_design(design.sorted(assert(design.read({ beams = beams }))))
  spec.equal(session.test(), nil)
  spec.tick(ticks or 300)
  return session.trial.members
end

-- The method of joints: two equations for each free node, and one unknown for each beam. Half of a beam's weight
-- bears on each of its ends.
local function statics(members)
  local rows, first_row, count = {}, {}, #members
  for place, member in ipairs(members) do
    local beam = member.beam
    local weight = (25 * design.length(beam) / 2 + 50) * 9.81
    for node, other in pairs({ [beam.from] = beam.to, [beam.to] = beam.from }) do
      if not table.find(session.level.anchors, node) then
        local key, pull = grid.key(node), vector.normalize(other - node)
        if not first_row[key] then
          first_row[key] = #rows + 1
          table.insert(rows, table.create(count + 1, 0))
          table.insert(rows, table.create(count + 1, 0))
        end
        local across, up = rows[first_row[key]], rows[first_row[key] + 1]
        across[place], up[place], up[count + 1] = pull.x, pull.y, up[count + 1] + weight
      end
    end
  end
  spec.equal(#rows, count)
  for column = 1, count do
    for row = column + 1, count do
      if math.abs(rows[row][column]) > math.abs(rows[column][column]) then
        rows[row], rows[column] = rows[column], rows[row]
      end
    end
    for row = 1, count do
      local factor = row == column and 0 or rows[row][column] / rows[column][column]
      for other = column, count + 1 do
        rows[row][other] = rows[row][other] - factor * rows[column][other]
      end
    end
  end
  local forces = {}
  for place = 1, count do
    forces[place] = rows[place][count + 1] / rows[place][place]
  end
  return forces
end

local function agrees(name, beams)
  spec.test("forces in " .. name .. " are within 2% of the method of joints", function()
    -- Rounding makes a reading wander by some 5 N, so this takes the mean of two seconds.
    local members, means = settle(beams), {}
    for _ = 1, 120 do
      spec.tick()
      for place, member in ipairs(members) do
        means[place] = (means[place] or 0) + member.force / 120
      end
    end
    for place, expected in ipairs(statics(members)) do
      spec.near(means[place], expected, 0.02 * math.abs(expected))
    end
  end, WORKSHOP)
end

agrees("a bracket", help.chain({ { 12, 18 }, { 15, 18 }, { 12, 15 } }))

local cantilever = help.chain({ { 12, 18 }, { 15, 18 }, { 18, 18 }, { 15, 15 }, { 12, 15 } })
agrees("a cantilever", help.chain({ { 12, 18 }, { 15, 15 }, { 15, 18 } }, cantilever))

-- Hung from an anchor at one end, which does what a roller would.
local hung = help.warren(12, 20, 3)
agrees(
  "a Warren truss",
  help.chain({ { 22, 21 }, { 20, 24 } }, help.chain({ { 18, 21 }, { 22, 21 }, { 20, 18 } }, hung))
)

spec.test("tension and compression read out under the pointer", function()
  settle(help.chain({ { 12, 18 }, { 15, 18 }, { 12, 15 } }), 120)
  help.point_at(13.5, 18)
  help.shows("Tension 1.9 kN")
  help.point_at(13.5, 16.5)
  help.shows("Compression 2.6 kN")
end, WORKSHOP)

spec.test("a cable pulls", function()
  local cable = settle({ { { 20, 24 }, { 20, 14 }, "cable" } }, 120)[1]
  for _ = 1, 60 do
    cable.ends[1]:apply_force(vec(0, -10000))
    spec.tick()
  end
  spec.near(cable.force, 10000 + (50 + 3 * 10 / 2) * 9.81, 50)
end, WORKSHOP)

spec.test("a cable does not push", function()
  settle({ { { 12, 18 }, { 15, 18 } }, { { 12, 15 }, { 15, 18 }, "cable" } }, 70)
  assert(help.member(vec(12, 18), vec(15, 18)).ends[2]:position().y < 1.5)
end, WORKSHOP)

-- Pulls harder and harder on the lowest end, and returns the newtons at which something gave.
local function breaking_force(beams)
  local members = settle(beams, 60)
  local lowest, pull = members[1].ends[1], 0
  while not session.trial.first_break do
    pull = pull + 1000
    lowest:apply_force(vec(0, -pull))
    spec.tick()
  end
  return session.trial.first_break.force
end

spec.test("a hinge between beams breaks at 100 kN", function()
  spec.near(breaking_force(help.chain({ { 20, 24 }, { 20, 22 }, { 20, 20 } })), 100000, 2000)
end, WORKSHOP)

spec.test("a hinge at an anchor takes twice as much", function()
  spec.near(breaking_force({ { { 20, 24 }, { 20, 22 } } }), 200000, 2000)
end, WORKSHOP)

spec.test("steel takes 250 kN", function()
  spec.near(breaking_force({ { { 20, 24 }, { 20, 22 }, "steel" }, { { 20, 22 }, { 20, 20 }, "steel" } }), 250000, 2000)
end, WORKSHOP)
