-- Set pieces that are made of walls.

local set_pieces = require("set_pieces")

--- A wall with a way through on the lane.
---@param stage Stage
---@param along number
local function doorway(stage, along)
  stage:wall_across(along, { { x = stage:lane(along), half_width = stage.gap } })
  stage:arrow(along)
end

set_pieces.define("switchback", function(stage, piece)
  for _, along in ipairs(stage:rows(piece.walls)) do
    doorway(stage, along)
    stage:pickup("nugget", stage:lane(along), along)
  end
end)

-- One wall, with a wide way through and a narrow one that pays.
set_pieces.define("needles_eye", function(stage, piece)
  local along = stage.start
  local eye = stage:lane(along) + stage.side * (stage.gap + piece.apart)
  stage:wall_across(along, {
    { x = stage:lane(along), half_width = stage.gap },
    { x = eye, half_width = piece.eye_half_width },
  })
  stage:arrow(along)
  stage:gold(eye, along - 0.4 * stage.speed, along, 4)
  stage:pickup("star", eye, along + 2)
end)

-- The lane's side is plain. The other is a corridor of posts and gold.
set_pieces.define("fork", function(stage, piece)
  local divider = stage:lane(stage.start) + stage.side * (stage.gap + 1)
  local rich = divider + stage.side * piece.half_width
  local outer = rich + stage.side * piece.half_width
  stage:wall(divider, stage.start, divider, stage.finish)
  stage:wall(outer, stage.start, outer, stage.finish)
  stage:arrow(stage.start)
  for row, along in ipairs(stage:rows(piece.posts)) do
    local flank = row % 2 == 0 and 1 or -1
    stage:put("post", rich + flank * piece.post_offset, along)
    stage:gold(rich - flank * 0.5, along - 0.16 * stage.speed, along, 2)
    stage:put(stage:any_kind(), stage:lane(along) - stage.side * (stage.gap + random.number(4, 12)), along)
  end
  stage:pickup("star", rich, stage.finish + 4)
end)

set_pieces.define("tunnel", function(stage, piece)
  local x, gap = stage:lane(stage.start), stage.gap
  doorway(stage, stage.start)
  for side = -1, 1, 2 do
    stage:wall(x + side * (gap + 1), stage.start + 1, x + side * (gap + 1), stage.finish)
  end
  for _, along in ipairs(stage:every(piece.rib_metres)) do
    stage:prop("rib", x, along, { scale = vec(gap, 1, 1) })
  end
  stage:prop("roof", x, stage.start, { scale = vec(gap, 1, stage.finish - stage.start) })
  stage:gold(x + stage.side * (gap - 2.4), stage.start + 0.4 * stage.speed, stage.finish, piece.nuggets)
end)

-- Two walls close in like a funnel.
set_pieces.define("narrows", function(stage)
  local x = stage:lane(stage.finish)
  for side = -1, 1, 2 do
    stage:wall(side * (stage.edge + 1), stage.start, x + side * (stage.gap + 1), stage.finish)
  end
  stage:arrow(stage.finish)
  stage:pickup("fuel", x, stage.finish)
end)

-- Two doors slide in from the sides, and stop just short of the lane.
set_pieces.define("closing_doors", function(stage, piece)
  for _, along in ipairs(stage:rows(piece.doors)) do
    for side = -1, 1, 2 do
      local x = stage:lane(along) + side * stage.gap
      local door = stage:moving(x, along, function(eta)
        return vec(side * math.clamp(eta, 0, piece.seconds) * piece.speed, 0, 0)
      end)
      local options = { yaw = side < 0 and math.pi or 0, scale = vec(1.4, 1, 1), anywhere = true }
      door:put("door", x, along, options)
    end
    stage:prop("gantry", 0, along, { scale = vec(1, 0.45, 1) })
    stage:arrow(along)
  end
end)
