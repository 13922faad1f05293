-- A region is a run of sections with a sky, a canyon and obstacles of its own. Outside any, the usual data applies.

local regions = {}

local NONE = {}

---@class RegionScript
---@field dress? fun(section: Section) Adds to each of its sections.
---@field enter? fun()
---@field tick? fun(seconds: number) Runs while the pod flies in it, with the time since it entered.
---@field leave? fun() Also runs when the pod crashes.

---@type table<string, RegionScript>
local scripts = {}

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
  return id and (data.space_cowboy.regions[id] or data.space_cowboy.frontier_regions[id]) or NONE
end

--- Gives a region what data cannot say. Only Frontier runs it.
---@param id string
---@param script RegionScript
function regions.define(id, script)
  scripts[id] = script
end

---@param id string?
---@return RegionScript
function regions.script(id)
  return scripts[id] or NONE
end

return regions
