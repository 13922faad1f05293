-- Pickups float on the open lane. Each is a shield, and a shield takes one hit for you.

local hud = require("lib.hud")
local lane = require("space_cowboy.lane")
local pod = require("space_cowboy.pod")

local tuning = data.shields.shields

local shields = 0

---@param count integer
local function set_shields(count)
  shields = math.min(count, settings.capacity)
  world.destroy_all("bubble")
  if shields > 0 then
    world.spawn(tuning.bubble, { parent = pod.entity })
  end
end

events.on("space_cowboy.section_built", function(section)
  if (section.index - 1) % tuning.sections_per_pickup == 0 then
    local along = section.length / 2
    local position = vec(lane.at(section, along), tuning.pickup_height, -along)
    world.spawn(tuning.pickup, { parent = section.entity, position = position })
  end
end)

-- A pickup is on the obstacle layer, so the game asks about it too, and removes whatever is not fatal.
rules.wrap("space_cowboy.is_fatal", function(inner, touched)
  if touched:has_tag("pickup") then
    set_shields(shields + 1)
    sound.play("assets/pickup.wav", { volume = 0.6 })
    return false
  end
  local fatal = inner(touched)
  if not fatal or shields == 0 then
    return fatal
  end
  set_shields(shields - 1)
  local shards = table.clone(tuning.shards)
  shards.position = pod.position
  particles.emit(shards)
  sound.play("space_cowboy:assets/sounds/crash.wav", { volume = 0.5, pitch = 1.8 })
  return false
end)

events.on("draw", function()
  if shields > 0 then
    local x, y = hud.slot("bottom_left", 190, 60)
    draw.rect(x, y, math.max(190, 34 * (settings.capacity + 1)), 60, "#1d123090", { radius = 10 })
    draw.text(locale.text("shields", { count = shields }), x + 20, y + 3, { size = 18, color = "#a0d4ff" })
    for slot = 1, settings.capacity do
      draw.circle(x + 34 * slot, y + 42, 13, "#58a8ff", { outline = slot > shields and 3 or nil })
    end
  end
end)
