-- Set pieces of things that wander, roll or drive along the track.

local set_pieces = require("set_pieces")

--- A random place on either side of the lane, or nil if the one tried is no good.
---@param stage Stage
---@param id string
---@param along number
---@param piece table
---@param drift number
---@return number? x
local function place_for(stage, id, along, piece, drift)
  local x = stage:lane(along) + random.choice({ -1, 1 }) * (stage.gap + random.number(3, piece.reach))
  return math.abs(x) < stage.edge - 2 and stage:fits(id, x, along, 1, drift) and x or nil
end

-- Each sways out toward the lane and back, and is furthest from it as the pod arrives.
set_pieces.define("twisters", function(stage, piece)
  for _, along in ipairs(stage:rows(piece.count)) do
    local x = place_for(stage, "twister", along, piece, 0)
    if x then
      local inward = math.sign(stage:lane(along) - x)
      local twister = stage:moving(x, along, function(eta)
        return vec(inward * piece.sway * (1 - math.cos(piece.rate * eta)) / 2, 0, 0), vec(0, piece.spin * eta, 0)
      end)
      twister:put("twister", x, along)
    end
  end
end)

-- Boulders bound toward the pod.
set_pieces.define("rolling_stones", function(stage, piece)
  for row, along in ipairs(stage:rows(piece.count)) do
    local x = place_for(stage, "roller", along, piece, 0)
    if x then
      local stone = stage:moving(x, along, function(eta)
        local bounce = piece.bounce * math.abs(math.sin(eta * (3 + row % 3)))
        return vec(0, bounce, -piece.speed * eta), vec(-eta * piece.speed / piece.radius, 0, 0)
      end, { y = piece.radius })
      stone:put("roller", x, along, { y = piece.radius })
    end
  end
end)

-- Wagons drive the same way as the pod, which has to overtake them.
set_pieces.define("wagon_train", function(stage, piece)
  local speed = stage.speed * piece.share_of_speed
  for row, along in ipairs(stage:rows(piece.rows)) do
    local wagons = stage:moving(0, along, function(eta)
      return vec(0, 0.15 * math.sin(14 * eta + row), speed * math.min(eta, piece.seconds))
    end)
    for side = -1, 1, 2 do
      local x = stage:lane(along) + side * (stage.gap + 4.2 + row % 2 * piece.spacing / 2)
      for place = x, side * (stage.edge - 2), side * piece.spacing do
        wagons:put("wagon", place, along, { scale = 1.2 })
      end
    end
    stage:pickup("nugget", stage:lane(along) + stage.side * stage.gap, along)
  end
  stage:arrow(stage.start)
end)
