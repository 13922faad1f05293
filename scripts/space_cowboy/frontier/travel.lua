-- Counts the regions that the pod enters, and runs their scripts.

local regions = require("regions")
local run = require("run")

---@type string?
local current = nil
local entered_at = 0

---@param region string?
---@param hook "dress"|"enter"|"tick"|"leave"
local function call(region, hook, ...)
  local action = regions.script(region)[hook]
  if action then
    action(...)
  end
end

run.result.regions = 0

events.on("space_cowboy.section_built", function(section)
  call(section.region, "dress", section)
end)

events.on("space_cowboy.region_entered", function(id)
  call(current, "leave")
  current = id
  entered_at = run.result.time
  run.result.regions = run.result.regions + 1
  call(current, "enter")
end)

events.on("tick", function()
  if run.is_racing() then
    call(current, "tick", run.result.time - entered_at)
  end
end)

events.on("space_cowboy.crashed", function()
  call(current, "leave")
end)
