-- The ghost flies a rival's replay, or else your best run on this seed. Your own is only a look, fetched from the
-- record as it is needed, so a run has the same hash with and without one.

local mode = require("mode")
local pod = require("pod")
local run = require("run")
local trail = require("trail")

local tuning = data.space_cowboy.ghost

local ghost = {}

-- Changing this spoils saved ghosts.
local STEPS_PER_SAMPLE = 6

---@type Entity
local entity = nil
---@type string[]
local samples = {}
local is_shown = true

---@param seed integer
---@return string
local function key(seed)
  return mode.key(string.format("ghost %d", seed))
end

---@return string? path
local function read_rival()
  local rival = game.rival()
  local sent = rival and rival.ghost
  return type(sent) == "table" and sent.mode == mode.id and trail.is_valid(sent.path) and sent.path or nil
end

local rival_path = read_rival()

---@return string? path
local function saved_path()
  if rival_path then
    return rival_path
  end
  local is_wanted = settings.ghost and not settings.autopilot and not mode.is_practice
  return is_wanted and store.get_record(key(game.seed())) or nil
end

--- Where the ghost is and how fast it moves, until its run ends.
---@return vector? position
---@return vector velocity
function ghost.locate()
  local path, index = saved_path(), math.floor(run.steps / STEPS_PER_SAMPLE)
  if not path or (index + 2) * trail.letters > #path then
    return nil, vector.zero
  end
  local from, to = trail.decode(path, index), trail.decode(path, index + 1)
  return vector.lerp(from, to, run.steps / STEPS_PER_SAMPLE - index), (to - from) * 60 / STEPS_PER_SAMPLE
end

--- What the HUD says about it.
---@param standing string? How the race stands, or nil once the pod has outlasted it.
---@return string
function ghost.caption(standing)
  if rival_path then
    return standing and locale.text("rival", { time = standing }) or locale.text("rival-outridden")
  end
  return standing and locale.text("ghost", { time = standing }) or locale.text("ghost-outridden")
end

--- How long the ghost lasts.
---@return number? seconds
function ghost.duration()
  local path = saved_path()
  return path and (#path / trail.letters - 1) * STEPS_PER_SAMPLE / 60
end

function ghost.spawn()
  entity = world.spawn({ tags = "ghost" })
  samples = { trail.encode(pod.position) }
end

function ghost.step()
  if run.steps % STEPS_PER_SAMPLE == 0 and run.result.time <= tuning.max_seconds then
    table.insert(samples, trail.encode(pod.position))
  end
  local position, velocity = ghost.locate()
  if is_shown ~= (position ~= nil and run.phase == "flying") then
    is_shown = not is_shown
    entity:set_visible(is_shown)
  end
  if position then
    local look = table.clone(tuning.look)
    look.position, look.rotation = position, vec(0, 0, -velocity.x * tuning.bank_per_speed)
    -- It fades as it nears the pod, which it would otherwise veil.
    look.color = draw.alpha(
      rival_path and tuning.rival_color or look.color,
      math.min(1, vector.magnitude(position - pod.position) / tuning.fade_distance)
    )
    entity:set_look(look)
  end
end

--- Puts this ride's path in its recording, for a friend to race.
function ghost.share()
  game.set_ghost({ mode = mode.id, path = table.concat(samples) })
end

--- Keeps this run if it is the seed's best. The seeds flown longest ago make room.
---@param result RunResult
function ghost.save(result)
  if not run.counts() then
    return
  end
  local kept, best = {}, nil
  for _, entry in ipairs(store.get_record(mode.key("ghosts")) or {}) do
    if entry.seed == game.seed() then
      best = best and best.score > entry.score and best or entry
    elseif #kept + 1 < tuning.seeds_kept then
      table.insert(kept, entry)
    else
      store.set_record(key(entry.seed), nil)
    end
  end
  if not best or result.score > best.score then
    best = { seed = game.seed(), score = result.score }
    store.set_record(key(game.seed()), table.concat(samples))
  end
  table.insert(kept, 1, best)
  store.set_record(mode.key("ghosts"), kept)
end

return ghost
