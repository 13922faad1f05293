-- What the camera looks at while a level is played.

local bars = require("screens.bars")
local grid = require("grid")
local pace = require("screens.pace")
local session = require("session")
local verdict = require("screens.verdict")
local viewport = require("view.viewport")

local shots = {}

--- Around the middle of a car, and then below and above all that is shown.
local CAR, BELOW, ABOVE = vec(2.5, 2.5), vec(2.5, 0.5), vec(2.5, 4)

--- The win after which the player took the camera back.
---@type Verdict?
local steered_after = nil

--- The whole bridge and every train, above the verdict.
---@param trial Trial
---@return vector view
local function group_photo(trial)
  local low, high = viewport.bounds(session.level, session.beams)
  for _, train in ipairs(trial.trains) do
    for _, car in ipairs(train.cars) do
      low = vector.min(low, car:position() - CAR)
      high = vector.max(high, car:position() + CAR)
    end
  end
  local _, height = draw.size()
  return viewport.framing(low - BELOW, high + ABOVE, bars.TOP, height - bars.BOTTOM - verdict.WIN_HEIGHT - 10)
end

---@return vector? view Nil for the one that the player chose.
local function wanted_view()
  local trial, shown, ended = session.trial, session.shown, session.verdict
  if not trial or not shown then
    return nil
  elseif pace.replay_part() and trial.first_break and not game.reduced_motion() then
    return viewport.close_up(grid.to_world(trial.first_break.point))
  elseif ended and ended.outcome == "won" and not shown.is_replay then
    return ended ~= steered_after and group_photo(trial) or nil
  end
  -- Going along with the first train would take the view away from the traffic that comes after it.
  local is_alone = #shown.trains == 1 and #session.level.boats == 0
  return shown.departure and (is_alone or settings.follow_train) and viewport.following(shown.train_x) or nil
end

---@param can_steer boolean
function shots.update(can_steer)
  if can_steer and input.pressed("fit_view") then
    viewport.fit(session.level)
    steered_after = nil
  elseif can_steer and viewport.steer() then
    steered_after = session.verdict
  end
  viewport.update(wanted_view())
end

return shots
