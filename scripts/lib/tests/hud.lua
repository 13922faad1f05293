local hud = require("hud")

spec.test("slots stack from each corner, and begin again in the next tick", function()
  local places
  events.on("draw", function()
    places = {}
    for _, corner in ipairs({ "top_left", "top_left", "bottom_right", "bottom_right" }) do
      table.insert(places, { hud.slot(corner, 100, 40) })
    end
  end)
  spec.tick(3)
  spec.equal(places, { { 16, 16 }, { 16, 64 }, { 1164, 664 }, { 1164, 616 } })
end)

spec.test("slots keep clear of a game's bars", function()
  hud.reserve(56, 60)
  spec.equal({ hud.slot("top_right", 100, 40) }, { 1164, 64 })
  spec.equal({ hud.slot("bottom_left", 100, 40) }, { 16, 612 })
end)

spec.test("slots keep clear of a game's side panels, until the next tick", function()
  hud.reserve_sides(300, 400)
  spec.equal({ hud.slot("top_left", 100, 40) }, { 316, 16 })
  spec.equal({ hud.slot("bottom_right", 100, 40) }, { 764, 664 })
  spec.tick()
  spec.equal({ hud.slot("top_left", 100, 40) }, { 16, 16 })
end)

spec.test("a wrong corner is an error that lists the right ones", function()
  local ok, problem = pcall(hud.slot, "left", 1, 1)
  assert(not ok and string.find(problem, "top_left, top_right", 1, true))
end)
