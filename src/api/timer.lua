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

--- The form of each family that starts slowly. The other two forms are made from it.
---@type table<string, fun(amount: number): number>
local FAMILIES = {
  sine = function(amount)
    return 1 - math.cos(amount * math.pi / 2)
  end,
  expo = function(amount)
    return 2 ^ (10 * amount - 10)
  end,
  circ = function(amount)
    return 1 - math.sqrt(1 - amount * amount)
  end,
  back = function(amount)
    return amount * amount * (2.70158 * amount - 1.70158)
  end,
  elastic = function(amount)
    return 2 ^ (10 * amount - 10) * math.cos((10 * amount - 10) * 2 * math.pi / 3)
  end,
  bounce = function(amount)
    -- Four arcs of one parabola, each a quarter as high as the next.
    local time, middle, half_width = (1 - amount) * 2.75, 0, 1
    while time > middle + half_width and half_width > 0.125 do
      middle = middle + 1.5 * half_width
      half_width = half_width / 2
    end
    return half_width * half_width - (time - middle) * (time - middle)
  end,
}
for index, name in ipairs({ "quad", "cubic", "quart", "quint" }) do
  FAMILIES[name] = function(amount)
    return amount ^ (index + 1)
  end
end
for name, ease_in in pairs(FAMILIES) do
  EASINGS["in_" .. name] = ease_in
  EASINGS["out_" .. name] = function(amount)
    return 1 - ease_in(1 - amount)
  end
  EASINGS["in_out_" .. name] = function(amount)
    return amount < 0.5 and ease_in(2 * amount) / 2 or 1 - ease_in(2 - 2 * amount) / 2
  end
end

---@param caller string
---@param easing any
local function check_easing(caller, easing)
  if not EASINGS[easing] then
    local choices = "linear, in, out, in_out, overshoot, or in_, out_ or in_out_ before "
      .. "sine, quad, cubic, quart, quint, expo, circ, back, elastic or bounce"
    error(string.format('%s: unknown easing "%s" (expected %s)', caller, tostring(easing), choices), 3)
  end
end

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
--- `"overshoot"` goes past 1 and comes back. `timer.ease` lists more.
---@param seconds number
---@param update fun(amount: number)
---@param easing? string
---@return Hook
function timer.tween(seconds, update, easing)
  check_easing("timer.tween", easing == nil and "linear" or easing)
  local fields = { kind = "tween", ticks = ticks("timer.tween", seconds), age = 0, easing = easing or "linear" }
  return hooks.add("timer.tween", TOPIC, update, fields)
end

--- Returns an easing's value at `amount`: 0 up to 0, and 1 from 1 on. Besides those of `timer.tween` there are the
--- usual families `sine`, `quad`, `cubic`, `quart`, `quint`, `expo`, `circ`, `back`, `elastic` and `bounce`. Each comes
--- in three forms, as in `"in_sine"`, `"out_sine"` and `"in_out_sine"`.
---@param easing string
---@param amount number
---@return number
function timer.ease(easing, amount)
  check_easing("timer.ease", easing)
  if type(amount) ~= "number" or amount ~= amount then
    error("timer.ease: expected a number, got " .. tostring(amount), 2)
  end
  return (amount <= 0 or amount >= 1) and math.clamp(amount, 0, 1) or EASINGS[easing](amount)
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
