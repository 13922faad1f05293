-- A beetle walks until it meets a wall, a slope or an edge, and then turns round.

local MOVER = { max_slope = 0.1, ignore = "hero" }
local GROUND = { layers = "default" }

events.on("step", function()
  for _, beetle in ipairs(world.tagged("beetle")) do
    local facing = beetle:scale().x
    local _, ground, wall = beetle:move_and_slide(vec(facing * data.bramble.tuning.beetle_speed, -2), MOVER)
    local has_floor_ahead = physics.raycast(beetle:position() + vec(facing * 0.5, 0), vec(0, -1), 0.5, GROUND)
    if wall or (ground and not has_floor_ahead) then
      beetle:set_scale(vec(-facing, 1, 1))
    end
  end
end)
