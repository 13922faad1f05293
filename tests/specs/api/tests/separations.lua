--- A zone with a visitor in it, and a count that handlers keep by using both entities.
local function visited(visitor)
  local tally = { inside = 0 }
  for event, change in pairs({ contact = 1, separate = -1 }) do
    events.on(event, function(a, b)
      local other = a:has_tag("zone") and b or a
      other:set_tint("#ff0000")
      spec.near(a:to_world(), b:to_world(), 1)
      tally.inside = tally.inside + change
    end)
  end
  tally.zone = world.spawn({ tags = "zone", collider = { size = 4, sensor = true } })
  visitor.tags, visitor.body = "visitor", { gravity_scale = 0 }
  visitor.children = { { tags = "part", collider = { {}, { shape = "ball" } } } }
  tally.visitor = world.spawn(visitor)
  spec.tick(2)
  spec.equal(tally.inside, 2)
  return tally
end

local ENDS = {
  ["the visitor is destroyed"] = function(tally)
    tally.visitor:destroy()
  end,
  ["its child is destroyed"] = function(tally)
    tally.visitor:child("part"):destroy()
  end,
  ["the zone is destroyed"] = function(tally)
    tally.zone:destroy()
  end,
  ["all with its tag are destroyed"] = function()
    world.destroy_all("visitor")
  end,
  ["it is outside a region"] = function()
    world.confine_all("visitor", { min = vec(5, 5), max = vec(6, 6), edge = "destroy" })
  end,
  ["the world is cleared"] = world.clear,
}
for name, finish in pairs(ENDS) do
  spec.test("each contact gets one separate when " .. name, function()
    local tally = visited({})
    local before = world.count()
    spec.equal(select("#", finish(tally)), 0)
    assert(world.count() < before)
    spec.equal(tally.inside, 0)
    spec.tick(5)
    spec.equal(tally.inside, 0)
  end)
end

spec.test("each contact gets one separate when the visitor expires, on time", function()
  local tally = visited({ lifetime = 0.1 })
  spec.tick(3)
  spec.equal({ tally.inside, tally.visitor:exists() }, { 2, true })
  spec.tick()
  spec.equal({ tally.inside, tally.visitor:exists() }, { 0, false })
end)

spec.test("handlers may destroy either side, and the events stay paired", function()
  local open = 0
  events.on("contact", function(a, b)
    open = open + 1
    local visitor = a:has_tag("zone") and b or a
    visitor:destroy()
  end)
  events.on("separate", function(a, b)
    open = open - 1
    a:destroy()
    b:destroy()
  end)
  world.spawn({ tags = "zone", collider = { size = 9, sensor = true } })
  for x = -2, 2, 2 do
    world.spawn({ position = vec(x, 0), body = {}, collider = {} })
  end
  spec.tick(3)
  spec.equal({ open, world.count() }, { 0, 2 })
end)
