-- The theme, an engine that rises with speed, and the sounds of gates, close shaves and crashes.

local mode = require("mode")
local pod = require("pod")
local run = require("run")

local tuning = data.space_cowboy.audio

local audio = {}

local ENGINE, THEME = "assets/sounds/engine.wav", "assets/sounds/theme.ogg"

local TICKS_PER_UPDATE = 3

local engine_style, music_style = {}, { music = true }

---@return number
function audio.music_volume()
  local volume = run.is_racing() and tuning.music.volume or tuning.music.menu_volume
  return settings.music and volume or 0
end

local function update_engine()
  local engine, racing = tuning.engine, run.is_racing()
  local speed = racing and run.speed() or 0
  engine_style.volume = (run.paused or run.phase == "crashed") and 0 or engine.volume
  engine_style.pitch = math.clamp(engine.pitch + speed * engine.pitch_per_speed, 0, engine.max_pitch)
  engine_style.pan = pod.position.x / data.space_cowboy.track.half_width * engine.pan
  sound.repeating(ENGINE, engine_style)
end

function audio.update()
  if game.tick() % TICKS_PER_UPDATE ~= 1 then
    return
  end
  update_engine()
  -- Frontier has music of its own.
  if not mode.is_frontier and music_style.volume ~= audio.music_volume() then
    music_style.volume = audio.music_volume()
    sound.repeating(THEME, music_style)
  end
end

events.on("space_cowboy.section", function(crossed)
  local scale = tuning.gate.semitones
  sound.play(
    "assets/sounds/gate.wav",
    { volume = tuning.gate.volume, pitch = 2 ^ (scale[(crossed - 1) % #scale + 1] / 12) }
  )
end)

events.on("space_cowboy.close_shave", function(_, side)
  sound.play("assets/sounds/whoosh.wav", { volume = tuning.close_shave.volume, pan = side * tuning.close_shave.pan })
end)

events.on("space_cowboy.crashed", function()
  sound.play("assets/sounds/crash.wav", tuning.crash)
end)

return audio
