-- The patches are the region, its obstacle, its set piece and its bounty. This file is what data cannot say.

local regions = require("space_cowboy.regions")
local set_pieces = require("space_cowboy.set_pieces")

regions.define("glacier", {
  dress = function(section)
    for side = -1, 1, 2 do
      local position = vec(side * random.number(60, 110), 0, -section.length * random.number(0, 1))
      world.spawn(data.glacier.glacier.iceberg, { parent = section.entity, position = position })
    end
  end,
})

-- Rows of blocks slide across, each the other way. `put` leaves out those that would be on the lane.
set_pieces.define("glacier_floes", function(stage, piece)
  for row, along in ipairs(stage:rows(piece.rows)) do
    local floes = stage:moving(0, along, function(eta)
      return vec((-1) ^ row * piece.speed * eta, 0, 0)
    end, { drift = piece.speed })
    for x = -stage.edge, stage.edge, piece.spacing do
      floes:put("glacier_block", x, along)
    end
    stage:arrow(along)
  end
end)
