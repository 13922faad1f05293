-- Handlers, timers and wrappers of rules are all hooks. One that a file registers as it loads is data of that
-- file, so a reload merges it like any other; one that play registers just stays.

local host = require("host")

---@class Hook
---@field topic string
---@field action function
---@field owner string
---@field is_from_file true? File-level code registered it.
---@field ended boolean?

local hooks = {}

---@type table<string, Hook[]>
local lists = {}
---@type table<string, true>
local untidy = {}

--- The packages that are loaded. Hooks of the others sleep.
---@type table<string, any>
hooks.active = {}
--- The file being loaded.
---@type Module?
hooks.module = nil
--- The topics whose lists something is built from, and a number that changes whenever one of those does.
---@type table<string, true>
hooks.tracked = {}
hooks.version = 0

local NONE = table.freeze({})

---@param topic string
---@return Hook[]
function hooks.list(topic)
  return lists[topic] or NONE
end

---@param hook Hook
local function append(hook)
  local list = lists[hook.topic] or {}
  lists[hook.topic], list[#list + 1] = list, hook
end

---@param caller string For an error.
---@param topic string
---@param action function
---@param fields table?
---@return Hook
function hooks.add(caller, topic, action, fields)
  if type(action) ~= "function" then
    error(caller .. ": expected a function, got " .. typeof(action), 3)
  end
  local hook, module = fields or {}, hooks.module
  hook.topic, hook.action, hook.owner = topic, action, host.responsible()
  if module then
    hook.is_from_file = true
    local _, name = host.origin(action)
    local by_name = module.hooks[topic] or {}
    local siblings = by_name[name or ""] or {}
    table.insert(siblings, hook)
    by_name[name or ""] = siblings
    module.hooks[topic] = by_name
  end
  append(hook)
  hooks.version = hooks.version + (hooks.tracked[topic] and 1 or 0)
  return hook
end

---@param hook Hook
function hooks.remove(hook)
  hook.ended = true
  untidy[hook.topic] = true
  hooks.version = hooks.version + (hooks.tracked[hook.topic] and 1 or 0)
end

--- Drops ended hooks. Between ticks only, when nobody is going through a list.
function hooks.tidy()
  for topic in pairs(untidy) do
    local list = lists[topic] or NONE
    lists[topic], untidy[topic] = nil, nil
    for _, hook in ipairs(list) do
      if not hook.ended then
        append(hook)
      end
    end
  end
end

--- Starts afresh for a load, and returns the hooks that play registered.
---@return Hook[]
function hooks.reset()
  local played = {}
  for _, list in pairs(lists) do
    for _, hook in ipairs(list) do
      if not hook.is_from_file and not hook.ended then
        played[#played + 1] = hook
      end
    end
  end
  lists = {}
  hooks.version = hooks.version + 1
  return played
end

--- After a reload, which has put the kept hooks where their new twins were.
---@param played Hook[]
function hooks.resume(played)
  for _, hook in ipairs(played) do
    append(hook)
  end
  for topic in pairs(lists) do
    untidy[topic] = true
  end
  hooks.version = hooks.version + 1
end

---@return table<string, Hook[]>
function hooks.all()
  return lists
end

return hooks
