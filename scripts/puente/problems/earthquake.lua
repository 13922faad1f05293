-- An earthquake strikes as the train reaches the gap. The world is seen from the moving ground, so the shaking is a
-- change in gravity.

local earthquake = {}

local quake = data.puente.weather.earthquake

--- How hard the ground shakes now, from 0 to 1.
---@param trial Trial
---@return number
function earthquake.strength(trial)
  if trial.level.earthquake == 0 or not trial.reached_gap then
    return 0
  end
  local age = trial.time - trial.reached_gap
  return math.clamp(math.min(age, quake.seconds - age) / quake.rise_seconds, 0, 1)
end

--- The acceleration that the bridge feels, in g.
---@param trial Trial
---@return vector
function earthquake.shaking(trial)
  local peak = earthquake.strength(trial) * trial.level.earthquake
  if peak == 0 then
    return vector.zero
  end
  local turns = 2 * math.pi * (trial.time - trial.reached_gap)
  return vec(math.sin(turns * quake.sway_hertz), quake.heave * math.sin(turns * quake.heave_hertz)) * peak
end

return earthquake
