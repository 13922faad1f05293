local handover = require("handover")
local hooks = require("hooks")
local host = require("host")

--- Events. Handlers run in the order in which they were registered. The runtime sends these:
---
--- | Event | When |
--- |---|---|
--- | `start` | Once, after every package has loaded. |
--- | `tick` (dt) | 60 times a second, after the timers. |
--- | `contact`, `separate` (a, b) | Two colliders began or ceased to touch, and one is a `sensor` or has `events`. When one is destroyed or expires, `separate` comes just before. |
--- | `break` (joint, force) | A joint broke. In one step, the most loaded comes first. |
--- | `step` | After each step of the world, and after those three. |
--- | `draw` | Last in each tick, with or without a display. |
--- | `reload` | Code, data or levels have changed: the time to rebuild what was spawned from them. |
--- | `catalog` | `app.catalog()` has changed. |
local events = {}

local OWN = { "start", "tick", "contact", "separate", "break", "step", "draw", "reload", "catalog" }

--- Any other event's name has a dot, as in `"my_game.crashed"`, so that a misspelt `"tick"` is an error.
---@param event string
---@param handler function
---@return Hook
function events.on(event, handler)
  if type(event) ~= "string" or not (string.find(event, ".", 1, true) or table.find(OWN, event)) then
    local expected = table.concat(OWN, ", ")
      .. string.format(', or a name with a dot such as "%s.%s"', host.modules.game.id(), tostring(event))
    error(string.format('events.on: unknown event "%s" (expected %s)', tostring(event), expected), 2)
  end
  host.check_event(event)
  return hooks.add("events.on", event, handler)
end

--- Ends a handler, a timer, a tween or the wrapper of a rule.
---@param hook Hook
function events.off(hook)
  if type(hook) ~= "table" or type(hook.topic) ~= "string" then
    error("events.off: expected what events.on, a timer or rules.wrap returned, got " .. typeof(hook), 2)
  end
  hooks.remove(hook)
end

--- Calls every handler now.
---@param event string
---@param ... any
function events.emit(event, ...)
  if type(event) ~= "string" or not string.find(event, ".", 1, true) then
    error('events.emit: expected a name with a dot, such as "my_mod.scored", got ' .. tostring(event), 2)
  end
  handover.dispatch(event, nil, ...)
end

return { api = events }
