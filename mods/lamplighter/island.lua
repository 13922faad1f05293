-- Puts everything in its place, and darkens the sky.

local sky = data.lamplighter.sky

---@type {keeper: Entity, beacon: Entity, darken: fun(darkness: number)}
local island = {}

local darkness, wanted_darkness = 0, 0

local function paint_sky()
  local function color(name)
    return draw.mix(sky.dusk[name], sky.night[name], darkness)
  end
  scene.set({
    sky = { zenith = color("zenith"), middle = color("middle"), horizon = color("horizon"), stars = darkness },
    fog = { color = color("horizon"), near = 25, far = 120 },
    ambient = color("ambient"),
    sun = { direction = sky.sun_direction, color = color("sun") },
    shadows = { distance = 45 },
  })
end

--- Fades toward a time between dusk (0) and night (1).
function island.darken(amount)
  wanted_darkness = amount
end

events.on("start", function()
  for kind, places in pairs(data.lamplighter.places) do
    for _, place in ipairs(places) do
      world.spawn(data.lamplighter.things[kind], { position = place, tags = kind })
    end
  end
  island.keeper = world.tagged("keeper")[1]
  island.beacon = world.tagged("beacon")[1]
  paint_sky()
  sound.repeating("assets/music.ogg", { volume = 0.3, music = true, fade = 2 })
  sound.repeating("assets/waves.ogg", { volume = 0.25, fade = 2 })
  sound.play("assets/fire.ogg", { repeats = true, position = world.tagged("fire")[1], range = 22 })
end)

events.on("step", function()
  darkness = math.lerp(darkness, wanted_darkness, 1 / (60 * sky.fade_seconds))
  paint_sky()
end)

return island
