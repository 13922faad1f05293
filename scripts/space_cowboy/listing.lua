-- How a ride appears in the menu's list of replays.

local lib_text = require("lib.text")
local mode = require("mode")
local run = require("run")

local listing = {}

function listing.update()
  game.set_listing({
    title = locale.text("mode-" .. mode.id),
    details = locale.text("seed", { seed = string.format("%d", game.seed()) }),
    score = locale.text("listing-score", { score = lib_text.number(run.result.score) }),
    seconds = run.result.time,
  })
end

return listing
