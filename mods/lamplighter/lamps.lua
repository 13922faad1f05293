-- Each lamp that is lit brings the night on, and the last one wakes the lighthouse.

local island = require("island")
local keeper = require("keeper")

local things = data.lamplighter.things

local SPARKS = { count = 50, spread = 2.5, drag = 2, size = 0.12, color = "#ffd080", additive = true }

local lamps = { seconds = 0, is_over = false }

---@return Entity?
function lamps.in_reach()
  return (world.nearest("unlit", island.keeper:position(), { radius = data.lamplighter.tuning.reach }))
end

---@return integer lit
---@return integer all
function lamps.count()
  return world.count("lamp") - world.count("unlit"), world.count("lamp")
end

local function wake_lighthouse()
  world.spawn(things.beams, { parent = island.beacon })
  sound.play("assets/beacon.wav")
  keeper.cheer_seconds = math.huge
  game.set_result({ seconds = lamps.seconds })
  game.set_outcome("won")
  if lamps.seconds < (store.get_record("seconds") or math.huge) then
    store.set_record("seconds", lamps.seconds)
  end
  timer.after(3, function()
    lamps.is_over = true
  end)
end

---@param lamp Entity
local function light(lamp)
  lamp:remove_tag("unlit")
  local flame = world.spawn(things.flame, { parent = lamp, tags = "flame" })
  SPARKS.position = flame:to_world()
  particles.emit(SPARKS)
  sound.play("assets/lit.wav", { position = flame, range = 60 })
  sound.play("assets/fire.ogg", { repeats = true, position = flame, range = 14, volume = 0.5, pitch = 1.5, fade = 1 })
  input.rumble({ strength = 0.3, seconds = 0.15 })
  keeper.cheer_seconds = 0.9
  local lit, all = lamps.count()
  island.darken(lit / all)
  if lit == all then
    wake_lighthouse()
  end
end

events.on("start", function()
  for _, lamp in ipairs(world.tagged("lamp")) do
    lamp:add_tag("unlit")
  end
end)

events.on("step", function()
  if game.outcome() == "running" then
    lamps.seconds = lamps.seconds + 1 / 60
  end
  local lamp = input.pressed("light") and lamps.in_reach()
  if lamp then
    light(lamp)
  end
end)

return lamps
