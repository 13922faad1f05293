-- One section: a stretch of canyon with an open lane, obstacles around that, and a gate at its end.

local lane = require("lane")
local obstacles = require("obstacles")
local pickups = require("pickups")
local regions = require("regions")
local scenery = require("scenery")

local tuning = data.space_cowboy.track

---@class SectionPlan
---@field length number
---@field obstacles integer How many to try to place.
---@field clearance number The room on each side of a pod that follows the lane.
---@field tiles integer? How many canyon models lie end to end along it; one by default.
---@field set_piece string? In Frontier: a key of `data/set_pieces.json`.

---@class Section: SectionPlan
---@field index integer From 1.
---@field speed number The speed at which it will be flown.
---@field region string? The id of its region.
---@field opens_region boolean Whether the section before it is in another.
---@field start number
---@field finish number Where its gate is.
---@field lane number[] The lane's x at even steps from start to finish.
---@field entity Entity Its origin is at the start, and a point `along` it is at z = -along.

local sections = {}

-- Every section is built here, clear of the others, so that rounding treats it the same in every run.
local WORKSHOP = vec(0, 1000, 0)

local track_seed = 0

---@param index integer
---@param speed number
---@return SectionPlan
local function next_section(index, speed)
  local easiest, hardest = tuning.difficulty.easiest, tuning.difficulty.hardest
  local progress = math.min(1, (index - 1) / math.max(1, tuning.difficulty.sections_to_hardest))
  return {
    -- Sections stretch at high speeds, or gates would come ever faster and the speed would run away.
    length = math.max(tuning.section_length, speed * tuning.min_section_seconds),
    obstacles = math.round(math.lerp(easiest.obstacles, hardest.obstacles, progress)),
    clearance = math.lerp(easiest.clearance, hardest.clearance, progress),
  }
end
local next_section_rule = rules.define("next_section", next_section)

function sections.choose_seed()
  track_seed = random.integer(0, 2 ^ 40, "track")
end

---@param index integer
---@param speed number
---@param previous Section?
---@return Section
function sections.build(index, speed, previous)
  -- The track has the package's main stream to itself, and each section starts it afresh.
  math.randomseed(track_seed + index)
  local section = next_section_rule(index, speed) --[[@as Section]]
  if section.length <= 0 then
    error("space_cowboy.next_section: length: expected metres above 0, got " .. section.length, 0)
  end
  section.index, section.speed = index, speed
  section.region = regions.at(index)
  section.opens_region = previous ~= nil and previous.region ~= section.region
  section.start = previous and previous.finish or -tuning.kept_behind
  section.finish = section.start + section.length
  section.lane = lane.plan(section, previous and previous.lane[#previous.lane] or 0)
  section.entity = world.spawn({ tags = "section", position = WORKSHOP, body = { kind = "kinematic" } })
  scenery.dress(section)
  obstacles.fill(section)
  pickups.fill(section)
  return section
end

return sections
