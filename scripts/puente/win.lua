-- When a level is won or lost. It is asked after every step of a trial, until it answers.

local traffic = require("traffic")

local limits = data.puente.rules

---@alias Outcome "won"|"lost"

---@type fun(trial: Trial): Outcome?, string?
local win = rules.define("win", function(trial)
  if trial.train_drop > limits.fall_depth then
    return "lost", locale.text("train-fell")
  elseif trial.boats.collision then
    return "lost", locale.text("boat-hit")
  elseif trial.train_x >= limits.goal_x and not traffic.is_pending(trial) then
    return "won", locale.text("train-arrived")
  elseif trial.stalled_seconds > limits.stall_seconds then
    return "lost", locale.text("train-stalled")
  end
  return nil
end)

return win
