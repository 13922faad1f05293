-- How a run appears among Moonrail's replays. Only building and testing count as time played, so a run in which the
-- player merely looked at a level or a menu is not kept.

local letters = require("lib.text")
local session = require("session")
local text = require("text")

local TICKS_PER_SECOND = 60
--- In bytes. A level's name may be of any length, and a listing's title may not.
local LONGEST_TITLE = 100

local played_ticks = 0
--- Play goes on for a while after each edit or test, since the player is thinking or watching.
local busy_until = 0

local function publish()
  local best = session.best_win()
  local title = game.level() and session.level.title
  game.set_listing({
    title = title and string.sub(title, 1, letters.step(title, LONGEST_TITLE, 1)),
    score = best and locale.text("listing-score", { amount = text.money(best.score) }),
    seconds = played_ticks / TICKS_PER_SECOND,
  })
end

local function note_activity()
  busy_until = game.tick() + data.puente.view.idle_seconds * TICKS_PER_SECOND
end

events.on("puente.design_changed", note_activity)
events.on("puente.won", publish)

events.on("puente.trial_began", function(trial)
  if not trial.is_replay then
    note_activity()
  end
end)

events.on("tick", function()
  local is_crossing = session.trial and session.trial.departure and not session.verdict and world.speed() > 0
  local is_playing = is_crossing or game.tick() <= busy_until
  if is_playing then
    played_ticks = played_ticks + 1
  end
  if game.tick() == 1 or is_playing and played_ticks % TICKS_PER_SECOND == 1 then
    publish()
  end
end)
