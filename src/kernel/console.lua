-- The lines that a person types into the console.

local code = require("code")
local host = require("host")
local modules = require("modules")
local sandbox = require("sandbox")
local spec = require("spec")

local console = {}

--- A line sees the file-level locals of `main.lua`, the package's globals, and then the locals of its other files. No
--- variable hides `entity` or `data`, since the inspectors write lines with them.
---@param id string
---@return table
local function scope_of(id)
  local globals = assert(modules.universe.packages[id], "that package is not loaded").globals
  return setmetatable({ entity = host.entity, data = modules.universe.data }, {
    __index = function(_, name)
      local is_local, value = code.variable(id, name, globals[name] == nil)
      if is_local then
        return value
      end
      return globals[name]
    end,
    __newindex = function(_, name, value)
      if not code.set_variable(id, name, globals[name] == nil, value) then
        globals[name] = value
      end
    end,
  })
end

---@param id string
---@param line string
---@return string
function console.evaluate(id, line)
  local scope = scope_of(id)
  local chunk, problem = sandbox.load(id, "return " .. line, "console", scope)
  if not chunk then
    chunk, problem = sandbox.load(id, line, "console", scope)
  end
  local results = table.pack((chunk or error(problem, 0))())
  for index = 1, results.n do
    results[index] = spec.show(results[index])
  end
  return table.concat(results, ", ")
end

return console
