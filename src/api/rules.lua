local handover = require("handover")
local hooks = require("hooks")
local host = require("host")

--- Rules are the functions that a game lets mods change. A change survives reloads and comes off with its mod.
local rules = {}

--- The function that each `define` returned, which stays the same through reloads.
---@type table<string, function>
local callables = {}
--- Each rule with its wrappers around it, as of `hooks.version`.
---@type table<string, function>
local chains, chains_version = {}, -1

---@param name string
---@return function
local function chain(name)
  if chains_version ~= hooks.version then
    chains, chains_version = {}, hooks.version
  end
  if not chains[name] then
    local built =
      handover.link(hooks.list("define " .. name)[1] or error('the rule "' .. name .. '" is no longer defined', 3))
    for _, hook in ipairs(hooks.list("wrap " .. name)) do
      if not hook.ended and hooks.active[hook.owner] then
        built = handover.link(hook, built)
      end
    end
    chains[name] = built
  end
  return chains[name]
end

--- Defines the rule `PACKAGE.name`, and returns the function that runs it with its wrappers.
---@generic F: function
---@param name string
---@param rule F
---@return F
function rules.define(name, rule)
  local full_name = host.caller() .. "." .. tostring(name)
  if hooks.list("define " .. full_name)[1] then
    error('rules.define: "' .. full_name .. '" is defined already', 2)
  end
  hooks.tracked["define " .. full_name], hooks.tracked["wrap " .. full_name] = true, true
  hooks.add("rules.define", "define " .. full_name, rule)
  callables[full_name] = callables[full_name] or function(...)
    return chain(full_name)(...)
  end
  return callables[full_name]
end

--- The full names of all rules.
---@return string[]
function rules.list()
  local names = {}
  for topic in pairs(hooks.all()) do
    names[#names + 1] = string.match(topic, "^define (.*)")
  end
  table.sort(names)
  return names
end

---@param caller string
---@param name any
---@return string
local function known(caller, name)
  if type(name) ~= "string" or not hooks.list("define " .. name)[1] then
    error(caller .. ": " .. host.unknown("rule", tostring(name), rules.list()), 3)
  end
  return name
end

--- Puts `wrapper` around a rule. It gets the rule as it was, and then the rule's arguments. To replace the rule,
--- do not call `inner`. Mods that load later wrap those that load earlier.
---@param name string
---@param wrapper fun(inner: function, ...): any
---@return Hook
function rules.wrap(name, wrapper)
  return hooks.add("rules.wrap", "wrap " .. known("rules.wrap", name), wrapper)
end

--- Runs a rule by its full name.
---@param name string
---@param ... any
---@return any ...
function rules.call(name, ...)
  return chain(known("rules.call", name))(...)
end

return { api = rules }
