-- Set pieces of things that stand in the open.

local regions = require("regions")
local set_pieces = require("set_pieces")

-- Rows of posts reach in from one side and then the other. The gold is tight against the last post.
set_pieces.define("slalom", function(stage, piece)
  local rows = stage:rows(piece.rows)
  for row, along in ipairs(rows) do
    local x = stage:lane(along)
    local inward = stage:lane(rows[row + 1] or rows[row - 1]) < x and -1 or 1
    local first = x + inward * (stage.gap + 1.2)
    for post = first, inward * stage.edge, inward * piece.spacing do
      stage:put("post", post, along)
    end
    stage:arrow(along)
    stage:gold(first - inward * 3.4, along - 0.12 * stage.speed, along + 0.12 * stage.speed, 3)
  end
end)

-- A wood of things that a boost can smash through, with the fuel for it in front.
set_pieces.define("thicket", function(stage, piece)
  local kind = regions.get(stage.section.region).brush or "cactus"
  local before = stage.start - 0.35 * stage.speed
  stage:pickup("fuel", stage:lane(before), before)
  stage:arrow(stage.start)
  for _, along in ipairs(stage:rows(piece.rows)) do
    for x = -stage.edge, stage.edge - piece.spacing, piece.spacing do
      local options = { yaw = random.number(-0.6, 0.6), scale = random.number(0.9, 1.2) }
      stage:put(kind, x + random.number(0, piece.spacing), along + random.number(-6, 6), options)
    end
    stage:pickup("nugget", stage:lane(along) + stage.side * (stage.gap + 3), along + 0.1 * stage.speed)
  end
end)

-- Two lines of posts, so close that every one is a shave.
set_pieces.define("alley", function(stage, piece)
  local x = stage:lane(stage.start) + stage.side * (stage.gap + piece.half_width + 2)
  for _, along in ipairs(stage:rows(piece.rows)) do
    stage:put("post", x - piece.half_width, along)
    stage:put("post", x + piece.half_width, along)
    stage:pickup("nugget", x, along)
    stage:put(stage:any_kind(), stage:lane(along) - stage.side * (stage.gap + random.number(3.5, 14)), along)
  end
  stage:pickup("star", x, stage.finish + 6)
end)

-- A seam of gold winds through the scatter.
set_pieces.define("gold_rush", function(stage, piece)
  for _, along in ipairs(stage:rows(piece.nuggets)) do
    stage:pickup("nugget", stage:lane(along), along)
  end
end)

set_pieces.define("bridge", function(stage, piece)
  local x, length = stage:lane(stage.start), stage.finish - stage.start
  stage:pit(-stage.edge, x - stage.gap, stage.start, stage.finish)
  stage:pit(x + stage.gap, stage.edge, stage.start, stage.finish)
  stage:prop("planks", x, stage.start + length / 2, { scale = vec(2 * stage.gap, 1, length) })
  stage:arrow(stage.start)
  stage:gold(x + stage.side * (stage.gap - 2.4), stage.start + length / 3, stage.finish, piece.nuggets)
end)
