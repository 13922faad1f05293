-- The standard library as packages get it: Luau's own, apart from what would show the clock, an address or the machine.

local host = require("host")

local PLAIN = "assert error getmetatable ipairs newproxy next pairs pcall rawequal rawget rawlen rawset select "
  .. "setmetatable tonumber tostring type typeof unpack xpcall"
local LIBRARIES = "bit32 buffer coroutine math string table utf8 vector"
--- In bytes. `os.date` is slow, and cannot be stopped.
local LONGEST_DATE_FORMAT = 2 ^ 20
local NO_FILES = "scripts have no files here; use `store` and `data`"

-- `getfenv` would turn off the fast paths of the whole kernel.
local luau = host.globals(function() end)

---@type table<string, any>
local standard = {}

for name in string.gmatch(PLAIN, "%S+") do
  standard[name] = luau[name]
end
for name in string.gmatch(LIBRARIES, "%S+") do
  standard[name] = table.clone(luau[name])
end
for name, replacement in pairs(host.modules.math) do
  standard.math[name] = replacement
end
-- Libraries choose their code for `setfenv` and `unpack` by this.
standard._VERSION = "Lua 5.1"
standard.vec = vector.create
standard.debug = { traceback = debug.traceback }

--- Luau's own would go by the addresses of objects.
---@param subject table
---@param visit fun(key: any, value: any): any
---@return any
function standard.table.foreach(subject, visit)
  if type(subject) ~= "table" or type(visit) ~= "function" then
    return luau.table.foreach(subject, visit)
  end
  for key, value in pairs(subject) do
    local result = visit(key, value)
    if result ~= nil then
      return result
    end
  end
end

--- Luau's own cannot be stopped while it calls a function of the library.
---@param list table
---@param visit fun(index: integer, value: any): any
---@return any
function standard.table.foreachi(list, visit)
  if type(list) ~= "table" or type(visit) ~= "function" then
    return luau.table.foreachi(list, visit)
  end
  for index = 1, rawlen(list) do
    local result = visit(index, rawget(list, index))
    if result ~= nil then
      return result
    end
  end
end

standard.os = {
  clock = host.modules.game.time,
  difftime = os.difftime,
  time = function(date)
    if date == nil then
      return host.epoch()
    end
    return os.time(date)
  end,
  date = function(format, time)
    if type(format) == "string" and #format > LONGEST_DATE_FORMAT then
      error("os.date: past the limit of 1 MB for a format", 2)
    end
    return os.date("!" .. string.gsub(format or "%c", "^!", ""), time or host.epoch())
  end,
}

---@return string
local function joined(separator, ...)
  local parts = {}
  for index = 1, select("#", ...) do
    parts[index] = tostring((select(index, ...)))
  end
  return table.concat(parts, separator)
end

function standard.print(...)
  host.print(joined("\t", ...))
end

-- Collections follow the tick, not the script, and the size of the heap is no part of a run.
function standard.collectgarbage()
  return 0
end
standard.gcinfo = standard.collectgarbage

---@param path any
---@return nil, string
local function no_file(path)
  return nil, tostring(path) .. ": " .. NO_FILES
end

local function nothing()
  return nil
end

--- It stands for standard output. Each call prints a line.
local output = { flush = nothing, setvbuf = nothing, close = nothing }

function output.write(_, ...)
  host.print((string.gsub(joined("", ...), "\n$", "")))
  return output
end

host.make_opaque(table.freeze(output))

-- Enough for a library that only looks at it to load.
standard.io = {
  open = no_file,
  popen = no_file,
  read = nothing,
  flush = nothing,
  stdout = output,
  stderr = output,
  write = function(...)
    return output:write(...)
  end,
  type = function(value)
    return rawequal(value, output) and "file" or nil
  end,
  lines = function(path)
    error(select(2, no_file(path)), 2)
  end,
}

return standard
