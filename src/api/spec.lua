local host = require("host")
local modules = require("modules")

--- Tests for `moonrail test`, which go in a package's `tests/*.lua`. Each test gets a fresh run of the game, with
--- `start` already sent and none of the player's saved data. It can `require` the package's modules. No ticks pass
--- unless the test asks for them, and the calls that do so work only inside a test, as does `spec.observe`.
---
--- ```lua
--- spec.test("a body falls", function()
---   local stone = world.spawn({ body = {} })
---   spec.tick(60)
---   spec.near(stone:velocity().y, -9.81, 0.01)
--- end, { seed = 7 })
--- ```
local spec = {}

--- How a test's run begins.
---@class TestOptions
---@field seed? integer The run's seed; 1 by default.
---@field level? string A level's id, or the path of a level file in the package; none by default.
---@field load? string|table What `game.loaded` returns: the path of a JSON file in the package, or the document itself.
---@field settings? table<string, any> Values for settings, by the names that `--set` takes. The others have their defaults.
---@field saved? table<string, any> The package's saved values by key, for both `store.get` and `store.get_record`; none by default.
---@field from_menu? boolean What `game.from_menu` returns; false by default.
---@field reduced_motion? boolean What `game.reduced_motion` returns; false by default.
---@field language? string What `locale.language` returns; `"en"` by default.
---@field rival? table What `game.rival` returns, such as `{ghost = …}`. Fields that are left out are empty.
---@field catalog? table What `app.catalog` returns. By default its lists are empty.

--- Input for `spec.input`. It has the same fields as an entry of an `--input` file.
---@class InputStep
---@field down? string|string[] Keys to press and hold.
---@field up? string|string[] Keys to let go.
---@field press? string|string[] Keys to hold for one tick.
---@field push? table<string, number> How far each of these controls of a pad is pushed from now on, from 0 to 1.
---@field player? integer Whose pad the step is about, from 1 (the default) to 4.
---@field plugged? boolean Whether `input.has_pad` is true for that player from now on.
---@field pointer? number[] `{x, y}`: where the pointer moves on the canvas, before any key goes down.
---@field motion? number[] `{x, y}`: what `input.motion` returns in that tick.
---@field wheel? number Notches to turn the mouse wheel. Positive is away from the player.
---@field text? string Text to type, which `input.text` returns.
---@field focus? boolean Whether the window has the keyboard focus from now on.

---@type {name: string, body: function, options: TestOptions?}[]
local tests = {}
---@type thread?
local running = nil

---@param value any
---@param depth integer?
---@return string
local function show(value, depth)
  if type(value) == "string" then
    return string.format("%q", value)
  elseif type(value) ~= "table" or (depth or 0) >= 3 then
    return tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    if #parts == 30 then
      parts[#parts + 1] = "…"
      break
    end
    local name = key == #parts + 1 and "" or tostring(key) .. " = "
    parts[#parts + 1] = name .. show(item, (depth or 0) + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param request table
---@return any
local function ask(request)
  if not running or coroutine.running() ~= running then
    error("this belongs inside a spec.test", 3)
  end
  return coroutine.yield(request)
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if a == b or type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, value in pairs(a) do
    if not same(value, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

--- Defines a test. It passes if `body` returns without an error.
---@param name string
---@param body fun()
---@param options? TestOptions
function spec.test(name, body, options)
  if type(name) ~= "string" or type(body) ~= "function" then
    error("spec.test: expected a name and a function", 2)
  end
  tests[#tests + 1] = { name = name, body = body, options = options }
end

--- Runs the game for this many ticks; 1 by default.
---@param ticks? integer
function spec.tick(ticks)
  ask({ ticks = ticks or 1 })
end

--- Runs the game until `condition` returns a true value, and returns how many ticks that took. The test fails if it
--- takes more than `most`.
---@param condition fun(): any
---@param most integer
---@return integer
function spec.tick_until(condition, most)
  for ticks = 0, most do
    if condition() then
      return ticks
    end
    ask({ ticks = 1 })
  end
  error("still not so after " .. most .. " ticks", 2)
end

--- Sends input and runs the tick that receives it. With `press`, it also runs a second tick, in which the keys come up.
---@param step InputStep
function spec.input(step)
  ask({ input = step })
end

--- Looks for a text among those that the last tick drew, and returns the position of its middle, or nil. It takes the
--- first that equals `text` or, if none does, the first that contains it.
---@param text string
---@return vector?
function spec.find_text(text)
  local partial = nil
  for _, drawn in ipairs(host.texts()) do
    if drawn.text == text then
      return vector.create(drawn.x, drawn.y, 0)
    end
    partial = partial or string.find(drawn.text, text, 1, true) and vector.create(drawn.x, drawn.y, 0)
  end
  return partial
end

--- Moves the pointer to the text that `spec.find_text` finds, and clicks. The test fails if there is none.
---@param text string
function spec.click(text)
  local at = spec.find_text(text) or error(show(text) .. " is not on screen", 2)
  ask({ input = { pointer = { at.x, at.y } } })
  ask({ input = { press = "mouse_left" } })
end

--- Returns what the game has done outside itself. `result`, `ghost`, `listing` and `cursor` are as it last set
--- them. `sounds` has the file
--- of each sound played since the start. `requests` has what it has asked Moonrail to do since the start, such as
--- `{restart = {seed = 7}}`; a test does not carry those out. `overrides` has the id of the mod that supplies each
--- overridden asset, by `package/path`.
---@return {result: any, ghost: any, listing: table?, cursor: string, sounds: string[], requests: any[], overrides: table<string, string>}
function spec.observe()
  return ask({ observe = true })
end

--- Fails unless the two values are equal. Tables are compared by their contents.
---@param actual any
---@param expected any
function spec.equal(actual, expected)
  if not same(actual, expected) then
    error("expected " .. show(expected) .. ", got " .. show(actual), 2)
  end
end

--- Fails unless two numbers, or two vectors, are at most `tolerance` apart.
---@param actual number|vector
---@param expected number|vector
---@param tolerance number
function spec.near(actual, expected, tolerance)
  local difference = actual - expected --[[@as any]]
  local distance = type(difference) == "number" and math.abs(difference) or vector.magnitude(difference)
  if distance ~= distance or distance > tolerance then
    error("expected " .. show(expected) .. " within " .. tolerance .. ", got " .. show(actual), 2)
  end
end

--- Calls `action`, and fails unless it raises an error whose message contains `text`.
---@param action fun()
---@param text string
function spec.fails(action, text)
  local ok, message = pcall(action)
  if ok or not string.find(tostring(message), text, 1, true) then
    error("expected an error with " .. show(text) .. ", got " .. (ok and "none" or show(message)), 2)
  end
end

---@param id string
---@param path string
---@return table[]
local function list(id, path)
  modules.load(id, path)
  local listed = {}
  for index, test in ipairs(tests) do
    listed[index] = { name = test.name, options = test.options }
  end
  return listed
end

--- Runs a test up to its next request; nil when it has passed.
---@param index integer
---@param answer any
---@return table?
local function resume(index, answer)
  local ok, request, problem
  if running then
    ok, request, problem = coroutine.resume(running, answer)
  else
    running = coroutine.create(xpcall)
    ok, request, problem = coroutine.resume(running, tests[index].body, host.on_error)
  end
  if not ok or request == false then
    error(problem or request, 0)
  end
  return request ~= true and request or nil
end

return { api = spec, show = show, list = list, resume = resume }
