-- Set pieces with ramps. What there is to clear lies under the middle of the jump.

local jumps = require("frontier.jumps")
local set_pieces = require("set_pieces")

--- Nuggets along the arc of a jump.
---@param stage Stage
---@param x number
---@param foot number
---@param flight number
local function gold_in_the_air(stage, x, foot, flight)
  for _, share in ipairs({ 0.25, 0.35, 0.65, 0.75 }) do
    stage:pickup("nugget", x, foot + flight * share, jumps.height(share))
  end
end

-- A narrow ramp off the lane, with a star above a heap of obstacles.
set_pieces.define("daredevil", function(stage, piece)
  local x = stage:lane(stage.start) + stage.side * (stage.gap + piece.apart)
  local flight = stage:ramp(x, stage.start, piece.half_width, piece.seconds)
  stage:pit(x - 6, x + 6, stage.start + flight * 0.3, stage.start + flight * 0.7)
  gold_in_the_air(stage, x, stage.start, flight)
  stage:pickup("star", x, stage.start + flight / 2, jumps.height(0.5))
  for _, along in ipairs(stage:rows(piece.rows)) do
    stage:put(stage:any_kind(), stage:lane(along) - stage.side * (stage.gap + random.number(3.5, 16)), along)
  end
end)

set_pieces.define("long_jump", function(stage, piece)
  local x = stage:lane(stage.start)
  local flight = stage:ramp(x, stage.start, stage.gap, piece.seconds)
  stage:arrow(stage.start)
  stage:pit(-stage.edge, stage.edge, stage.start + flight * 0.22, stage.start + flight * 0.78)
  gold_in_the_air(stage, x, stage.start, flight)
end)

set_pieces.define("hurdles", function(stage, piece)
  for _, along in ipairs({ stage.start, stage.start + stage.section.length / 4 }) do
    local seconds = piece.share_of_section * stage.section.length / stage.speed
    local flight = stage:ramp(stage:lane(along), along, stage.gap, seconds)
    stage:arrow(along)
    stage:wall_across(along + flight / 2, {})
    stage:pickup("nugget", stage:lane(along + flight / 2), along + flight / 2, jumps.height(0.5))
  end
end)
