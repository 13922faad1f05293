-- Announces each set piece a few seconds before the pod reaches it, and again once the pod is through.

local run = require("run")
local track = require("track")

local all_pieces = data.space_cowboy.set_pieces
local tuning = data.space_cowboy.frontier.signals

local signals = {
  ---@type string? The set piece that has been announced, until the pod reaches it.
  ahead = nil,
}

--- The indices of the last sections whose set pieces were announced and cleared.
local announced, cleared = 0, 0

---@param section Section?
local function watch(section)
  local piece = section and all_pieces[section.set_piece]
  if not section or not piece then
    return
  end
  local to_start = section.start + section.length * piece.from - run.distance()
  local to_finish = section.start + section.length * piece.to - run.distance()
  if section.index > announced and to_start < track.scroll_speed * tuning.seconds then
    announced = section.index
    signals.ahead = section.set_piece
    events.emit("space_cowboy.set_piece_ahead", section.set_piece, section)
  elseif section.index == announced and to_start < 0 then
    signals.ahead = nil
  end
  if section.index > cleared and to_finish < -tuning.cleared_metres then
    cleared = section.index
    events.emit("space_cowboy.set_piece_cleared", section.set_piece, section)
  end
end

--- An arrow hangs at the camera's height, and would fill the screen as it went by.
local function hide_passing_arrow()
  local arrow, distance = world.nearest("arrow", camera.position())
  if arrow and distance < tuning.arrow_metres then
    arrow:set_visible(false)
  end
end

events.on("step", function()
  if run.phase == "flying" then
    watch(track.section(track.crossed + 1))
    watch(track.section(track.crossed + 2))
    hide_passing_arrow()
  end
end)

return signals
