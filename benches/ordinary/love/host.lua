-- Runs a program on LuaJIT or Lua 5.4. It takes FOLDER NAME WARM_UP TICKS, and prints the milliseconds a tick and the
-- program's check value.
local folder, name, warm_up, ticks = ...
package.path = folder .. "/?.lua"

local program = require(name)
if program.start then
  program.start()
end
for _ = 1, tonumber(warm_up) do
  program.tick()
end
local began = os.clock()
for _ = 1, tonumber(ticks) do
  program.tick()
end
print((os.clock() - began) * 1000 / ticks, program.check())
