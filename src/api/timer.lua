local hooks = require("hooks")
local host = require("host")

--- Timers and tweens. They count ticks, whatever the world's speed. `events.off` ends one.
local timer = {}

local TOPIC, TICKS_PER_SECOND = "timer", 60

---@type table<string, fun(amount: number): number>
local EASINGS = {
  linear = function(amount)
    return amount
  end,
  ["in"] = function(amount)
    return amount * amount * amount
  end,
  out = function(amount)
    return 1 - (1 - amount) * (1 - amount) * (1 - amount)
  end,
  in_out = function(amount)
    return amount * amount * (3 - 2 * amount)
  end,
  overshoot = function(amount)
    local left = amount - 1
    return 1 + left * left * (2.7 * left + 1.7)
  end,
}

---@param caller string
---@param seconds any
---@return integer
local function ticks(caller, seconds)
  if type(seconds) ~= "number" or seconds ~= seconds or seconds < 0 then
    error(caller .. ": expected seconds from 0, got " .. tostring(seconds), 3)
  end
  return math.max(1, math.round(seconds * TICKS_PER_SECOND))
end

---@param seconds number
---@param action fun()
---@return Hook
function timer.after(seconds, action)
  return hooks.add("timer.after", TOPIC, action, { kind = "after", ticks = ticks("timer.after", seconds), age = 0 })
end

---@param seconds number
---@param action fun()
---@return Hook
function timer.every(seconds, action)
  return hooks.add("timer.every", TOPIC, action, { kind = "every", ticks = ticks("timer.every", seconds), age = 0 })
end

--- Calls `update` every tick with an amount that goes from 0 to exactly 1.
---@param seconds number
---@param update fun(amount: number)
---@param easing? "linear"|"in"|"out"|"in_out"|"overshoot"
---@return Hook
function timer.tween(seconds, update, easing)
  if easing ~= nil and not EASINGS[easing] then
    error('timer.tween: unknown easing "' .. tostring(easing) .. '" (expected linear, in, out, in_out, overshoot)', 2)
  end
  local fields = { kind = "tween", ticks = ticks("timer.tween", seconds), age = 0, easing = easing or "linear" }
  return hooks.add("timer.tween", TOPIC, update, fields)
end

--- Runs a function that may call `timer.wait`, from the next tick on.
---@param script fun()
---@return Hook
function timer.run(script)
  return hooks.add("timer.run", TOPIC, script, { kind = "run", ticks = 1, age = 0 })
end

--- Inside `timer.run`, pauses the function.
---@param seconds number
function timer.wait(seconds)
  if not coroutine.isyieldable() then
    error("timer.wait: this belongs inside timer.run", 2)
  end
  coroutine.yield(ticks("timer.wait", seconds))
end

---@param hook table
local function fire(hook)
  host.enter(hook.owner)
  if hook.kind == "tween" then
    hook.action(hook.age >= hook.ticks and 1 or EASINGS[hook.easing](hook.age / hook.ticks))
  elseif hook.kind == "run" then
    hook.thread = hook.thread or coroutine.create(xpcall)
    local _, wait, problem = coroutine.resume(hook.thread, hook.action, host.on_error)
    if wait == false then
      error(problem, 0)
    elseif coroutine.status(hook.thread) ~= "dead" then
      hook.age = hook.ticks - (tonumber(wait) or 1)
    end
  else
    hook.action()
  end
end

local function advance()
  local list = hooks.list(TOPIC) --[[@as table[] ]]
  for index = 1, #list do
    local hook = list[index]
    if not hook.ended and hooks.active[hook.owner] then
      hook.age = hook.age + 1
      if hook.age >= hook.ticks or hook.kind == "tween" then
        fire(hook)
        if hook.kind == "every" then
          hook.age = 0
        elseif hook.age >= hook.ticks then
          hooks.remove(hook)
        end
      end
    end
  end
end

return { api = timer, advance = advance }
