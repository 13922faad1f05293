-- SpaceCowboy. The pod stays near the origin, facing -z, and the canyon comes to it.

local animation = require("animation")
local audio = require("audio")
local chase = require("chase")
local controls = require("controls")
local effects = require("effects")
local ghost = require("ghost")
local listing = require("listing")
local mode = require("mode")
local movers = require("movers")
local pod = require("pod")
local records = require("records")
local run = require("run")
local scenery = require("scenery")
local screens = require("screens")
local spelling = require("spelling")
local track = require("track")
local wreckage = require("wreckage")

events.on("start", function()
  spelling.check_frontier()
  scenery.build()
  pod.spawn()
  animation.build()
  track.start()
  scenery.enter(track.section(1))
  movers.step(0)
  ghost.spawn()
  effects.refresh()
  screens.start()
  listing.update()
  if not game.from_menu() then
    run.begin()
  end
  chase.start()
end)

events.on("tick", function(dt)
  run.watch_for_pause()
  if not run.paused then
    if run.phase ~= "crashed" then
      controls.read()
      pod.fly()
    end
    if run.phase == "flying" then
      track.drive()
      movers.step(run.result.time)
    end
    chase.update(dt)
  end
  run.report()
  audio.update()
end)

events.on("step", function()
  if run.phase == "flying" then
    run.step()
    ghost.step()
    -- A ride may be given up at any moment, and its recording should have all but the last second.
    if run.steps % 60 == 1 then
      ghost.share()
      listing.update()
    end
  end
  if run.phase ~= "crashed" then
    animation.step()
    effects.step()
  end
end)

events.on("space_cowboy.section", function(crossed)
  scenery.enter(track.section(crossed + 1))
end)

events.on("space_cowboy.crashed", function(result)
  records.add(result)
  ghost.save(result)
  ghost.share()
  listing.update()
  wreckage.scatter(result.speed)
end)

events.on("draw", screens.draw)

events.on("reload", function()
  spelling.check_frontier()
  scenery.build()
  screens.start()
  if run.phase ~= "crashed" then
    animation.build()
    track.rebuild_ahead()
  end
  effects.refresh()
end)

-- All the above is Classic. Frontier changes it as a mod would, through its rules and events.
if mode.is_frontier then
  require("frontier")
end
