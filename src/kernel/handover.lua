-- Where one package's code calls another's handlers and rules. The blame for a fault stops at any function of this file.

local hooks = require("hooks")
local host = require("host")

local handover = {}

--- Calls the handlers of an event, or only those of the packages in `only`.
---@param topic string
---@param only table<string, any>?
function handover.dispatch(topic, only, ...)
  local list, active = hooks.list(topic), only or hooks.active
  for index = 1, #list do
    local hook = list[index]
    if not hook.ended and active[hook.owner] then
      host.enter(hook.owner)
      hook.action(...)
    end
  end
end

--- A function that calls a rule, or a wrapper with the rule inside it.
---@param hook Hook
---@param inner function?
---@return function
function handover.link(hook, inner)
  return function(...)
    if inner then
      return hook.action(inner, ...)
    end
    return hook.action(...)
  end
end

return handover
