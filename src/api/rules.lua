local handover = require("handover")
local hooks = require("hooks")
local host = require("host")

--- A rule is a function that a package lets mods change. A mod changes it by wrapping it. The wrapper lasts through
--- reloads, and is removed with its mod.
---
--- ```lua
--- -- In the game, whose id is my_game:
--- local price = rules.define("price", function(length)
---   return length * 10
--- end)
---
--- -- In a mod:
--- rules.wrap("my_game.price", function(inner, length)
---   return inner(length) / 2
--- end)
---
--- assert(price(4) == 20)
--- ```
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

--- Defines a rule, whose full name is the package's id, a dot and `name`. Returns a function that runs the rule with
--- whatever wrappers it has at the time.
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

--- Returns the full names of all rules, sorted.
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

--- Changes the rule with this full name. `wrapper` is called in its place, with `inner` and then the rule's arguments.
--- `inner` is the rule as it was without this wrapper; to replace the rule, do not call it. The wrapper of a mod that
--- loads later goes around that of one that loads earlier.
---@param name string
---@param wrapper fun(inner: function, ...): any
---@return Hook
function rules.wrap(name, wrapper)
  return hooks.add("rules.wrap", "wrap " .. known("rules.wrap", name), wrapper)
end

--- Runs the rule with this full name, with its wrappers, and returns its results.
---@param name string
---@param ... any
---@return any ...
function rules.call(name, ...)
  return chain(known("rules.call", name))(...)
end

return { api = rules }
