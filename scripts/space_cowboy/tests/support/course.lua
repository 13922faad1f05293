-- Ways to arrange the track for a spec.

local run = require("run")
local track = require("track")

local course = {}

--- No obstacles, now or later.
function course.clear()
  rules.wrap("space_cowboy.obstacle_kind", function()
    return nil
  end)
  world.destroy_all("obstacle")
end

--- A slab, `thickness` deep, whose near face is at a distance along the track.
function course.block(distance, x, width, thickness)
  for _, section in ipairs(track.sections) do
    if distance < section.finish then
      return world.spawn({
        parent = section.entity,
        tags = "obstacle",
        position = vec(x, 3, section.start - distance - thickness / 2),
        collider = { size = { width, 5, thickness }, layer = "obstacle" },
      })
    end
  end
  error("the track does not reach that far yet")
end

function course.crashed()
  return run.phase == "crashed"
end

--- Flies into a wall this far ahead.
function course.crash(metres)
  course.clear()
  course.block(track.travelled + metres, 0, 60, 1)
  spec.tick_until(course.crashed, 1200)
end

function course.obstacles_of(section)
  local found = {}
  for _, child in ipairs(section.entity:children()) do
    found[#found + 1] = child:has_tag("obstacle") and child or nil
  end
  return found
end

function course.kind_of(obstacle)
  for id, kind in pairs(data.space_cowboy.obstacles.kinds) do
    if obstacle:has_tag(id) then
      return kind, id
    end
  end
end

--- What a section holds, to compare with another.
function course.layout(section)
  local layout = {}
  for index, obstacle in ipairs(course.obstacles_of(section)) do
    layout[index] = { obstacle:position(), obstacle:rotation(), obstacle:scale() }
  end
  return layout
end

return course
