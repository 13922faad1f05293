-- A mod that is no longer loaded takes along all that it made or changed. One that loses nothing by that keeps its
-- state for its return. Any other is forgotten, and starts again.

local code = require("code")

local departures = {}

--- By package: the hooks that play had registered for it.
---@type table<string, Hook[]>
departures.asleep = {}

---@param list string[]
---@return table<string, true>
local function set_of(list)
  local set = {}
  for _, item in ipairs(list) do
    set[item] = true
  end
  return set
end

--- Nothing records who changed a value, since running code must not pay for that. So a mod answers for a field that its
--- code assigns by name, and for any other in a table that it names, unless another package assigns that one.
---@param id string
---@param data table
---@return boolean has_restored
local function restore_data(id, data)
  local word_list, assigned_list, others_list = unpack(code.vocabulary(id))
  local words, assigned, assigned_by_others = set_of(word_list), set_of(assigned_list), set_of(others_list)
  local seen = {}
  local has_restored = false

  local function restore(values, is_named)
    local start = not seen[values] and not table.isfrozen(values) and code.starting_values(values)
    if not start then
      return
    end
    seen[values] = true
    for _, keys in ipairs({ start, table.clone(values) }) do
      for key in next, keys do
        local is_its_own = assigned[key] or (is_named or words[key]) and not assigned_by_others[key]
        if is_its_own and not rawequal(rawget(values, key), start[key]) then
          rawset(values, key, start[key])
          has_restored = true
        end
      end
    end
    for key, inner in pairs(start) do
      if type(inner) == "table" then
        restore(inner, words[key] or is_named and type(key) == "number")
      end
    end
  end

  restore(data, false)
  return has_restored
end

---@param id string
---@param played Hook[]
---@return Hook[]
local function hooks_of(id, played)
  local own = {}
  for _, hook in ipairs(played) do
    if hook.owner == id then
      table.insert(own, hook)
    end
  end
  return own
end

---@param live Universe
---@param id string
local function forget(live, id)
  local package = live.packages[id]
  live.packages[id] = nil
  departures.asleep[id] = nil
  code.forget_package(id, live.packages)
  pcall(table.clear, package.globals)
  table.clear(package.variables)
end

--- Call before a reload merges. It takes the forgotten packages out of `started`.
---@param live Universe
---@param fresh Universe
---@param played Hook[]
---@param started table<string, true>
---@param restarting string? A package to forget in any case.
---@return Hook[] played Those of the packages that are loaded now.
---@return any[] orphans The entities to destroy.
function departures.settle(live, fresh, played, started, restarting)
  local orphans = {}
  for id in pairs(live.packages) do
    if not fresh.packages[id] then
      local had_changes, entities = code.withdraw(id)
      local had_data = restore_data(id, live.data)
      table.move(entities, 1, #entities, #orphans + 1, orphans)
      if had_changes or had_data or #entities > 0 or id == restarting or code.is_short_of_memory() then
        forget(live, id)
        started[id] = nil
      else
        departures.asleep[id] = hooks_of(id, played)
      end
    end
  end
  local awake = {}
  for _, hook in ipairs(played) do
    if fresh.packages[hook.owner] then
      table.insert(awake, hook)
    end
  end
  for id, own in pairs(departures.asleep) do
    if fresh.packages[id] then
      table.move(own, 1, #own, #awake + 1, awake)
      departures.asleep[id] = nil
    end
  end
  return awake, orphans
end

return departures
