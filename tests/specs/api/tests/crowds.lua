spec.test("searches in a crowd stay exact while it moves, grows and shrinks", function()
  -- This also runs in 3D, where z counts.
  world.spawn({ position = vec(0, 0, 1), tags = "probe" })
  local _, depth = world.nearest("probe", vector.zero)
  local function anywhere()
    return vec(math.random(-20, 20), math.random(-20, 20), math.random(-20, 20))
  end
  local function distance_squared(entity, point)
    local offset = (entity:to_world(vector.zero) - point) * vec(1, 1, depth)
    return vector.dot(offset, offset)
  end
  local function add()
    return world.spawn({ position = anywhere(), velocity = vec(60, 0), tags = "orc" })
  end
  for _ = 1, 400 do
    add()
  end
  local cart = world.spawn({})
  for turn = 1, 1500 do
    local orcs = world.tagged("orc")
    local some, point, choice = orcs[math.random(#orcs)], anywhere(), math.random(9)
    if choice == 1 then
      some:destroy()
      add()
    elseif choice == 2 then
      some:remove_tag("orc")
      world.spawn({ parent = cart, position = anywhere() }):add_tag("orc")
    elseif choice == 3 then
      cart:set_position(anywhere() / 4)
    elseif choice < 8 then
      some:set_position(anywhere())
    elseif choice == 8 then
      world.confine_all("orc", { min = vec(-19, -19, -19), max = vec(19, 19, 19) })
    end
    if turn % 250 == 0 then
      spec.tick()
    end
    local least, count = math.huge, 0
    for _, orc in ipairs(world.tagged("orc")) do
      least = orc ~= some and math.min(least, distance_squared(orc, point)) or least
      count = count + (distance_squared(orc, point) <= 25 and 1 or 0)
    end
    local nearest, found = world.nearest("orc", point, { exclude = some }), world.within("orc", point, 5)
    spec.equal({ distance_squared(nearest, point), #found }, { least, count })
    -- Of those that are equally near, both take the same first.
    assert(found[1] == some or found[1] == nil or found[1] == nearest)
  end
end)
