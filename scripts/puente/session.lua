-- A level being played: building, testing, running the train, and the verdict.

local bookmark = require("bookmark")
local budget = require("budget")
local cost = require("cost")
local faults = require("faults")
local medals = require("medals")
local progress = require("progress")
local replay = require("replay")
local sketch = require("editor.sketch")
local stage = require("stage")
local train = require("train")
local trials = require("trial")
local win = require("win")

---@class PuenteResult
---@field cost number
---@field broken integer
---@field peak_stress number
---@field score number? The money left after a win.

---@class Verdict
---@field outcome "won"|"lost"
---@field reason string
---@field result PuenteResult
---@field cheapest boolean
---@field medals table<Medal, boolean> Those that this bridge earned.
---@field held_before table<Medal, true?>
---@field tick integer

---@class Session
---@field level PuenteLevel
---@field beams Beam[]
---@field slot integer Which of the level's designs `beams` is.
---@field medals table<Medal, true?> Those that the player has for this level.
---@field trial Trial? Nil while building.
---@field shown Trial? What is in the world: the trial, or a replay of it.
---@field verdict Verdict?
---@field edited boolean Whether a reload came during the trial, so that it cannot be repeated.
local session = { beams = {}, slot = 1, medals = {}, edited = false }

--- The result of the cheapest win in this run. Between trials the run counts as that, and so is filed as won.
---@type table?
local best_win = nil

---@return integer
local function settling_steps()
  return math.round(data.puente.rules.settle_seconds * trials.STEPS_PER_SECOND)
end

---@return string
function session.level_id()
  return (assert(game.level()))
end

--- Back to building, with every part where it was drawn.
function session.reset()
  session.trial, session.shown, session.verdict = nil, nil, nil
  game.set_outcome(best_win and "won" or "running")
  stage.set(session.level)
  train.spawn(session.level)
  sketch.show(session.beams, session.level)
  events.emit("puente.building", session.level)
end

---@param beams Beam[] Sorted.
function session.set_design(beams)
  session.beams = beams
  sketch.show(beams, session.level)
  progress.save_design(session.level_id(), session.slot, beams)
  events.emit("puente.design_changed", beams, session.level)
end

--- Goes on building with another of the level's designs.
---@param slot integer
function session.choose_slot(slot)
  if slot ~= session.slot then
    session.slot = slot
    session.beams = progress.design(session.level_id(), slot)
    progress.save_slot(session.level_id(), slot)
  end
  session.reset()
  events.emit("puente.design_changed", session.beams, session.level)
end

--- Sends the train over a bridge only for show: nothing is judged.
---@param level PuenteLevel
---@param beams Beam[]
function session.exhibit(level, beams)
  session.level = level
  session.beams = beams
  session.shown = trials.begin(level, beams, true)
  session.shown.departure = settling_steps()
end

--- Takes an edited level, and leaves a bridge under test standing.
---@param level PuenteLevel
function session.set_level(level)
  session.level = level
  if session.trial and session.shown then
    session.trial.level, session.shown.level, session.edited = level, level, true
    stage.refresh(level)
  else
    session.reset()
  end
end

--- Lets the bridge carry its own weight.
---@return string? refusal
function session.test()
  local refusal = faults.first(session.beams, session.level)
  if not refusal then
    store.begin_attempt()
    game.set_outcome("running")
    session.trial = trials.begin(session.level, session.beams, false)
    session.shown, session.verdict, session.edited = session.trial, nil, false
  end
  return refusal
end

--- Starts the train as soon as the bridge has settled, and tests the bridge first if need be.
---@return string? refusal
function session.run_train()
  local refusal = (not session.trial or session.shown ~= session.trial) and session.test() or nil
  local trial = session.trial
  if trial and not refusal and not trial.departure then
    trial.departure = math.max(settling_steps(), trial.steps + 1)
  end
  return refusal
end

---@return boolean
function session.can_replay()
  local trial = session.trial
  local still_crossing = trial and trial.departure and not session.verdict
  return trial ~= nil and trial.first_break ~= nil and not still_crossing and not session.edited
end

function session.replay()
  session.shown = replay.begin(assert(session.trial), session.beams)
end

--- As it stood at the verdict, once there is one.
---@return PuenteResult
function session.result()
  local trial = session.trial
  return session.verdict and session.verdict.result
    or {
      cost = cost.of_design(session.beams, session.level),
      broken = trial and trial.broken or 0,
      peak_stress = trial and math.round(trial.peak_stress * 1000) / 1000 or 0,
    }
end

--- The result of the cheapest win in this run.
---@return table?
function session.best_win()
  return best_win
end

--- Sets the result of the run, and returns that of the bridge on screen.
---@return PuenteResult
function session.report()
  local result = session.result()
  game.set_result(not session.trial and best_win or result)
  return result
end

--- Ends the run as its cheapest win, if it had one.
---@param level string? The id of the level to play next.
function session.leave(level)
  if best_win then
    game.set_outcome("won")
    game.set_result(best_win)
  end
  local entry = levels.get(game.level() or "")
  if not level and entry and entry.own then
    bookmark.leave_screen("my_levels")
  end
  game.restart({ level = level })
end

---@param trial Trial
local function judge(trial)
  local outcome, reason = win(trial)
  if not outcome then
    return
  end
  game.set_outcome(outcome)
  local result = session.result()
  result.score = outcome == "won" and budget.of(session.level) - result.cost or nil
  if outcome == "won" and (not best_win or result.score > best_win.score) then
    best_win = result
  end
  local id, level = session.level_id(), session.level
  local cheapest = outcome == "won" and progress.save_win(id, level, session.beams, result)
  session.verdict = {
    outcome = outcome,
    reason = reason or "",
    result = result,
    cheapest = cheapest,
    medals = outcome == "won" and medals.earned(result, level) or {},
    held_before = session.medals,
    tick = game.tick(),
  }
  session.medals = progress.medals(id, level)
  events.emit(outcome == "won" and "puente.won" or "puente.lost", trial, result)
end

events.on("break", function(joint, force)
  if session.shown then
    trials.note_break(session.shown, joint, force)
  end
end)

events.on("step", function()
  local shown = session.shown
  if shown then
    trials.step(shown)
    if not shown.is_replay and not session.verdict then
      judge(shown)
    end
  end
end)

return session
