-- For `reload` handlers that should leave alone what a mod or play has set, unless its data was edited.

local changes = {}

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

---@param first any
---@param second any
---@return boolean
local function are_equal(first, second)
  if type(first) ~= "table" or type(second) ~= "table" then
    return first == second
  end
  for key, value in pairs(first) do
    if not are_equal(value, second[key]) then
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
---@generic T
---@param apply fun(value: T)
---@return fun(value: T)
function changes.only(apply)
  local last
  return function(value)
    if not are_equal(value, last) then
      last = deep_copy(value)
      apply(value)
    end
  end
end

return changes
