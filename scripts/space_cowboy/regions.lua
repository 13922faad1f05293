-- A region is a run of sections with a sky, a canyon and obstacles of its own. Outside any, the usual data applies.

local regions = {}

local NONE = {}

--- Where two overlap, the one that began later wins.
---@param index integer
---@return string?
local function region(index)
  local chosen, least = nil, math.huge
  for id, candidate in pairs(data.space_cowboy.regions) do
    local since = index - candidate.first_section
    since = since >= 0 and candidate.every and since % candidate.every or since
    if since >= 0 and since < candidate.sections and since < least then
      chosen, least = id, since
    end
  end
  return chosen
end
--- The id of the region that a section is in, or nil.
regions.at = rules.define("region", region)

--- What a region changes, which is nothing for nil.
---@param id string?
---@return table
function regions.get(id)
  return id and data.space_cowboy.regions[id] or NONE
end

return regions
