-- The starting values: what each table and closure held when its load had finished.

local host = require("host")
local sandbox = require("sandbox")

local origins = {}

--- The key under which a copy holds the metatable.
origins.METATABLE = "\0metatable"

---@type table<table|function, table>
origins.of = {}
--- For each object that several others held, how many.
---@type table<table|function, integer>
origins.holders = {}

--- A shallow copy of a table, or a closure's upvalues by name. Nil for a function with none of its own.
---@param object table|function
---@return table?
function origins.contents(object)
  if type(object) == "function" then
    return host.upvalues(object)
  end
  local copy = host.clone(object)
  copy[origins.METATABLE] = host.metatable(object)
  return copy
end

--- Copies everything that `root` reaches and that is not `known`.
---@param root table
---@param known table<any, any>
---@return table<table|function, table> copies
---@return table<table|function, integer> holders
function origins.capture(root, known)
  local copies, holders, seen, count = {}, {}, { [root] = true }, 1
  ---@type (table|function)[]
  local waiting = { root }
  local opaque = sandbox.opaque

  ---@param value table|function
  local function meet(value)
    if seen[value] then
      holders[value] = (holders[value] or 1) + 1
    elseif not opaque[value] and not known[value] then
      seen[value], count = true, count + 1
      waiting[count] = value
    end
  end

  while count > 0 do
    local object = waiting[count]
    count = count - 1
    local copy = origins.contents(object)
    copies[object] = copy
    if copy and host.holds_objects(copy) then
      for key, value in pairs(copy) do
        if (type(value) == "table" or type(value) == "function") and not rawequal(value, object) then
          meet(value)
        end
        if type(key) == "table" or type(key) == "function" then
          meet(key)
        end
      end
    end
  end
  return copies, holders
end

--- Notes a field as a starting value, although play made it.
---@param target table
---@param key string
function origins.add_field(target, key)
  origins.of[target][key] = target[key]
  for object, copy in pairs((origins.capture(target[key], origins.of))) do
    origins.of[object] = copy
  end
end

--- Notes what a file that play required adds: itself, and its globals.
---@param package Package
---@param path string
---@param run function
function origins.around_late_load(package, path, run)
  local shared = { package.globals, package.modules }
  local before = { host.clone(package.globals), host.clone(package.modules) }
  run()
  local added = { package.modules[path] }
  for index, target in ipairs(shared) do
    for key, value in pairs(target) do
      if not rawequal(value, before[index][key]) then
        origins.of[target][key], added[#added + 1] = value, value
      end
    end
  end
  for object, copy in pairs((origins.capture(added, origins.of))) do
    origins.of[object] = copy
  end
  origins.of[added] = nil
end

return origins
