-- The functions that Rust calls.

local code = require("code")
local console = require("console")
local contacts = require("contacts")
local handover = require("handover")
local hooks = require("hooks")
local host = require("host")
local modules = require("modules")
local sandbox = require("sandbox")
local spec = require("spec")
local timer = require("timer")

for name, module in pairs(host.modules) do
  if name ~= "Entity" and name ~= "math" and name ~= "bit" then
    sandbox.builtins[name] = module
  end
end
for _, name in ipairs({ "events", "levels", "random", "rules", "spec", "timer" }) do
  sandbox.builtins[name] = require(name).api
end
modules.private_apis.store = require("store").for_package
sandbox.seal()

local main = { builtins = sandbox.builtins }

--- What a load in progress will replace.
---@type {universe: Universe, hooks: Hook[]}?
local previous = nil
---@type table<string, true>
local started = {}

function main.begin_load()
  previous = { universe = modules.universe, hooks = hooks.reset() }
  code.begin_load(modules.universe)
  modules.begin()
end

---@param id string
function main.load_package(id)
  host.enter(id)
  if code.has_file(id, "main.lua") then
    modules.load(id, "main.lua", "main")
  end
end

function main.load_late_files()
  for _, late in ipairs(modules.late) do
    if modules.universe.packages[late[1]] and code.has_file(late[1], late[2]) then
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
      live.packages[id], started[id] = nil, nil
      code.forget_package(id)
      pcall(table.clear, package.globals)
      table.clear(package.variables)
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
  if next(live.packages) then
    modules.universe = live
    if code.is_short_of_memory() then
      played = drop_unloaded(live, fresh, played)
    end
    code.finish_reload(live, fresh, { main, played })
  else
    live = fresh
    code.finish_first_load(live)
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
  local keepers = {}
  for id in pairs(modules.universe.packages) do
    keepers[id] = code.keepers(id)
  end
  return { modules.universe.packages, keepers, hooks.all() }
end

--- The `data` that scripts see now.
---@return table
function main.data()
  return modules.universe.data
end

main.evaluate = console.evaluate
main.list_tests, main.resume_test = spec.list, spec.resume

return main
