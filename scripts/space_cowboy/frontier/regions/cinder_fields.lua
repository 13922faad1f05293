-- The Cinder Fields: gouts of lava leap from one river to the other, high over the track.

local regions = require("regions")

local tuning = data.space_cowboy.frontier_regions.cinder_fields

regions.define("cinder_fields", {
  dress = function(section)
    for arc = 1, tuning.arcs do
      local position = vec(0, -4, -section.length * (arc - random.number(0, 1)) / tuning.arcs)
      local wheel = world.spawn({ parent = section.entity, position = position, spin = (-1) ^ arc * tuning.arc_spin })
      local first = random.number(0, 2 * math.pi)
      for gout = 1, tuning.gouts do
        local turn = first - (-1) ^ arc * gout * tuning.gout_spacing
        local place = vec(math.cos(turn), math.sin(turn), 0) * tuning.arc_radius
        world.spawn(tuning.gout, { parent = wheel, position = place, scale = 1 - (gout - 1) / tuning.gouts })
      end
    end
  end,
})
