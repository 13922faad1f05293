local host = require("host")
local modules = require("modules")
local order = require("order")

--- Tests, in a package's `tests/*.lua`, for `moonrail test`. Each test gets a fresh run with no saved data, after
--- `start`, and can `require` the package's modules.
local spec = {}

--- How a test's run begins.
---@class TestOptions
---@field seed? integer 1 by default.
---@field level? string A level's id, or a file in the package.
---@field load? string|table A JSON file in the package, or the document itself.
---@field settings? table<string, any> As for `--set`.
---@field saved? table<string, any> What the package has saved.
---@field from_menu? boolean
---@field reduced_motion? boolean
---@field catalog? table What `app.catalog` returns.

--- What happens to the devices, as in an `--input` file.
---@class InputStep
---@field down? string|string[] Keys to press and hold.
---@field up? string|string[] Keys to let go.
---@field press? string|string[] Keys to tap.
---@field pointer? number[] Where the pointer goes first.
---@field wheel? number
---@field text? string
---@field focus? boolean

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
    return order.tostring(value)
  end
  local parts = {}
  for key, item in order.pairs(value) do
    if #parts == 30 then
      parts[#parts + 1] = "…"
      break
    end
    local name = key == #parts + 1 and "" or order.tostring(key) .. " = "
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

---@param name string
---@param body fun()
---@param options? TestOptions
function spec.test(name, body, options)
  if type(name) ~= "string" or type(body) ~= "function" then
    error("spec.test: expected a name and a function", 2)
  end
  tests[#tests + 1] = { name = name, body = body, options = options }
end

--- Lets ticks pass; 1 by default.
---@param ticks? integer
function spec.tick(ticks)
  ask({ ticks = ticks or 1 })
end

--- Lets ticks pass until `condition` holds, and returns how many. Fails after `most`.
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

--- Sends input, and lets the ticks pass that take it in: one, or two for a tap.
---@param step InputStep
function spec.input(step)
  ask({ input = step })
end

--- The middle of the first drawn text that is `text` or, failing that, contains it.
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

--- Clicks on a drawn text.
---@param text string
function spec.click(text)
  local at = spec.find_text(text) or error(show(text) .. " is not on screen", 2)
  ask({ input = { pointer = { at.x, at.y } } })
  ask({ input = { press = "mouse_left" } })
end

--- What shows from outside: the game's `result`, the `cursor`, and since the start the `sounds` played and the
--- `requests` made, such as `{"restart": {"seed": 7}}`, which a test's run does not carry out.
---@return {result: any, cursor: string, sounds: string[], requests: any[]}
function spec.observe()
  return ask({ observe = true })
end

--- Compares tables by their contents.
---@param actual any
---@param expected any
function spec.equal(actual, expected)
  if not same(actual, expected) then
    error("expected " .. show(expected) .. ", got " .. show(actual), 2)
  end
end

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

--- Expects an error whose message contains `text`.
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
