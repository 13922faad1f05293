-- The Salt Flat at noon: dust devils spin far out on the crust.

local regions = require("regions")

local tuning = data.space_cowboy.frontier_regions.salt_flat

regions.define("salt_flat", {
  dress = function(section)
    for side = -1, 1, 2 do
      local position = vec(side * random.number(70, 160), 0, -section.length * random.number(0, 1))
      world.spawn(tuning.dust_devil, { parent = section.entity, position = position })
    end
  end,
})
