-- LÖVE's side. It reads "WORKLOAD WARM_UP TICKS" lines, and answers each with milliseconds a tick and a check value.
local workloads = require("workloads")

function love.run()
  for line in io.input():lines() do
    local name, warm_up, ticks = line:match("(%S+) (%d+) (%d+)")
    local whole = name:find("-whole") ~= nil
    local work = workloads[name:gsub("-whole", "")]()
    local spent = 0
    for tick = 1, warm_up + ticks do
      local began = love.timer.getTime()
      work.tick(tick)
      if whole then
        love.graphics.clear(0.07, 0.08, 0.13)
        love.graphics.draw(work.batch)
        love.graphics.present()
      end
      spent = spent + (tick > tonumber(warm_up) and love.timer.getTime() - began or 0)
    end
    print(spent * 1000 / ticks, work.check())
    io.flush()
    if work.world then
      work.world:destroy()
    end
    collectgarbage()
  end
end
