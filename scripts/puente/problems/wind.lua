-- Wind pushes each beam at right angles to it, so long and upright beams catch the most. It comes in gusts, which
-- veer up and down.

local wind = {}

local weather = data.puente.weather.wind

--- The wind's velocity in m/s.
---@param level PuenteLevel
---@param time number Seconds since the trial began.
---@return vector
function wind.at(level, time)
  local gust = math.sin(math.pi * time / weather.gust_seconds) ^ 2
  local speed = level.wind * math.lerp(weather.lull, 1, gust) * math.min(1, time / weather.rise_seconds)
  local tilt = math.rad(weather.veer_degrees) * math.sin(2 * math.pi * time / weather.veer_seconds)
  return vec(math.cos(tilt), math.sin(tilt)) * speed
end

---@param trial Trial
---@param seconds number The length of a step.
function wind.step(trial, seconds)
  if trial.level.wind == 0 then
    return
  end
  local velocity = wind.at(trial.level, trial.time)
  for _, member in ipairs(trial.members) do
    local first, second = member.ends[1], member.ends[2]
    local span = second:position() - first:position()
    local length = vector.magnitude(span)
    if not member.broken and length > 0 then
      local normal = vec(-span.y, span.x) / length
      local across = vector.dot(velocity, normal)
      local drag = member.material.slack and weather.cable_drag or weather.drag
      local impulse = normal * (drag * across * math.abs(across) * length * seconds / 2)
      first:apply_impulse(impulse)
      second:apply_impulse(impulse)
    end
  end
end

return wind
