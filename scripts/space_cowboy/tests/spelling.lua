local spelling = require("spelling")

local game_data = data.space_cowboy

spec.test("a misspelt perk is named with its entry", function()
  game_data.frontier_regions.marsh = { name = "Marsh", perks = { darg = 2 } }
  spec.fails(spelling.check_frontier, "data/frontier_regions.json: marsh.perks: expected one of boost, burn,")
  game_data.frontier_regions.marsh = nil
  game_data.garage.attachments.magnet.perks = { raech = 2 }
  spec.fails(spelling.check_frontier, "data/garage.json: attachments.magnet.perks: expected one of")
end)

spec.test("a bounty that could never be met is refused", function()
  game_data.bounties.mine = { order = 1, stat = "shaves", goal = 2 }
  spec.fails(spelling.check_frontier, "data/bounties.json: mine.stat: expected one of")
  game_data.bounties.mine = { order = 1, stat = "visit", of = "train", goal = 1 }
  spec.fails(spelling.check_frontier, "data/bounties.json: mine.of: expected one of canyon,")
end)

spec.test("a region that would fail only once the pod is in it is refused", function()
  game_data.frontier_regions.marsh = { name = "Marsh", brush = "cactis" }
  spec.fails(spelling.check_frontier, "data/frontier_regions.json: marsh.brush: expected one of")
  game_data.frontier_regions.marsh = { name = "Marsh", weather = { count = 40 } }
  spec.fails(spelling.check_frontier, 'data/frontier_regions.json: marsh.weather: "emitter" is missing')
end)

spec.test("a mod may remove an obstacle of Classic that Frontier names", function()
  game_data.obstacles.kinds.cactus = nil
  spelling.check_frontier()
  spec.fails(function()
    spelling.expect_obstacle("put: kind", "cactuss")
  end, "put: kind: expected one of")
end)

spec.test("a set piece with a wrong place, lane or cue is refused", function()
  game_data.set_pieces.maze = { from = 30, to = 70 }
  spec.fails(spelling.check_frontier, "data/set_pieces.json: maze: expected shares of the section")
  game_data.set_pieces.maze = { from = 0.3, to = 0.7, lane = "stright" }
  spec.fails(spelling.check_frontier, "data/set_pieces.json: maze.lane: expected one of straight, weave")
  game_data.set_pieces.maze = { from = 0.3, to = 0.7, cue = "nope" }
  spec.fails(spelling.check_frontier, "data/set_pieces.json: maze.cue: expected one of")
end)

spec.test("a mod's feat is a stat, and its source is a perk", function()
  game_data.frontier.feats.lasso = { source = "cattle", points = 10 }
  game_data.bounties.mine = { order = 1, stat = "lasso", goal = 2, description = "Rope two" }
  game_data.frontier_regions.canyon.perks = { cattle = 2 }
  spelling.check_frontier()
end)

spec.test("a set piece that no script builds is refused", function()
  local set_pieces = require("set_pieces")
  set_pieces.check()
  game_data.set_pieces.maze = { name = "Maze" }
  spec.fails(set_pieces.check, "data/set_pieces.json: maze: no script calls set_pieces.define for it")
end, { level = "frontier" })
