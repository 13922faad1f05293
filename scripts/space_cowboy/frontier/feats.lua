-- Turns what the pod does into feats. data/frontier.json says what each pays in points, multiplier and fuel.

local run = require("run")

local tuning = data.space_cowboy.frontier

local last_shave = -math.huge

---@param id string? A key of `feats`. Anything else pays nothing.
local function award(id)
  if tuning.feats[id] and run.phase == "flying" then
    events.emit("space_cowboy.feat", id, tuning.feats[id])
  end
end

events.on("space_cowboy.close_shave", function()
  -- A wall is many obstacles, and a fast pod would be paid for each.
  if run.result.time - last_shave >= tuning.seconds_between_shaves then
    last_shave = run.result.time
    award("shave")
  end
end)

-- A mod's pickup pays too, as `pickup` unless it has a feat of its own.
events.on("space_cowboy.picked_up", function(kind)
  award(tuning.feats[kind] and kind or "pickup")
end)

events.on("space_cowboy.smashed", function()
  award("smash")
end)

events.on("space_cowboy.landed", function()
  award("jump")
end)

events.on("space_cowboy.set_piece_cleared", function()
  award("set_piece")
end)
