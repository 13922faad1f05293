-- The Ship Graveyard: the wrecks still have fuel in them.

local lane = require("lane")
local pickups = require("pickups")
local regions = require("regions")

local tuning = data.space_cowboy.frontier_regions.ship_graveyard

regions.define("ship_graveyard", {
  dress = function(section)
    local along = section.length * tuning.salvage_share
    -- At the lane's very edge, so that it takes a small swerve.
    local x = lane.at(section, along) + random.choice({ -1, 1 }) * (section.clearance + 1)
    pickups.spawn(section, "fuel", x, along)
  end,
})
