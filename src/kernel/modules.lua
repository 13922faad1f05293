-- `require`, and the loading of packages into a universe: all that scripts hold, under one root.

local hooks = require("hooks")
local host = require("host")
local sandbox = require("sandbox")

---@class Module
---@field variables table Its file-level locals.
---@field value any
---@field hooks table<string, Hook[]>

---@class Package
---@field globals table
---@field modules table<string, Module>

---@class Universe
---@field packages table<string, Package>
---@field data table
---@field levels table<string, table>

local modules = {}

---@type Universe
modules.universe = { packages = {}, data = {}, levels = {} }
--- Files that play required, which a reload must load as well, as pairs of package and path.
---@type string[][]
modules.late = {}
--- Wraps the load of such a file.
---@type fun(package: Package, path: string, run: function)
modules.around_late_load = nil
--- Notes a level that play has just read.
---@type fun(levels: table, id: string)
modules.after_late_level = nil
--- Makes the parts of the API that belong to one package.
---@type table<string, fun(id: string): table>
modules.private_apis = {}

---@type table<string, {version: string?, main: function, copies: boolean}>
local chunks = {}
---@type table<string, table>
local privates = {}
---@type string[]
local chain = {}
---@type table<string, true>
local levels_read = {}
local loading_packages = false

---@param id string
---@param path string
---@return function main, boolean copies
local function compiled(id, path)
  local name, version = id .. "/" .. path, host.version(id, path)
  local chunk = chunks[name]
  if not chunk or chunk.version ~= version then
    local main, touched = host.chunk(id, path, sandbox.builtins)
    if not main then
      error(touched, 0)
    end
    chunk = { version = version, main = main, copies = sandbox.needs_copies(touched) }
    chunks[name] = chunk
  end
  return chunk.main, chunk.copies
end

---@param id string
---@param path string
---@param name string?
local function run(id, path, name)
  local package, main, copies = modules.universe.packages[id], compiled(id, path)
  if copies then
    sandbox.unshare(package.globals)
  end
  local module, outer = { variables = {}, hooks = {} }, hooks.module
  local body = sandbox.instantiate(main, package.globals, module.variables)
  hooks.module, chain[#chain + 1] = module, id .. "/" .. path
  host.set_loading(chain[#chain])
  local ok, value = xpcall(body, host.on_error, name)
  hooks.module, chain[#chain] = outer, nil
  host.set_loading(chain[#chain])
  if not ok then
    error(value, 0)
  end
  module.value = value == nil or value
  package.modules[path] = module
end

---@param id string
---@param path string
---@param name string? As `require` was given it.
---@return any
function modules.load(id, path, name)
  local package = modules.universe.packages[id]
  if not package.modules[path] then
    local from = table.find(chain, id .. "/" .. path)
    if from then
      error("these files require each other: " .. table.concat(chain, " -> ", from) .. " -> " .. chain[from], 3)
    elseif loading_packages or #chain > 0 then
      run(id, path, name)
    else
      modules.around_late_load(package, path, function()
        run(id, path, name)
      end)
      table.insert(modules.late, { id, path, name })
    end
  end
  return package.modules[path].value
end

---@param id string
---@return table
local function private_globals(id)
  if not privates[id] then
    local private = sandbox.private_builtins(id)
    function private.require(name)
      if sandbox.STANDARD[name] and not pcall(host.resolve, id, name) then
        return modules.universe.packages[id].globals[sandbox.STANDARD[name]]
      end
      local owner, path = host.resolve(id, name)
      return modules.load(owner, path, name)
    end
    for name, make in pairs(modules.private_apis) do
      private[name] = sandbox.share(make(id))
    end
    privates[id] = private
  end
  return privates[id]
end

--- A level is parsed when it is first asked for, and from then on in every load.
---@param id any
---@return table?
function modules.level(id)
  local levels = modules.universe.levels
  if levels[id] == nil and type(id) == "string" then
    id = host.level_id(id)
    if id and levels[id] == nil then
      levels[id] = host.level(id)
      levels_read[id] = true
      if not loading_packages then
        modules.after_late_level(levels, id)
      end
    end
  end
  return levels[id]
end

local DECLARED_ONLY = sandbox.share({
  __index = function(settings, name)
    local names = {}
    for declared in pairs(settings) do
      names[#names + 1] = tostring(declared)
    end
    table.sort(names)
    error(host.unknown("setting", tostring(name), names) .. "; declare it in data/settings.json", 2)
  end,
})

--- Starts a universe from the present content.
function modules.begin()
  local universe = { packages = {}, data = host.data(), levels = {} }
  for id in pairs(levels_read) do
    universe.levels[id] = host.level(id)
  end
  for _, id in ipairs(host.packages()) do
    local globals = sandbox.new_globals(id, private_globals(id))
    globals.data, globals.settings = universe.data, setmetatable(host.settings(id), DECLARED_ONLY)
    universe.packages[id] = { globals = globals, modules = {} }
  end
  modules.universe, hooks.active, loading_packages = universe, universe.packages, true
end

---@param universe Universe
function modules.finish(universe)
  modules.universe, hooks.active, loading_packages = universe, universe.packages, false
  for id, package in pairs(universe.packages) do
    sandbox.adopt(id, package.globals)
  end
end

---@param name string `package/path`
---@return function?
function modules.main_of(name)
  return chunks[name] and chunks[name].main
end

return modules
