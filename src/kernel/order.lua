-- Iteration that is the same in every process. Luau places a table, function or coroutine key by its address,
-- so a table that ever had one is marked, and visited in sorted order instead.

local host = require("host")

local order = {}

local BY_ADDRESS = { table = true, ["function"] = true, thread = true, buffer = true }

---@type table<any, integer>
local serials = setmetatable({}, { __mode = "k" })
---@type table<table, true>
local marked = setmetatable({}, { __mode = "k" })
-- For each marked table that `next` is going through, the key after each key.
---@type table<table, table>
local successors = setmetatable({}, { __mode = "k" })
local last_serial = 0
---@type any[]
local targets = {}

order.serials = serials

---@param value any
---@return boolean
local function is_object(value)
  return BY_ADDRESS[type(value)] or typeof(value) == "userdata"
end

--- Gives an object its place in the order, the first time that it is a key.
---@generic T
---@param key T
---@return T
local function number(key)
  if is_object(key) and not serials[key] then
    last_serial = last_serial + 1
    serials[key] = last_serial
  end
  return key
end

---@param target any
---@param key any
local function note_key(target, key)
  if is_object(key) and type(target) == "table" then
    number(key)
    marked[target] = true
    if successors[target] and successors[target][key] == nil then
      successors[target] = nil
    end
  end
end
order.note_key = note_key

---@param keys any[]
---@param ranked table<number|string, any>
local function append_by_rank(keys, ranked)
  local ranks, count = {}, 0
  for rank in pairs(ranked) do
    count = count + 1
    ranks[count] = rank
  end
  table.sort(ranks)
  for index = 1, count do
    keys[#keys + 1] = ranked[ranks[index]]
  end
end

---@param target table
---@return any[]
local function sorted_keys(target)
  local numbers, names, objects = {}, {}, {}
  for key in pairs(target) do
    local serial = serials[key]
    if serial then
      objects[serial] = key
    elseif type(key) == "number" then
      numbers[key] = key
    elseif type(key) == "string" then
      names["'" .. key] = key
    elseif is_object(key) then
      objects[serials[number(key)]] = key
    else
      names[host.rank(key)] = key
    end
  end
  local keys = {}
  append_by_rank(keys, numbers)
  append_by_rank(keys, names)
  append_by_rank(keys, objects)
  return keys
end

---@param target table
---@return fun(): any, any
local function sorted_pairs(target)
  local keys, index = sorted_keys(target), 0
  return function()
    for place = index + 1, #keys do
      local value = rawget(target, keys[place])
      if value ~= nil then
        index = place
        return keys[place], value
      end
    end
    return nil, nil
  end
end

--- Stands before the first key and after the last.
local EDGE = {}

--- The first key, if all are objects. `next(set)` alone is a common question, and needs no sorting.
---@param target table
---@return any
local function first_object(target)
  local first, lowest = nil, math.huge
  for key in pairs(target) do
    local serial = serials[key]
    if not serial then
      return nil
    elseif serial < lowest then
      first, lowest = key, serial
    end
  end
  return first
end

---@param target table
---@param key any
---@return any, any
local function next_sorted(target, key)
  local first = key == nil and first_object(target)
  if first then
    successors[target] = nil
    return first, rawget(target, first)
  end
  local after = successors[target]
  if key == nil or not after or after[key] == nil then
    local keys, previous = target, EDGE
    -- A loop may have removed the key that it stands on.
    if key ~= nil and rawget(target, key) == nil then
      keys = host.clone(target)
      keys[key] = true
    end
    after = {}
    for _, sorted in ipairs(sorted_keys(keys)) do
      after[previous], previous = sorted, sorted
    end
    after[previous], successors[target] = EDGE, after
  end
  local found = after[key == nil and EDGE or key]
  while not rawequal(found, EDGE) and rawget(target, found) == nil do
    found = after[found]
  end
  if rawequal(found, EDGE) then
    successors[target] = nil
    return nil, nil
  end
  return found, rawget(target, found)
end

---@param target table
---@param key any
---@return any, any
function order.next(target, key)
  if marked[target] then
    return next_sorted(target, key)
  elseif type(target) ~= "table" then
    error("invalid argument #1 to 'next' (table expected, got " .. typeof(target) .. ")", 2)
  end
  return next(target, key)
end

---@param target table
---@return function, table?, nil
function order.pairs(target)
  if marked[target] then
    return sorted_pairs(target)
  elseif type(target) ~= "table" then
    error("invalid argument #1 to 'pairs' (table expected, got " .. typeof(target) .. ")", 2)
  end
  return next, target, nil
end

--- Goes through `copy` in an order that is repeatable if `original` had objects as keys.
---@param original any
---@param copy table
---@return function, table?, nil
function order.pairs_like(original, copy)
  if marked[original] then
    return sorted_pairs(copy)
  end
  return next, copy, nil
end

---@param target table
---@param key any
---@param value any
---@return table
function order.rawset(target, key, value)
  note_key(target, key)
  return rawset(target, key, value)
end

---@param source table
---@return table
function order.clone(source)
  local copy = table.clone(source)
  marked[copy] = marked[source]
  return copy
end

---@param value any
---@return string
function order.tostring(value)
  if is_object(value) then
    local metatable = host.metatable(value)
    if not (metatable and rawget(metatable, "__tostring")) then
      return string.format("%s: 0x%08x", typeof(value), serials[number(value)])
    end
  end
  return tostring(value)
end

--- What the rewriter calls, in the order of its prologue.
order.hooks = {
  note_key,
  -- For one of several targets of an assignment: the table, and then its key.
  function(target)
    targets[#targets + 1] = target or false
    return target
  end,
  function(key)
    note_key(table.remove(targets), key)
    return key
  end,
  number,
  function(constructed)
    for key in pairs(constructed) do
      note_key(constructed, key)
    end
    return constructed
  end,
  -- A value in an interpolated string.
  order.tostring,
  -- `for … in next, t` and `for … in t`.
  function(first, target, key)
    if first == order.next and key == nil then
      return order.pairs(target)
    elseif marked[first] then
      local metatable = host.metatable(first)
      if not (metatable and (rawget(metatable, "__iter") or rawget(metatable, "__call"))) then
        return sorted_pairs(first)
      end
    end
    return first, target, key
  end,
}

return order
