-- `require`, and the loading of packages into a universe: all that scripts hold, under one root.

local code = require("code")
local hooks = require("hooks")
local host = require("host")
local sandbox = require("sandbox")

---@class Module
---@field value any
---@field hooks table<string, table<string, Hook[]>> By topic, and then by the name of their function.

---@class Package
---@field globals table
---@field modules table<string, Module>
---@field variables table Its file-level locals, while a reload merges them.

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
--- Makes the parts of the API that belong to one package.
---@type table<string, fun(id: string): table>
modules.private_apis = {}

---@type table<string, table>
local privates = {}
---@type string[]
local chain = {}
---@type table<string, true>
local levels_read = {}
local loading_packages = false

--- What `require` gives for these names where a package has no such file.
local STANDARD = string.split("bit bit32 buffer coroutine debug io math os package string table utf8 vector", " ")
local BIT = sandbox.share(host.modules.bit)

---@param id string
---@param path string
---@param name string?
local function run(id, path, name)
  local package = modules.universe.packages[id]
  local body, detail = code.load_file(id, path, sandbox.builtins, package.globals)
  if not body then
    error(detail, 0)
  elseif detail then
    sandbox.stop_predicting(id)
  end
  local module, outer = { hooks = {} }, hooks.module
  hooks.module = module
  table.insert(chain, id .. "/" .. path)
  code.set_loading(chain[#chain])
  local ok, value
  if loading_packages and #chain == 1 then
    -- An error here undoes the whole load, so nothing needs putting back.
    ok, value = true, body(name)
  else
    ok, value = xpcall(body, host.on_error, name)
  end
  hooks.module = outer
  table.remove(chain)
  code.set_loading(chain[#chain])
  if not ok then
    error(value, 0)
  end
  module.value = value == nil or value
  package.modules[path] = module
end

--- Without its metatable, which `table.clone` would keep.
---@param source table
---@return table
local function copy(source)
  return setmetatable(table.clone(source), nil)
end

--- What a file that play requires adds counts as starting values: itself, the files that it requires, and its globals.
---@param id string
---@param path string
---@param name string?
local function run_late(id, path, name)
  local before = {}
  for other, package in pairs(modules.universe.packages) do
    before[other] = { globals = copy(package.globals), modules = copy(package.modules) }
  end
  run(id, path, name)
  for other, package in pairs(modules.universe.packages) do
    for part, earlier in pairs(before[other]) do
      local added = {}
      for key, value in pairs(package[part]) do
        if not rawequal(value, earlier[key]) then
          added[key] = value
          if part == "modules" then
            code.add_late_file(modules.universe, other, key)
          end
        end
      end
      if next(added) ~= nil then
        code.add_starting_values(package[part], added)
      end
    end
  end
  table.insert(modules.late, { id, path, name })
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
      error("these files require each other: " .. table.concat(chain, " -> ", from) .. " -> " .. chain[from], 4)
    elseif loading_packages or #chain > 0 then
      run(id, path, name)
    else
      run_late(id, path, name)
    end
  end
  return package.modules[path].value
end

--- A script may put a module in `package.loaded`, or what makes one in `package.preload`.
---@param globals table
---@param name any
---@return any
local function provided(globals, name)
  local package = rawget(globals, "package")
  if type(package) ~= "table" or type(package.loaded) ~= "table" or type(package.preload) ~= "table" then
    return nil
  end
  if package.loaded[name] == nil and type(package.preload[name]) == "function" then
    local value = package.preload[name](name)
    package.loaded[name] = value == nil and (package.loaded[name] or true) or value
  end
  return package.loaded[name]
end

---@param id string
---@param name any
---@return any
local function require_in(id, name)
  local globals = modules.universe.packages[id].globals
  local value = provided(globals, name)
  if value then
    return value
  end
  if table.find(STANDARD, name) and not pcall(host.resolve, id, name) then
    return name == "bit" and BIT or globals[name]
  end
  local owner, path = host.resolve(id, name)
  return modules.load(owner, path, name)
end

---@param id string
---@return table
local function private_globals(id)
  if not privates[id] then
    local private = sandbox.private_builtins(id)
    function private.require(name)
      return require_in(id, name)
    end
    for name, make in pairs(modules.private_apis) do
      private[name] = sandbox.share(make(id))
    end
    privates[id] = private
  end
  return privates[id]
end

--- A level is parsed when it is first asked for, and from then on in every load.
---@param name any
---@return table?
function modules.level(name)
  local levels = modules.universe.levels
  if levels[name] ~= nil or type(name) ~= "string" then
    return levels[name]
  end
  local id = host.level_id(name)
  if id and levels[id] == nil then
    levels[id] = host.level(id)
    levels_read[id] = true
    if not loading_packages then
      code.add_starting_values(levels, { [id] = levels[id] })
    end
  end
  return id and levels[id]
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
    globals.data = universe.data
    globals.settings = setmetatable(host.settings(id), DECLARED_ONLY)
    -- Enough for a library that only looks at it to load.
    globals.package = { loaded = {}, preload = {}, loaders = {}, path = "", cpath = "", config = "/\n;\n?\n!\n-\n" }
    universe.packages[id] = { globals = globals, modules = {}, variables = {} }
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

return modules
