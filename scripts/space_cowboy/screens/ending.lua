-- What the game-over screens of both modes have in common.

local buttons = require("screens.buttons")
local mode = require("mode")
local records = require("records")
local run = require("run")
local style = require("screens.style")
local ui = require("lib.ui")

local tuning = data.space_cowboy.interface

local ending = {}

local crashed_at, still_steering = 0, true

--- How the ride compares with a rival's, or else with the player's best.
---@return string
function ending.verdict()
  local best, rival = records.best(), game.rival()
  local to_beat = rival and type(rival.result) == "table" and rival.result.score
  if type(to_beat) == "number" then
    local lead = run.result.score - math.floor(to_beat)
    return locale.text(lead < 0 and "behind-rival" or "ahead-of-rival", { points = math.abs(lead) })
  elseif run.assisted then
    return locale.text("no-record-autopilot")
  elseif mode.is_practice then
    return locale.text("no-record-practice")
  elseif records.place_of_run(best) == 1 then
    return locale.text("new-best")
  elseif not store.keeps_records() then
    return locale.text("no-record-edited")
  elseif best[1] and best[1].score == run.result.score then
    return locale.text("level-with-best")
  end
  return best[1] and locale.text("short-of-best", { points = best[1].score - run.result.score }) or ""
end

--- Draws the crash's flash.
---@return number fresh From 1 at the crash down to 0.
function ending.flash()
  local fresh = game.reduced_motion() and 0 or math.max(0, 1 - (game.time() - crashed_at) / tuning.flash_seconds)
  if fresh > 0 then
    local width, height = draw.size()
    draw.rect(0, 0, width, height, draw.alpha(style.colors.cream, 0.6 * fresh))
  end
  return fresh
end

---@param column Column
function ending.retry_and_new_track(column)
  -- An arrow that was held into the crash must not walk the focus away from Retry.
  still_steering = still_steering and (input.down("forward") or input.down("back"))
  if still_steering then
    ui.focus(locale.text("retry"))
  end
  buttons.retry(column, 46, true)
  if buttons.with_key(locale.text("new-track"), "new_track", column, 36) then
    mode.again()
  end
end

---@return string
function ending.seed()
  local is_daily = game.seed() == records.daily_seed()
  return locale.text(is_daily and "daily-seed" or "seed", { seed = string.format("%d", game.seed()) })
end

events.on("space_cowboy.crashed", function()
  crashed_at = game.time()
end)

return ending
