-- The Ghost Town by moonlight: a phantom herd runs across the sky.

local regions = require("regions")

local tuning = data.space_cowboy.frontier_regions.ghost_town

regions.define("ghost_town", {
  dress = function(section)
    local centre = vec(0, -tuning.herd_depth, -section.length * random.number(0.4, 0.9))
    -- They ride the rim of a great wheel, most of which is under the ground.
    local wheel = world.spawn({ parent = section.entity, position = centre, spin = vec(0, 0, -tuning.herd_spin) })
    for place = 1, tuning.herd_size do
      local turn = 2 * math.pi * (place + random.number(0, 0.6)) / tuning.herd_size
      local position = vec(-math.sin(turn), math.cos(turn), 0) * (tuning.herd_radius + random.number(0, 8))
      world.spawn(tuning.phantom, { parent = wheel, position = position, rotation = turn })
    end
  end,
})
