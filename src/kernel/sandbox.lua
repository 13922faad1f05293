-- What a package can see. Packages share one frozen set of built-ins, which lets Luau take its fast paths.
-- A package that may change one gets copies of its own instead, so nobody else notices.

local builtins = require("standard")
local code = require("code")
local host = require("host")

local sandbox = { builtins = builtins }

---@type table<string, table>
local globals_by_package = {}
--- The packages that have replaced a built-in in a way that their scripts were not compiled for.
---@type table<string, true>
local unpredictable = {}
--- What `text:method()` finds at once. Any other name is looked for in the calling package's own `string`.
local string_methods = table.clone(builtins.string)

---@generic T: table
---@param shared T
---@return T
function sandbox.share(shared)
  host.make_opaque(shared)
  return table.freeze(shared)
end

local FALLBACK = sandbox.share({ __index = builtins })

--- Gives `globals` its own copy of every built-in.
---@param globals table
local function unshare(globals)
  if host.metatable(globals) ~= FALLBACK then
    return
  end
  setmetatable(globals, nil)
  for name, builtin in pairs(builtins) do
    if globals[name] == nil then
      globals[name] = type(builtin) == "table" and table.clone(builtin) or builtin
    end
  end
end

---@param names string[]? Nil stands for all.
local function look_up_string_methods(names)
  for name in pairs(builtins.string) do
    if not names or table.find(names, name) then
      string_methods[name] = nil
    end
  end
end

--- For code that replaces built-ins which its package's scripts have been compiled with.
---@param id string
function sandbox.stop_predicting(id)
  unpredictable[id] = true
  unshare(globals_by_package[id])
  look_up_string_methods(nil)
  host.set_pristine(globals_by_package[id], false)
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
  local own = globals_by_package[id]
  local main, detail = code.load_text(id, source, type(name) == "string" and name or "string", builtins, globals or own)
  if not main then
    return nil, detail
  elseif detail then
    sandbox.stop_predicting(id)
  end
  return main
end

--- The function that `getfenv` or `setfenv` means, if the package wrote it.
---@param id string
---@param target function|integer|nil
---@return function?
local function own_function(id, target)
  ---@diagnostic disable-next-line: undefined-field
  local found = type(target) == "function" and target or debug.info((target or 1) + 2, "f")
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
  local has_own_libraries, string_functions = code.replaced_builtins(id)
  if has_own_libraries then
    unshare(globals)
    look_up_string_methods(string_functions)
  end
  sandbox.adopt(id, globals)
  return globals
end

---@param id string
---@param globals table
function sandbox.adopt(id, globals)
  globals_by_package[id] = globals
  host.set_pristine(globals, not unpredictable[id])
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

  string_methods[code.KEEP] = code.keep
  string_methods[code.START_STREAM] = code.start_stream
  setmetatable(string_methods, {
    __index = function(_, name)
      local globals = globals_by_package[host.caller() or ""]
      local own = globals and rawget(globals, "string")
      return type(own) == "table" and own[name] or builtins.string[name]
    end,
  })
  host.set_metatable("", { __index = string_methods, __metatable = sandbox.share({ __index = builtins.string }) })
  local entities = { __index = host.modules.Entity, __tostring = host.describe_entity, __metatable = "Entity" }
  host.set_metatable(host.some_entity(), entities)
end

return sandbox
