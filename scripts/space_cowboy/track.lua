-- The endless track: sections scroll toward the pod, and each gate crossed adds a section and some speed.
-- A `distance` is in metres along the track from the start, and lies at z = track.travelled - distance.

local lane = require("lane")
local sections = require("sections")

local tuning = data.space_cowboy.track

local track = {
  --- Nearest first.
  ---@type Section[]
  sections = {},
  travelled = 0,
  crossed = 0,
  --- What the gates have added to `start_speed`.
  gained = 0,
  --- What a boost adds to the speed. The track is planned without it.
  surge = 0,
  --- No more sections are built while there are this many metres ahead.
  far_enough = math.huge,
  --- The speed that the sections were last given.
  scroll_speed = 0,
}

--- The speed that the gate at the end of a section adds. It is also asked ahead of time, to plan the track.
---@param _index integer
---@param _speed number
---@return number
local function speed_step(_index, _speed)
  return tuning.speed_step
end
local speed_step_rule = rules.define("speed_step", speed_step)

---@return number
function track.speed()
  return math.max(0, tuning.start_speed + track.gained)
end

---@param index integer
---@return Section
function track.section(index)
  return track.sections[index - track.sections[1].index + 1]
end

--- The middle of the open path.
---@param distance number
---@return number x
function track.lane_at(distance)
  for _, section in ipairs(track.sections) do
    if distance < section.finish then
      return lane.at(section, distance - section.start)
    end
  end
  return 0
end

--- Builds the sections ahead that are missing.
function track.fill()
  local speed = track.speed()
  for index = track.crossed + 1, track.crossed + 1 + tuning.sections_ahead do
    local last = track.sections[#track.sections]
    if not last or last.index < index then
      if index > track.crossed + 1 and last.finish - track.travelled >= track.far_enough then
        return
      end
      local section = sections.build(index, speed, last)
      section.entity:teleport(vec(0, 0, track.travelled - section.start))
      section.entity:set_velocity(vec(0, 0, track.scroll_speed))
      table.insert(track.sections, section)
      events.emit("space_cowboy.section_built", section)
    end
    speed = math.max(0, speed + speed_step_rule(index, speed))
  end
end

--- Bodies move in 32-bit floats, so each gate puts them back where the exact distances say.
local function align()
  for _, section in ipairs(track.sections) do
    section.entity:set_position(vec(0, 0, track.travelled - section.start))
  end
end

---@param speed number
local function scroll(speed)
  if speed ~= track.scroll_speed then
    track.scroll_speed = speed
    world.set_velocity_all("section", vec(0, 0, speed))
  end
end

function track.start()
  sections.choose_seed()
  track.fill()
end

function track.drive()
  scroll(track.speed() + track.surge)
end

function track.stop()
  scroll(0)
  align()
end

--- Gates go by distance and in order, so none is missed or crossed twice, whatever the speed.
---@param distance number How far the sections have just moved.
---@param pod_z number
function track.advance(distance, pod_z)
  track.travelled = track.travelled + distance
  while track.travelled - pod_z >= track.section(track.crossed + 1).finish do
    track.crossed = track.crossed + 1
    track.gained = track.gained + speed_step_rule(track.crossed, track.speed())
    align()
    track.fill()
    track.drive()
    events.emit("space_cowboy.section", track.crossed, track.speed())
  end
  while track.sections[1].index <= track.crossed and track.sections[1].finish < track.travelled - tuning.kept_behind do
    table.remove(track.sections, 1).entity:destroy()
  end
end

--- Shows an edit on all the track that the player has time to react to. Without one, it comes out the same.
function track.rebuild_ahead()
  local settled = track.travelled + data.space_cowboy.pod.fore_limit + track.speed() * tuning.settled_seconds
  while track.sections[#track.sections].start > settled do
    table.remove(track.sections).entity:destroy()
  end
  track.fill()
end

return track
