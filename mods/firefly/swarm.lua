-- The insects. However many there are, a tick moves each kind with one call.

local tuning, things = data.firefly.rules, data.firefly.things

local swarm = {}

---@param name string A key of data/swarms.json.
---@param position vector
---@return Entity
function swarm.hatch(name, position)
  local insect = world.spawn(things.insect, { position = position, tags = name })
  local frame = data.firefly.swarms[name].frame
  insect:set_look({ image = "assets/sprites.png", grid = vec(2, 5), frame = frame, size = 1, pixelated = true })
  return insect
end

---@param light vector
---@param dt number
function swarm.chase(light, dt)
  for name, kind in pairs(data.firefly.swarms) do
    local age = game.time() - kind.from_seconds
    local due = age > 0 and random.chance((kind.per_second + kind.growth * age) * dt)
    if due and world.count("insect") < tuning.swarm_limit then
      local angle = random.number(0, 2 * math.pi)
      swarm.hatch(name, vec(math.cos(angle), math.sin(angle)) * tuning.hatch_distance)
    end
    world.steer_all(name, { target = light, speed = kind.speed, acceleration = kind.acceleration })
  end
end

---@param position vector
---@param radius number
---@return Entity[]
function swarm.near(position, radius)
  return physics.overlap({ shape = "ball", radius = radius, position = position }, { tag = "insect" })
end

--- A ring of light that grows to `radius`, and calls `on_catch` with the count so far for each insect that it meets.
---@param position vector
---@param radius number
---@param on_catch? fun(count: integer)
function swarm.burst(position, radius, on_catch)
  local ring, count = world.spawn(things.ring, { position = position }), 0
  timer.tween(tuning.burst_seconds, function(amount)
    ring:set_scale(radius * amount)
    ring:set_tint({ 1, 1, 1, 1 - amount ^ 8 })
    for _, insect in ipairs(swarm.near(position, radius * amount)) do
      local at = insect:position()
      particles.emit({ position = at, velocity = at - position, spread = vec(2, 2), drag = 2, color = "#d9b8ff" })
      insect:destroy()
      count = count + 1
      if on_catch then
        on_catch(count)
      end
    end
    if amount == 1 then
      ring:destroy()
    end
  end, "out")
end

return swarm
