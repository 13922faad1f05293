-- A beam that destroys the first obstacle ahead. Its cells are a kind of pickup, which a patch adds to the game.

local hud = require("lib.hud")
local pod = require("space_cowboy.pod")
local run = require("space_cowboy.run")
local text = require("lib.text")

local tuning = data.blaster.blaster

local shots = tuning.shots

---@param length number
local function show_beam(length)
  local look = table.clone(tuning.beam)
  look.size, look.position = vec(tuning.beam_width, tuning.beam_width, length), vec(0, 0, -length / 2)
  world.spawn({ parent = pod.entity, tags = "beam", look = look, lifetime = tuning.beam_seconds })
end

local function fire()
  shots = shots - 1
  -- The whole range is swept at once, so the shot hits at any speed of the track.
  local muzzle = { shape = "ball", radius = tuning.radius, position = pod.position }
  local target, distance, point = physics.sweep(muzzle, vec(0, 0, -tuning.range), { tag = "obstacle" })
  show_beam(target and math.max(distance, 1) or tuning.range)
  sound.play("space_cowboy:assets/sounds/whoosh.wav", { pitch = 2.5 })
  if target then
    target:destroy()
    local burst = table.clone(tuning.burst)
    burst.position = point
    particles.emit(burst)
    sound.play("space_cowboy:assets/sounds/crash.wav", { volume = 0.4, pitch = 1.5 })
  end
end

events.on("tick", function()
  if input.pressed("fire") and shots > 0 and run.phase == "flying" and not run.paused then
    fire()
  end
end)

events.on("space_cowboy.picked_up", function(kind)
  if kind == "blaster_cell" then
    shots = math.min(shots + tuning.shots_per_cell, tuning.most_shots)
    sound.play("space_cowboy:assets/sounds/gate.wav", { volume = 0.5, pitch = 1.5 })
  end
end)

events.on("draw", function()
  if run.phase == "flying" and not run.paused then
    local x, y = hud.slot("bottom_left", 190, 36)
    draw.rect(x, y, 190, 36, "#1d123090", { radius = 10 })
    text.line(locale.text("shots", { count = shots }), x + 20, y + 7, 150, { size = 18, color = "#ffb060" })
  end
end)
