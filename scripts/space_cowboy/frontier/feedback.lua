-- Sound, sparks, the pad and the camera answer what the player does. A cue in data/cues.json says how.

local multiplier = require("frontier.multiplier")
local pod = require("pod")
local run = require("run")
local track = require("track")

local cues = data.space_cowboy.cues
local tuning = data.space_cowboy.frontier.camera

local jolt, lift = 0, 0
local nuggets_in_a_row, last_nugget = 0, 0

---@param id string A key of data/cues.json.
---@param options? {side: number?, semitones: number?}
local function play(id, options)
  local cue = cues[id]
  if not cue then
    return
  end
  local side, semitones = options and options.side or 0, options and options.semitones or 0
  if cue.sound then
    sound.play(cue.sound, { volume = cue.volume, pitch = (cue.pitch or 1) * 2 ^ (semitones / 12), pan = side * 0.7 })
  end
  if cue.sparks and not game.reduced_motion() then
    local sparks = table.clone(cue.sparks)
    sparks.position = pod.position + vec(side * 1.5, 0, -1)
    particles.emit(sparks)
  end
  if cue.rumble and input.uses_pad() and not game.reduced_motion() then
    input.rumble({ strength = cue.rumble })
  end
  jolt = math.max(jolt, cue.jolt or 0)
end

-- Nuggets in quick succession climb a scale.
local function play_nugget()
  local scale = cues.nugget.scale
  nuggets_in_a_row = run.result.time - last_nugget < cues.nugget.run_seconds and nuggets_in_a_row + 1 or 1
  last_nugget = run.result.time
  play("nugget", { semitones = scale[math.min(nuggets_in_a_row, #scale)] })
end

events.on("space_cowboy.feat", function(id)
  if id == "nugget" then
    play_nugget()
  else
    play(id, { semitones = id == "shave" and multiplier.value() or 0 })
  end
end)

events.on("space_cowboy.scraped", function(_, side)
  play("scrape", { side = side })
end)

events.on("space_cowboy.boost", function(is_on)
  world.destroy_all("boost_wake")
  if is_on then
    play("boost")
    if not game.reduced_motion() then
      world.spawn(data.space_cowboy.frontier.boost.wake, { parent = pod.entity, tags = "boost_wake" })
    end
  end
end)

events.on("space_cowboy.multiplier_raised", function(value)
  play("multiplier", { semitones = value })
end)

events.on("space_cowboy.set_piece_ahead", function(id)
  play(data.space_cowboy.set_pieces[id].cue or "alert")
end)

for event, cue in pairs({
  ["space_cowboy.section"] = "gate",
  ["space_cowboy.crashed"] = "crash",
  ["space_cowboy.jumped"] = "take_off",
  ["space_cowboy.bounty_collected"] = "bounty",
  ["space_cowboy.lesson_learnt"] = "lesson",
}) do
  events.on(event, function()
    play(cue)
  end)
end

-- The camera rises with a jump, keeps up with a thrust, widens with a boost and shakes at a jolt.
rules.wrap("space_cowboy.camera", function(inner, view, phase)
  local height = phase == "title" and 0 or math.max(0, pod.position.y - tuning.rest_height)
  lift = math.lerp(lift, height * tuning.follow_height, tuning.follow_rate)
  jolt = jolt * tuning.settling
  view.position = view.position + vec(0, lift, phase == "flying" and pod.position.z * tuning.follow_thrust or 0)
  view.target = view.target + vec(0, lift * tuning.aim_height, 0)
  if phase == "flying" and not game.reduced_motion() then
    local time = game.time() * tuning.hertz
    view.position = view.position + vec(math.noise(time, 3.5), math.noise(time, 9.5), 0) * jolt
    view.fov = view.fov + math.min(track.surge * tuning.fov_per_surge, tuning.most_fov)
  end
  return inner(view, phase)
end)
