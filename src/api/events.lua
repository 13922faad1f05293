local handover = require("handover")
local hooks = require("hooks")
local host = require("host")

--- A script acts by handling events. The handlers of an event run in the order in which they were registered. Moonrail
--- sends these:
---
--- | Event | Arguments | When |
--- |---|---|---|
--- | `start` | | Once, after every package has loaded. A handler that an edit adds runs at once. |
--- | `tick` | `dt`, which is 1/60 | 60 times a second, after the timers. |
--- | `contact` | The two entities | Two colliders began to touch, and one of them is a `sensor` or has `events`. |
--- | `separate` | The two entities | They stopped touching, or one is about to be destroyed or to reach its `lifetime`. |
--- | `break` | The joint, and the force in newtons | A joint broke. If several break in one step, the most loaded comes first. |
--- | `step` | | After each step of the world, and after its `contact`, `separate` and `break` events. |
--- | `draw` | | Last in each tick, with or without a display. |
--- | `reload` | | Code, data, levels or assets have changed in more than comments. Rebuild here what you worked out from them. |
--- | `catalog` | | `app.catalog()` has changed. |
---
--- Packages can send events of their own. Such a name must have a dot in it, so that a misspelt `"tick"` is an error
--- and not a new event.
---
--- ```lua
--- events.on("my_game.scored", function(points)
---   print("scored", points)
--- end)
---
--- events.on("start", function()
---   events.emit("my_game.scored", 10)
--- end)
--- ```
local events = {}

local OWN = { "start", "tick", "contact", "separate", "break", "step", "draw", "reload", "catalog" }

--- Registers a function to be called each time that the event is sent.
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

--- Removes a handler, a timer, a tween or the wrapper of a rule. `hook` is the result of the call that added it.
---@param hook Hook
function events.off(hook)
  if type(hook) ~= "table" or type(hook.topic) ~= "string" then
    error("events.off: expected what events.on, a timer or rules.wrap returned, got " .. typeof(hook), 2)
  end
  hooks.remove(hook)
end

--- Sends one of a package's own events. It calls each handler with the other arguments before it returns.
---@param event string
---@param ... any
function events.emit(event, ...)
  if type(event) ~= "string" or not string.find(event, ".", 1, true) then
    error('events.emit: expected a name with a dot, such as "my_mod.scored", got ' .. tostring(event), 2)
  end
  handover.dispatch(event, nil, ...)
end

return { api = events }
