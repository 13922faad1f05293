-- One region's light and planets fade into the next one's.

local regions = require("regions")
local scenery = require("scenery")

local tuning = data.space_cowboy.frontier.sky

---@type table?, table?
local from, to = nil, nil
---@type Entity?, Entity?
local setting, rising = nil, nil
local amount = 1

--- Blends numbers and colours, however deep. What only `b` has is taken as it is.
---@param a any
---@param b any
---@return any
local function blend(a, b)
  if type(a) ~= type(b) then
    return b
  elseif type(b) == "number" then
    return math.lerp(a, b, amount)
  elseif type(b) == "string" then
    return draw.mix(a, b, amount)
  elseif type(b) ~= "table" then
    return b
  end
  local blended = {}
  for key, value in pairs(b) do
    blended[key] = blend(a[key], value)
  end
  return blended
end

---@return Entity
local function spawn_planets()
  local looks = {}
  for _, look in pairs(regions.get(scenery.region).planets or data.space_cowboy.scenery.sky) do
    table.insert(looks, look)
  end
  return world.spawn({ tags = { "scenery", "planet" }, look = looks[1] and looks })
end

local function show()
  scene.set(blend(from, to))
  if setting and setting:exists() and rising and rising:exists() then
    setting:set_tint({ 1, 1, 1, 1 - amount })
    rising:set_tint({ 1, 1, 1, amount })
    if amount == 1 then
      setting:destroy()
    end
  end
end

local function settle()
  world.destroy_all("planet")
  rising = spawn_planets()
  to = scenery.environment(scenery.region)
end

events.on("space_cowboy.region_entered", function(id)
  if not to then
    settle()
    return
  elseif setting then
    setting:destroy()
  end
  from, to = to, scenery.environment(id)
  setting, rising = rising, spawn_planets()
  amount = 0
  show()
end)

events.on("tick", function(dt)
  if amount < 1 then
    amount = math.min(1, amount + dt / tuning.fade_seconds)
    show()
  end
end)

events.on("reload", settle)
