local hooks = require("hooks")
local host = require("host")

--- Timers and tweens. They count ticks, so `world.set_speed` does not affect them. A time is rounded to whole ticks,
--- and is at least one tick. `events.off` cancels a timer.
---
--- ```lua
--- local opacity = 0
---
--- timer.run(function()
---   timer.wait(1)
---   timer.tween(0.5, function(amount)
---     opacity = amount
---   end, "out")
--- end)
--- ```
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

--- Calls `action` once, after this many seconds.
---@param seconds number
---@param action fun()
---@return Hook
function timer.after(seconds, action)
  return hooks.add("timer.after", TOPIC, action, { kind = "after", ticks = ticks("timer.after", seconds), age = 0 })
end

--- Calls `action` again and again, with this many seconds before each call.
---@param seconds number
---@param action fun()
---@return Hook
function timer.every(seconds, action)
  return hooks.add("timer.every", TOPIC, action, { kind = "every", ticks = ticks("timer.every", seconds), age = 0 })
end

--- Calls `update` in every tick for this many seconds, with an amount that rises from 0 and ends at exactly 1. It rises
--- steadily with `"linear"` (the default). `"in"` starts slowly, `"out"` ends slowly, `"in_out"` does both, and
--- `"overshoot"` goes past 1 and comes back.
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

--- Starts `script` in the next tick, as a coroutine that can pause itself with `timer.wait`.
---@param script fun()
---@return Hook
function timer.run(script)
  return hooks.add("timer.run", TOPIC, script, { kind = "run", ticks = 1, age = 0 })
end

--- Pauses the function that `timer.run` started, for this many seconds. It works only inside such a function.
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
