-- The order of the regions, and the set piece of each section. It follows from the seed alone.

local mode = require("mode")

local all_pieces = data.space_cowboy.set_pieces
local all_regions = data.space_cowboy.frontier_regions
local tuning = data.space_cowboy.frontier.route

local route = {}

---@class Leg One stay in a region.
---@field region string
---@field last integer The index of its last section.
---@field pieces table<integer, string> By the section's index.

---@type Leg[] From the one that the pod is in.
local legs = {}
---@type table<string, boolean> The regions that this round has been through.
local visited = {}
---@type table<string, integer> The index of the last section that had each set piece.
local last_used = {}

--- One key of a table, by weight. The keys are sorted, so that the choice does not depend on a table's order.
---@param entries table<string, table>
---@param weigh fun(id: string, entry: table): number
---@return string?
local function choose(entries, weigh)
  local ids, total = {}, 0
  for id, entry in pairs(entries) do
    if weigh(id, entry) > 0 then
      table.insert(ids, id)
    end
  end
  table.sort(ids)
  for _, id in ipairs(ids) do
    total = total + weigh(id, entries[id])
  end
  local roll = random.number(0, 1, "route") * total
  for _, id in ipairs(ids) do
    roll = roll - weigh(id, entries[id])
    if roll < 0 then
      return id
    end
  end
  return ids[#ids]
end

--- Every region comes once before any comes again.
---@param previous string?
---@return string
local function next_region(previous)
  local id = choose(all_regions, function(other, region)
    local may_come = previous ~= nil or region.opens
    return may_come and not visited[other] and 1 or 0
  end)
  if not id then
    visited = {}
    id = choose(all_regions, function(other)
      return other ~= previous and 1 or 0
    end) or previous or error("data/frontier_regions.json: expected at least one region", 0)
  end
  visited[id] = true
  return id
end

---@param index integer
---@param region string
---@return string?
local function next_piece(index, region)
  local weights = all_regions[region].set_piece_weights or {}
  local chosen = choose(all_pieces, function(id, piece)
    local is_recent = last_used[id] and index - last_used[id] < tuning.sections_between_repeats
    local is_due = index >= (piece.first_section or 1) and not is_recent
    return is_due and (weights[id] or piece.weight) or 0
  end)
  if chosen then
    last_used[chosen] = index
  end
  return chosen
end

local function add_leg()
  local previous = legs[#legs]
  local first = previous and previous.last + 1 or 1
  local leg = {
    region = mode.region or next_region(previous and previous.region),
    last = first - 1 + math.max(1, previous and tuning.sections_per_region or tuning.sections_in_first_region),
    pieces = {},
  }
  -- A region's first section has no set piece, which leaves time to look around.
  for index = first + 1, leg.last do
    leg.pieces[index] = mode.set_piece or next_piece(index, leg.region)
  end
  table.insert(legs, leg)
end

---@param index integer A section's.
---@return Leg
function route.leg(index)
  while not legs[1] or legs[#legs].last < index do
    add_leg()
  end
  local place = 1
  while legs[place].last < index do
    place = place + 1
  end
  return legs[place]
end

events.on("space_cowboy.section", function(crossed)
  if legs[2] and legs[1].last < crossed then
    table.remove(legs, 1)
  end
end)

return route
