-- Set pieces that cross the track from side to side.

local jumps = require("frontier.jumps")
local set_pieces = require("set_pieces")

local CAR_LENGTH = 11.5

--- A train whose middle car is on the lane when the pod arrives.
---@param stage Stage
---@param along number
---@param piece table
---@param has_gap boolean Whether the middle is a flatcar, which the pod hovers over.
local function train(stage, along, piece, has_gap)
  local x, heading = stage:lane(along), random.choice({ -1, 1 })
  local cars = stage:moving(x, along, function(eta)
    return vec(-heading * piece.speed * eta, 0, 0)
  end)
  local half_gap = stage.gap + piece.speed * 4 / stage.speed
  local options = { yaw = heading < 0 and math.pi or 0, anywhere = true }
  if has_gap then
    cars:prop("flatcar", x, along, { scale = vec(2 * half_gap / CAR_LENGTH, 1, 1) })
  else
    half_gap = 0
  end
  for car = 1, piece.cars do
    local offset = half_gap + (car - 0.5) * CAR_LENGTH
    cars:put(car == piece.cars and "locomotive" or "boxcar", x + heading * offset, along, options)
    cars:put("boxcar", x - heading * offset, along, options)
  end
  stage:prop("rails", 0, along)
end

set_pieces.define("train", function(stage, piece)
  train(stage, stage.start, piece, true)
  stage:arrow(stage.start)
  stage:pickup("fuel", stage:lane(stage.start), stage.start)
end)

set_pieces.define("train_jump", function(stage, piece)
  local x = stage:lane(stage.start)
  local flight = stage:ramp(x, stage.start, stage.gap, piece.seconds)
  stage:arrow(stage.start)
  train(stage, stage.start + flight / 2, piece, false)
  stage:pickup("star", x, stage.start + flight / 2, jumps.height(0.5))
end)

-- Files of bison gallop across. Each has a break that meets the lane.
set_pieces.define("stampede", function(stage, piece)
  local heading = random.choice({ -1, 1 })
  local options = { yaw = heading < 0 and math.pi or 0 }
  for file, along in ipairs(stage:rows(piece.files)) do
    local herd = stage:moving(0, along, function(eta)
      return vec(-heading * piece.speed * eta, 0.6 * math.abs(math.sin(9 * eta + file)), 0)
    end, { drift = piece.speed })
    for x = -stage.edge, stage.edge + piece.lead_metres, piece.spacing do
      herd:put("bison", heading * x + random.number(-2, 2), along + random.number(-4, 4), options)
    end
  end
  stage:arrow(stage.start)
end)

-- It weaves in and out of the ground, and its highest hoop is over the lane.
set_pieces.define("sandworm", function(stage, piece)
  local along, heading = stage.start, random.choice({ -1, 1 })
  local middle, wave = stage:lane(along), 2 * math.pi / (piece.wavelength_per_gap * stage.gap)
  for segment = 1, piece.segments do
    local home = (segment - piece.segments / 2) * piece.spacing
    local body = stage:moving(middle, along, function(eta)
      local x = heading * (home - piece.speed * eta)
      local slope = -piece.swing * wave * math.sin(wave * x)
      return vec(x, piece.height + piece.swing * math.cos(wave * x), 0), vec(0, 0, math.atan(slope))
    end)
    local kind = segment == piece.segments and "worm_head" or "worm_segment"
    body:put(kind, middle, along, { yaw = heading < 0 and math.pi or 0, anywhere = true })
  end
  stage:arrow(along - 0.3 * stage.speed)
  stage:gold(middle, along - 0.2 * stage.speed, along + 0.2 * stage.speed, 4)
end)
