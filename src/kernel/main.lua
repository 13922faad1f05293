-- The functions that Rust calls.

local code = require("code")
local console = require("console")
local contacts = require("contacts")
local departures = require("departures")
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
---@type {universe: Universe, hooks: Hook[], starts: Hook[]}?
local previous = nil
---@type table<string, true>
local started = {}
--- What the last load has left for `announce`: entities to destroy, and `start` handlers that an edit has added.
---@type any[], Hook[]
local orphans, new_starts = {}, {}

function main.begin_load()
  local starts = hooks.list("start")
  previous = { universe = modules.universe, hooks = hooks.reset(), starts = starts }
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

--- The handlers that files registered, in the packages that both loads have.
---@param starts Hook[]
---@param live Universe
---@param fresh Universe
---@return Hook[] hooks
---@return function[] actions
local function comparable(starts, live, fresh)
  local kept, actions = {}, {}
  for _, hook in ipairs(starts) do
    if hook.is_from_file and live.packages[hook.owner] and fresh.packages[hook.owner] then
      table.insert(kept, hook)
      table.insert(actions, hook.action)
    end
  end
  return kept, actions
end

---@param live Universe
---@param fresh Universe
---@param played Hook[]
---@param old_starts Hook[]
local function merge(live, fresh, played, old_starts)
  local _, old_actions = comparable(old_starts, live, fresh)
  local starts, actions = comparable(hooks.list("start"), live, fresh)
  for _, place in ipairs(code.finish_reload(live, fresh, { main, played, starts }, old_actions, actions)) do
    table.insert(new_starts, starts[place])
  end
end

---@param restarting string? A mod that this load leaves out, so that the next starts it afresh.
function main.finish_load(restarting)
  local before = assert(previous)
  local live, fresh, played = before.universe, modules.universe, before.hooks
  previous = nil
  if next(live.packages) then
    modules.universe = live
    played, orphans = departures.settle(live, fresh, played, started, restarting)
    merge(live, fresh, played, before.starts)
  else
    live = fresh
    code.finish_first_load(live)
  end
  modules.finish(live)
  hooks.resume(played)
end

---@param entities any[]
function main.destroy(entities)
  for _, entity in ipairs(entities) do
    entity:destroy()
  end
end

--- Sends `start` to the packages and handlers that have not had it, and `reload` to the other packages.
function main.announce()
  main.destroy(orphans)
  handover.call_each(new_starts, hooks.active)
  orphans, new_starts = {}, {}
  local new, old = {}, {}
  for id in pairs(hooks.active) do
    (started[id] and old or new)[id] = true
    started[id] = true
  end
  handover.dispatch("start", new)
  if not code.means_the_same() then
    handover.dispatch("reload", old)
  end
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
