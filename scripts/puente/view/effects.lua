-- The sounds and the debris of a trial.

local depth = require("view.depth")
local earthquake = require("problems.earthquake")
local session = require("session")
local terrain = require("terrain")

local style = data.puente.view
local CHUFF = "assets/chuff.wav"
local CREAK_TICKS, SNAP_TICKS, SPLASH_TICKS = 50, 4, 12
local RUMBLE_TICKS, GUST_TICKS, PISTON_TICKS = 50, 156, 40

--- The tick at which each sound may next be played.
---@type table<string, integer>
local quiet_until = {}
--- Whatever has splashed already.
---@type table<Entity, true>
local sunk = {}

--- A replay that is finding its place is neither seen nor heard.
---@return boolean
local function is_racing()
  return world.speed() > style.fast_speed
end

---@return number
local function pitch()
  return math.clamp(math.sqrt(world.speed()), 0.5, 1.5)
end

---@param file string
---@param volume number
---@param rest integer Ticks before it may be played again.
local function play(file, volume, rest)
  if game.tick() >= (quiet_until[file] or 0) and not is_racing() then
    quiet_until[file] = game.tick() + rest
    sound.play(file, { volume = volume, pitch = pitch() * random.number(0.85, 1.15, "sounds") })
  end
end

---@param entity Entity
---@param level PuenteLevel
local function splash_if_wet(entity, level)
  local at = entity:position()
  if at.y < level.water and not sunk[entity] and entity:velocity().y < -2 then
    sunk[entity] = true
    if terrain.height(level, at.x) < level.water and not is_racing() then
      play("assets/splash.wav", 0.7, SPLASH_TICKS)
      local spray = table.clone(data.puente.particles.splash)
      spray.position = vec(at.x, level.water, depth.WATER + 0.2)
      particles.emit(spray)
    end
  end
end

events.on("puente.trial_began", function()
  sunk = {}
end)

events.on("puente.train_left", function()
  play("assets/whistle.wav", 0.5, 0)
end)

events.on("puente.phase_began", function(_, phase)
  if phase ~= "train" then
    play(phase == "boats" and "assets/horn.wav" or "assets/whistle.wav", 0.5, 0)
  end
end)

events.on("puente.joint_broke", function(_, _, position)
  play("assets/snap.wav", 0.9, SNAP_TICKS)
  for _, name in ipairs(is_racing() and {} or { "splinters", "dust" }) do
    local puff = table.clone(data.puente.particles[name])
    puff.position = vec(position.x, position.y, depth.MARKS)
    particles.emit(puff)
  end
end)

events.on("puente.stepped", function(trial)
  if trial.stress > style.creak_stress then
    play("assets/creak.wav", math.min(1, trial.stress) ^ 2, CREAK_TICKS)
  end
  for _, train in ipairs(trial.trains) do
    for _, car in ipairs(train.cars) do
      splash_if_wet(car, trial.level)
    end
  end
  if earthquake.strength(trial) > 0 then
    play("assets/rumble.wav", earthquake.strength(trial), RUMBLE_TICKS)
  end
  if trial.level.wind ~= 0 then
    play("assets/gust.wav", math.min(1, math.abs(trial.level.wind) / 80), GUST_TICKS)
  end
  if trial.phase > 0 and trial.time < trial.traffic_starts - 1 then
    play("assets/piston.wav", 0.4, PISTON_TICKS)
  end
  if trial.broken > 0 then
    for _, member in ipairs(trial.members) do
      splash_if_wet(member.bar, trial.level)
    end
  end
end)

events.on("puente.won", function()
  sound.play("assets/won.wav", { volume = 0.6 })
end)

events.on("puente.lost", function()
  sound.play("assets/lost.wav", { volume = 0.6 })
end)

events.on("start", function()
  sound.repeating("assets/river.wav", { volume = 0.25 })
end)

events.on("tick", function()
  local trial = session.shown
  local chuffing = trial and trial.running and trial.stalled_seconds < 1 and trial.train_drop < 1
  if trial and chuffing and world.speed() > 0 and not is_racing() then
    local volume = math.clamp((terrain.EAST - trial.train_x) / 50, 0, 0.5)
    sound.repeating(CHUFF, { volume = volume, pitch = pitch() })
  else
    sound.stop(CHUFF)
  end
end)
