-- Does work again only when what it depends on has changed.

local changes = {}

--- The most results that one function remembers. With one more, it starts afresh.
local MAX_RESULTS = 500

--- Goes up whenever code, files or the language may have changed.
local edition = 0

local function begin_edition()
  edition = edition + 1
end

-- These are registered before any handler of a file that requires this one.
events.on("reload", begin_edition)
events.on("catalog", begin_edition)

---@param value any
---@return any
local function deep_copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = table.clone(value)
  for key, inner in pairs(value) do
    copy[key] = deep_copy(inner)
  end
  return copy
end

--- Tables are equal if their contents are.
---@param first any
---@param second any
---@return boolean
function changes.are_equal(first, second)
  if type(first) ~= "table" or type(second) ~= "table" then
    return first == second
  end
  for key, value in pairs(first) do
    if not changes.are_equal(value, second[key]) then
      return false
    end
  end
  for key in pairs(second) do
    if first[key] == nil then
      return false
    end
  end
  return true
end

--- Returns a function that calls `apply` with its argument, the first time and whenever that has other contents.
--- It is for `reload` handlers that should leave alone what a mod or play has set, unless its data was edited.
---@generic T
---@param apply fun(value: T)
---@return fun(value: T)
function changes.only(apply)
  local last
  return function(value)
    if not changes.are_equal(value, last) then
      last = deep_copy(value)
      apply(value)
    end
  end
end

--- Returns a function like `work`, which remembers its result for each argument until a reload or a change of
--- language. `work` must depend on nothing else: play and the console can change `data` without a reload.
---@generic K, V
---@param work fun(key: K): V
---@return fun(key: K): V
function changes.remember(work)
  local results, count, made_in = {}, 0, edition
  return function(key)
    if made_in ~= edition or count > MAX_RESULTS then
      results, count, made_in = {}, 0, edition
    end
    local result = results[key]
    if result == nil then
      result = work(key)
      results[key] = result
      count = count + 1
    end
    return result
  end
end

return changes
