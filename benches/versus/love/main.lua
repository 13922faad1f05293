-- LÖVE's side. It takes WORKLOAD WARM_UP TICKS, and prints the milliseconds a tick and a check value.
local workloads = require("workloads")

function love.run()
  local name, warm_up, ticks = arg[2], tonumber(arg[3]), tonumber(arg[4])
  local whole = name:find("-whole") ~= nil
  local work, began = workloads[name:gsub("-whole", "")](), 0
  for tick = 1, warm_up + ticks do
    began = tick == warm_up + 1 and love.timer.getTime() or began
    work.tick(tick)
    if whole then
      love.graphics.clear(0.07, 0.08, 0.13)
      work.draw()
      love.graphics.present()
    elseif work.prepare then
      work.prepare()
    end
  end
  print((love.timer.getTime() - began) * 1000 / ticks, work.check())
  return function()
    return 0
  end
end
