-- A Frontier section lasts a few seconds at any speed. Its lane bends to suit its set piece, and the scatter fills
-- the rest, as thickly for each metre however long the section grows.

local Stage = require("frontier.stage")
local lane = require("lane")
local route = require("frontier.route")
local set_pieces = require("set_pieces")

local all_pieces = data.space_cowboy.set_pieces
local classic = data.space_cowboy.track
local tuning = data.space_cowboy.frontier.layout

local BENDS = 4

--- The part of a section that its set piece keeps free of scatter, as shares of its length.
---@param section SectionPlan
---@return number from
---@return number to
local function clearing(section)
  local piece = all_pieces[section.set_piece]
  if not piece or piece.scatter then
    return 1, 1
  end
  return math.max(0, piece.from - tuning.lead_in), math.min(1, piece.to + tuning.lead_out)
end

-- A region that a mod made for Classic keeps its place.
rules.wrap("space_cowboy.region", function(inner, index)
  return inner(index) or route.leg(index).region
end)

rules.wrap("space_cowboy.next_section", function(inner, index, speed)
  local plan = inner(index, speed)
  plan.length = math.max(plan.length, math.min(speed * tuning.section_seconds, tuning.longest_section))
  plan.clearance = plan.clearance * tuning.clearance
  plan.tiles = math.clamp(math.round(plan.length / data.space_cowboy.scenery.canyon_length), 1, tuning.most_tiles)
  local id = route.leg(index).pieces[index]
  plan.set_piece = all_pieces[id] and id or nil
  local from, to = clearing(plan)
  local scattered = math.min(plan.length, tuning.longest_section) * (1 - (to - from))
  plan.obstacles = math.round(plan.obstacles * tuning.density * scattered / classic.section_length)
  return plan
end)

rules.wrap("space_cowboy.place_obstacle", function(inner, section, radius)
  local x, along = inner(section, radius)
  local from, to = clearing(section)
  -- The place is squeezed into what lies before and after the clearing.
  along = along * (1 - (to - from))
  if along >= from * section.length then
    along = along + (to - from) * section.length
  end
  ---@diagnostic disable-next-line: redundant-return-value
  return x, along
end)

---@param section Section
---@param bend integer
---@return "free"|"straight"|"weave"
local function shape_of(section, bend)
  local piece = all_pieces[section.set_piece]
  if section.start + section.length * (bend - 1) / BENDS < 0 then
    return "straight"
  elseif piece and bend / BENDS > piece.from and (bend - 1) / BENDS < piece.to then
    return piece.lane or "free"
  end
  return "free"
end

rules.wrap("space_cowboy.plan_lane", function(_, section, x)
  local limit = math.max(0, classic.half_width - classic.lane.edge_margin)
  local widest = lane.widest_swerve(section.length / math.max(section.speed, 1) / BENDS)
  local points, heading = { x }, 1
  for bend = 1, BENDS do
    local shape, swerve = shape_of(section, bend), 0
    if shape == "weave" then
      swerve = -heading * math.min(widest * tuning.weave, limit)
    elseif shape == "free" then
      swerve = random.choice({ -1, 1 }) * math.min(widest, limit) * random.number(classic.lane.min_swerve, 1)
    end
    if math.abs(x + swerve) > limit then
      swerve = -swerve
    end
    heading = swerve < 0 and -1 or 1
    x = math.clamp(x + swerve, -limit, limit)
    points[bend + 1] = x
  end
  return points
end)

events.on("start", set_pieces.check)

events.on("space_cowboy.section_built", function(section)
  local piece = all_pieces[section.set_piece]
  if piece then
    set_pieces.builder(section.set_piece)(Stage.new(section, piece), piece)
  end
end)
