-- Set pieces in which things come down or burst up. A red mark shows each place long before.

local set_pieces = require("set_pieces")

local SPIRE_HEIGHT, SPIRE_RADIUS = 20, 2.1

--- From 1 while the pod is far off, to 0 once it is `piece.done_seconds` away.
---@param eta number
---@param piece table
---@return number
local function still_to_go(eta, piece)
  return math.clamp((eta - piece.done_seconds) / piece.seconds, 0, 1)
end

-- Spires topple from one side and then the other, and their tips land just short of the lane.
set_pieces.define("falling_spires", function(stage, piece)
  local side = stage.side
  for _, along in ipairs(stage:rows(piece.spires)) do
    local lean = side
    local tip = stage:lane(along) + lean * (stage.gap + 0.6)
    local length = math.clamp(stage.edge - lean * tip, piece.shortest, piece.longest)
    local foot = tip + lean * length
    local spire = stage:moving(foot, along, function(eta)
      return vector.zero, vec(0, 0, lean * math.pi / 2 * (1 - still_to_go(eta, piece)) ^ 2)
    end, { y = SPIRE_RADIUS })
    spire:put("needle", foot, along, { y = SPIRE_RADIUS, scale = vec(1, length / SPIRE_HEIGHT, 1), anywhere = true })
    stage:prop("stump", foot, along)
    stage:prop("stripe", (tip + foot) / 2, along, { scale = vec(length, 1, 1) })
    stage:pickup("nugget", tip - lean * 2.6, along)
    side = -side
  end
end)

--- Strikes at random places off the lane. Each comes from `piece.from_offset`, which may be under the ground.
---@param stage Stage
---@param piece table
local function strikes(stage, piece)
  local start = vec(piece.from_offset[1], piece.from_offset[2], piece.from_offset[3])
  local function path(eta)
    return start * still_to_go(eta, piece)
  end
  for _, along in ipairs(stage:rows(piece.strikes)) do
    local x = stage:lane(along) + random.choice({ -1, 1 }) * (stage.gap + random.number(3, piece.reach))
    if math.abs(x) < stage.edge and stage:fits(piece.kind, x, along) then
      stage:moving(x, along, path):put(piece.kind, x, along, { y = piece.height, yaw = random.number(0, 6) })
      stage:prop("warning", x, along)
    end
  end
end

set_pieces.define("rockfall", strikes)
set_pieces.define("meteors", strikes)
set_pieces.define("geysers", strikes)
set_pieces.define("lightning", strikes)

-- Each ball is at the bottom of its swing, over its mark, as the pod goes by.
set_pieces.define("wrecking_balls", function(stage, piece)
  local drift = piece.swing * piece.rate * piece.height
  for row, along in ipairs(stage:rows(piece.gantries)) do
    local function path(eta)
      return vector.zero, vec(0, 0, (-1) ^ row * piece.swing * math.sin(piece.rate * eta))
    end
    stage:prop("gantry", 0, along)
    for x = -stage.edge + random.number(2, piece.spacing), stage.edge - 2, piece.spacing do
      if stage:fits("wrecking_ball", x, along, 1, drift) then
        stage:moving(x, along, path, { y = piece.height }):put("wrecking_ball", x, along, { y = piece.height })
        stage:prop("warning", x, along, { scale = vec(1, 0.25, 1) })
      end
    end
    stage:arrow(along)
  end
end)
