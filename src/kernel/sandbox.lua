-- What a package can see. Packages share one frozen set of built-ins, which lets Luau take its fast paths.
-- A package that may change one gets copies of its own instead, so nobody else notices.

local host = require("host")
local order = require("order")

local sandbox = {}

local PLAIN = "assert error getmetatable ipairs newproxy pcall rawequal rawget rawlen select setmetatable tonumber "
  .. "type typeof unpack xpcall"
local LIBRARIES = "bit32 buffer coroutine math string table utf8 vector"

--- What `require` gives for these names where a package has no such file.
sandbox.STANDARD = { bit = "bit32", debug = "debug", os = "os" }
for name in string.gmatch(LIBRARIES, "%S+") do
  sandbox.STANDARD[name] = name
end

---@type table<string, any>
local builtins = {}
sandbox.builtins = builtins

--- Objects of the runtime, which a reload and the hash leave alone.
---@type table<any, true>
local opaque = {}
sandbox.opaque = opaque

---@type table<string, table>
local globals_by_package = {}

---@generic T: table
---@param shared T
---@return T
function sandbox.share(shared)
  opaque[shared] = true
  return table.freeze(shared)
end

-- `getfenv` would turn off the fast paths of the whole kernel.
local standard = host.globals(function() end)
local FALLBACK = sandbox.share({ __index = builtins })

for name in string.gmatch(PLAIN, "%S+") do
  builtins[name] = standard[name]
end
for name in string.gmatch(LIBRARIES, "%S+") do
  builtins[name] = table.clone(standard[name])
end
for name, replacement in pairs(host.modules.math) do
  builtins.math[name] = replacement
end
builtins.pairs, builtins.next, builtins.rawset = order.pairs, order.next, order.rawset
builtins.tostring, builtins.table.clone = order.tostring, order.clone
builtins.table.foreach = nil
-- Libraries choose their code for `setfenv` and `unpack` by this.
builtins._VERSION = "Lua 5.1"
builtins.vec = vector.create
builtins.debug = { traceback = debug.traceback }

---@param from number
---@param to number
---@param amount number
---@return number
local function lerp(from, to, amount)
  return amount == 1 and to or from + (to - from) * amount
end
builtins.math.lerp, builtins.vector.lerp = lerp, lerp

--- Lets `%s` take any value, as it does in LuaJIT and later versions of Lua.
---@param pattern string
---@return string
function builtins.string.format(pattern, ...)
  local ok, text = pcall(string.format, pattern, ...)
  if ok then
    return text
  end
  local values = table.pack(...)
  for index = 1, values.n do
    values[index] = type(values[index]) == "number" and values[index] or order.tostring(values[index])
  end
  ok, text = pcall(string.format, pattern, unpack(values, 1, values.n))
  return ok and text or error(text, 2)
end

builtins.os = {
  clock = host.modules.game.time,
  difftime = os.difftime,
  time = function(date)
    return date and os.time(date) or host.epoch()
  end,
  date = function(format, time)
    return os.date("!" .. string.gsub(format or "%c", "^!", ""), time or host.epoch())
  end,
}

function builtins.print(...)
  local parts = {}
  for index = 1, select("#", ...) do
    parts[index] = order.tostring((select(index, ...)))
  end
  host.print(table.concat(parts, "\t"))
end

-- Collections follow the tick, not the script, and the size of the heap is no part of a run.
function builtins.collectgarbage()
  return 0
end

--- Gives `globals` its own copy of every built-in.
---@param globals table
function sandbox.unshare(globals)
  if host.metatable(globals) == FALLBACK then
    setmetatable(globals, nil)
    for name, builtin in pairs(builtins) do
      if globals[name] == nil then
        globals[name] = type(builtin) == "table" and table.clone(builtin) or builtin
      end
    end
    host.set_pristine(globals, false)
  end
end

--- Whether code that touches these globals could change a built-in. The rewriter lists them.
---@param touched string[]
---@return boolean
function sandbox.needs_copies(touched)
  for _, use in ipairs(touched) do
    local name, how = string.match(use, "^([%w_]*)(.?)$")
    local builtin = builtins[name]
    if name == "_G" or name == "getfenv" or name == "setfenv" then
      return true
    elseif type(builtin) == "table" or builtin ~= nil and how == "=" then
      return true
    end
  end
  return false
end

--- The body of a compiled chunk, ready to run.
---@param main function
---@param globals table
---@param variables table?
---@return function
function sandbox.instantiate(main, globals, variables)
  return host.set_globals(main(variables, host.start_stream, unpack(order.hooks)), globals)
end

---@param id string
---@param source any
---@param name any
---@param globals any
---@return function?, string?
function sandbox.load(id, source, name, globals)
  if type(source) == "function" then
    local pieces = {}
    for piece in source do
      if piece == "" then
        break
      end
      pieces[#pieces + 1] = piece
    end
    source = table.concat(pieces)
  end
  local main, touched = host.compile(id, source, type(name) == "string" and name or "string", builtins)
  if not main then
    return nil, touched
  end
  if sandbox.needs_copies(touched) then
    sandbox.unshare(globals_by_package[id])
  end
  return sandbox.instantiate(main, globals or globals_by_package[id])
end

--- The function that `getfenv` or `setfenv` means, if the package wrote it.
---@param id string
---@param target function|integer|nil
---@return function?
local function own_function(id, target)
  local found = type(target) == "function" and target or standard.debug.info((target or 1) + 2, "f")
  return host.origin(found) == id and found or nil
end

--- The built-ins that depend on who calls them.
---@param id string
---@return table<string, any>
function sandbox.private_builtins(id)
  return {
    load = function(source, name, _, globals)
      return sandbox.load(id, source, name, globals)
    end,
    loadstring = function(source, name)
      return sandbox.load(id, source, name)
    end,
    getfenv = function(target)
      local found = own_function(id, target)
      return found and host.globals(found) or globals_by_package[id]
    end,
    setfenv = function(target, globals)
      local found = own_function(id, target)
      if not found then
        error("setfenv: a package can only change its own functions", 2)
      end
      return host.set_globals(found, globals)
    end,
  }
end

---@param id string
---@param private table<string, any>
---@return table
function sandbox.new_globals(id, private)
  local globals = setmetatable(table.clone(private), FALLBACK)
  globals._G = globals
  sandbox.adopt(id, globals)
  return globals
end

---@param id string
---@param globals table
function sandbox.adopt(id, globals)
  globals_by_package[id] = globals
  host.set_pristine(globals, host.metatable(globals) == FALLBACK)
end

--- Freezes the built-ins, once the API is among them.
function sandbox.seal()
  for _, builtin in pairs(builtins) do
    if type(builtin) == "table" then
      sandbox.share(builtin)
    end
  end
  sandbox.share(builtins)
  host.set_pristine(builtins, true)

  -- `text:trim()` finds a `string.trim` that the calling package added.
  local methods = setmetatable(table.clone(builtins.string), {
    __index = function(_, name)
      local globals = globals_by_package[host.caller() or ""]
      local own = globals and rawget(globals, "string")
      return type(own) == "table" and own[name] or nil
    end,
  })
  host.set_metatable("", { __index = methods, __metatable = sandbox.share({ __index = builtins.string }) })
  host.set_entity_metatable({ __index = host.modules.Entity, __tostring = host.rank, __metatable = "Entity" })
end

return sandbox
