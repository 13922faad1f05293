-- Dusk Canyon: vultures wheel over the track.

local regions = require("regions")

local tuning = data.space_cowboy.frontier_regions.canyon

regions.define("canyon", {
  dress = function(section)
    local position = vec(random.number(-20, 20), random.number(24, 34), -section.length * random.number(0.3, 0.9))
    world.spawn(tuning.vultures, { parent = section.entity, position = position })
  end,
})
