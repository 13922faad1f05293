-- What the chosen pod, its attachment and the region change. A perk is a factor, and 1 unless one of them names it.

local animation = require("animation")
local career = require("frontier.career")
local outfit = require("frontier.outfit")
local pod = require("pod")
local regions = require("regions")

local perks = {}

---@type table<string, number>
local factors = {}
---@type string?
local region = nil

---@param name string
---@return number
function perks.factor(name)
  return factors[name] or 1
end

--- Whether something gives a perk that is no matter of degree.
---@param name string
---@return boolean
function perks.has(name)
  return factors[name] ~= nil
end

local function gather()
  factors = {}
  for _, source in ipairs({ career.chosen("pods"), career.chosen("attachments"), regions.get(region) }) do
    for name, factor in pairs(source.perks or {}) do
      factors[name] = perks.factor(name) * factor
    end
  end
  for name in pairs(pod.handling) do
    pod.handling[name] = perks.factor(name)
  end
end

rules.wrap("space_cowboy.parts", function(inner)
  return outfit.parts(inner())
end)

events.on("space_cowboy.region_entered", function(id)
  region = id
  gather()
end)
events.on("space_cowboy.started", function()
  -- The player may have been to the garage since the pod was built.
  gather()
  animation.build()
end)
events.on("reload", gather)

return perks
