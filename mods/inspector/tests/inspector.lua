local session = require("puente.session")

local function outcome()
  spec.tick_until(function()
    return game.outcome() ~= "running"
  end, 2000)
  return game.outcome()
end

for number = 1, 3 do
  local id = "inspector-" .. number
  spec.test(id .. " is won by its stored design", function()
    spec.equal(outcome(), "won")
    assert(spec.find_text("Inspector's limit"))
  end, { level = id, load = "designs/" .. id .. ".json" })
end

local PROPPED = { beams = { { { 16, 18 }, { 20, 18 } }, { { 20, 18 }, { 24, 18 } }, { { 16, 16 }, { 20, 18 } } } }

spec.test("a bridge that goes past the limit loses, although nothing broke", function()
  spec.equal(outcome(), "lost")
  spec.equal(spec.observe().result.broken, 0)
  assert(spec.find_text("The inspector closed the line"))
end, { level = "inspector-1", load = PROPPED })

spec.test("with no limit, the same bridge wins", function()
  session.level.source.stress_limit = nil
  spec.equal(outcome(), "won")
end, { level = "inspector-1", load = PROPPED })
