-- The ghost flies your best run on this seed. It is only a look, fetched from the record as it is needed, so a
-- run has the same hash with and without one.

local pod = require("pod")
local run = require("run")

local tuning = data.space_cowboy.ghost

local ghost = {}

-- A sample is three printable letters of 6 bits: two for x and one for z. Changing these spoils saved ghosts.
local LETTERS, FIRST_LETTER, X_PER_METRE, Z_PER_METRE, STEPS_PER_SAMPLE = 3, 48, 32, 1.5, 6

---@type Entity
local entity = nil
---@type string[]
local samples = {}

---@param seed integer
---@return string
local function key(seed)
  return string.format("ghost %d", seed)
end

---@param position vector
---@return string
local function encode(position)
  local x = math.clamp(math.round(position.x * X_PER_METRE) + 2048, 0, 4095)
  local z = math.clamp(math.round(position.z * Z_PER_METRE) + 32, 0, 63)
  return string.char(FIRST_LETTER + math.floor(x / 64), FIRST_LETTER + x % 64, FIRST_LETTER + z)
end

---@param path string
---@param index integer From 0.
---@return vector
local function decode(path, index)
  local high, low, z = string.byte(path, index * LETTERS + 1, (index + 1) * LETTERS)
  local x = (high - FIRST_LETTER) * 64 + low - FIRST_LETTER
  return vec((x - 2048) / X_PER_METRE, tuning.height, (z - FIRST_LETTER - 32) / Z_PER_METRE)
end

---@return string? path
local function saved_path()
  return settings.ghost and not settings.autopilot and store.get_record(key(game.seed())) or nil
end

--- Where the ghost is and how fast it moves, until its run ends.
---@return vector? position
---@return vector velocity
function ghost.locate()
  local path, index = saved_path(), math.floor(run.steps / STEPS_PER_SAMPLE)
  if not path or (index + 2) * LETTERS > #path then
    return nil, vector.zero
  end
  local from, to = decode(path, index), decode(path, index + 1)
  return vector.lerp(from, to, run.steps / STEPS_PER_SAMPLE - index), (to - from) * 60 / STEPS_PER_SAMPLE
end

--- How long the ghost lasts.
---@return number? seconds
function ghost.duration()
  local path = saved_path()
  return path and (#path / LETTERS - 1) * STEPS_PER_SAMPLE / 60
end

function ghost.spawn()
  entity = world.spawn({ tags = "ghost" })
  samples = { encode(pod.position) }
end

function ghost.step()
  if run.steps % STEPS_PER_SAMPLE == 0 and not run.assisted and run.result.time <= tuning.max_seconds then
    table.insert(samples, encode(pod.position))
  end
  local position, velocity = ghost.locate()
  entity:set_visible(position ~= nil and run.phase == "flying")
  if position then
    local look = table.clone(tuning.look)
    look.position, look.rotation = position, vec(0, 0, -velocity.x * tuning.bank_per_speed)
    -- It fades as it nears the pod, which it would otherwise veil.
    look.color = draw.alpha(look.color, math.min(1, vector.magnitude(position - pod.position) / tuning.fade_distance))
    entity:set_look(look)
  end
end

--- Keeps this run if it is the seed's best. The seeds flown longest ago make room.
---@param result RunResult
function ghost.save(result)
  if run.assisted then
    return
  end
  local kept, best = {}, nil
  for _, entry in ipairs(store.get_record("ghosts") or {}) do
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
  store.set_record("ghosts", kept)
end

return ghost
