-- Frontier: Classic with regions, set pieces, risk and goals. Each file adds its part through rules and events.

-- Frontier's kinds join the game's before any mod's code runs, so that a mod which changes every kind finds them.
for id, kind in pairs(data.space_cowboy.frontier_obstacles) do
  data.space_cowboy.obstacles.kinds[id] = kind
end
for id, kind in pairs(data.space_cowboy.frontier.pickups) do
  data.space_cowboy.pickups.kinds[id] = kind
end

-- The track.
require("frontier.layout")
require("frontier.gold")
require("frontier.signals")
require("frontier.travel")
require("frontier.upkeep")
require("frontier.pieces.crossings")
require("frontier.pieces.falls")
require("frontier.pieces.fields")
require("frontier.pieces.leaps")
require("frontier.pieces.roamers")
require("frontier.pieces.walls")
require("frontier.regions.canyon")
require("frontier.regions.cinder_fields")
require("frontier.regions.crystal_cave")
require("frontier.regions.ghost_town")
require("frontier.regions.salt_flat")
require("frontier.regions.ship_graveyard")
require("frontier.regions.storm")

-- The ride.
require("frontier.perks")
require("frontier.boost")
require("frontier.scrapes")
require("frontier.score")
require("frontier.goals")

-- Picture and sound.
require("frontier.sky")
require("frontier.music")
require("frontier.feedback")
