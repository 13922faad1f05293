-- The functions that Rust calls.

local contacts = require("contacts")
local handover = require("handover")
local hooks = require("hooks")
local host = require("host")
local merge = require("merge")
local modules = require("modules")
local order = require("order")
local origins = require("origins")
local sandbox = require("sandbox")
local spec = require("spec")
local timer = require("timer")

for name, module in pairs(host.modules) do
  if name ~= "Entity" and name ~= "math" then
    sandbox.builtins[name] = module
  end
end
for _, name in ipairs({ "events", "levels", "random", "rules", "spec", "timer" }) do
  sandbox.builtins[name] = require(name).api
end
modules.private_apis.store = require("store").for_package
sandbox.seal()
modules.around_late_load = origins.around_late_load
modules.after_late_level = origins.add_field

local main = { serials = order.serials, opaque = sandbox.opaque }

--- What a load in progress will replace.
---@type {universe: Universe, hooks: Hook[]}?
local previous = nil
---@type table<string, true>
local started = {}

function main.begin_load()
  previous = { universe = modules.universe, hooks = hooks.reset() }
  modules.begin()
end

---@param id string
function main.load_package(id)
  host.enter(id)
  if host.version(id, "main.lua") then
    modules.load(id, "main.lua", "main")
  end
end

function main.load_late_files()
  for _, late in ipairs(modules.late) do
    if modules.universe.packages[late[1]] and host.version(late[1], late[2]) then
      modules.load(late[1], late[2], late[3])
    end
  end
end

--- A mod that is set aside keeps its state for its return, unless that would leave the game no memory.
---@param live Universe
---@param fresh Universe
---@param played Hook[]
---@return Hook[] kept
local function drop_unloaded(live, fresh, played)
  for id, package in pairs(live.packages) do
    if not fresh.packages[id] then
      live.packages[id], origins.of[live.packages][id], started[id] = nil, nil, nil
      pcall(table.clear, package.globals)
      for _, module in pairs(package.modules) do
        table.clear(module.variables)
      end
    end
  end
  local kept = {}
  for _, hook in ipairs(played) do
    kept[#kept + 1] = fresh.packages[hook.owner] and hook or nil
  end
  return kept
end

function main.finish_load()
  local live, played = assert(previous).universe, assert(previous).hooks
  local fresh = modules.universe
  previous = nil
  if origins.of[live] then
    modules.universe = live
    if host.is_short_of_memory() then
      played = drop_unloaded(live, fresh, played)
    end
    merge.into(live, fresh, { main, played })
  else
    live = fresh
    origins.of, origins.holders = origins.capture(fresh, {})
  end
  modules.finish(live)
  hooks.resume(played)
end

--- Sends `start` to the packages that have not had it, and `reload` to the others.
function main.announce()
  local new, old = {}, {}
  for id in pairs(hooks.active) do
    (started[id] and old or new)[id] = true
    started[id] = true
  end
  handover.dispatch("start", new)
  handover.dispatch("reload", old)
end

---@param dt number
function main.tick(dt)
  hooks.tidy()
  timer.advance()
  handover.dispatch("tick", nil, dt)
end

main.separate = contacts.separate

function main.step()
  for event, a, b in host.next_event do
    handover.dispatch(event, nil, a, b)
  end
  handover.dispatch("step", nil)
end

---@param event string
function main.emit(event)
  handover.dispatch(event, nil)
end

--- All that the hash covers.
---@return table
function main.script_data()
  return { modules.universe.packages, hooks.all() }
end

--- The `data` that scripts see now.
---@return table
function main.data()
  return modules.universe.data
end

---@param name string `package/path`
function main.compile_native(name)
  host.compile_native(modules.main_of(name) or require(name))
end

--- Runs a line of the console. It sees the package's globals, and the file-level locals of `main.lua` and then
--- of its other files. No variable hides `entity` or `data`, since the inspectors write lines with them.
---@param id string
---@param line string
---@return string
function main.evaluate(id, line)
  local package = assert(modules.universe.packages[id], "that package is not loaded")
  local function home(name)
    local first = package.modules["main.lua"]
    if first and first.variables[name] ~= nil then
      return first.variables
    end
    for _, module in pairs(package.globals[name] == nil and package.modules or {}) do
      if module.variables[name] ~= nil then
        return module.variables
      end
    end
    return package.globals
  end
  local scope = setmetatable({ entity = host.entity, data = modules.universe.data }, {
    __index = function(_, name)
      return home(name)[name]
    end,
    __newindex = function(_, name, value)
      home(name)[name] = value
    end,
  })
  local chunk = sandbox.load(id, "return " .. line, "console", scope)
  local statement, problem = sandbox.load(id, line, "console", scope)
  local results = table.pack((chunk or statement or error(problem, 0))())
  for index = 1, results.n do
    results[index] = spec.show(results[index])
  end
  return table.concat(results, ", ")
end

main.list_tests, main.resume_test = spec.list, spec.resume

return main
