-- Where one package's code calls another's handlers and rules. The blame for a fault stops at any function of this file.

local hooks = require("hooks")
local host = require("host")

local handover = {}

--- Calls those of these handlers whose packages are in `active`.
---@param list Hook[]
---@param active table<string, any>
function handover.call_each(list, active, ...)
  for index = 1, #list do
    local hook = list[index]
    if not hook.ended and active[hook.owner] then
      host.enter(hook.owner)
      hook.action(...)
    end
  end
end

--- Calls the handlers of an event, or only those of the packages in `only`.
---@param topic string
---@param only table<string, any>?
function handover.dispatch(topic, only, ...)
  handover.call_each(hooks.list(topic), only or hooks.active, ...)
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
