-- The buttons along the bottom of the play screen.

local bars = require("screens.bars")
local materials = require("materials")
local notice = require("screens.notice")
local pace = require("screens.pace")
local session = require("session")
local text = require("text")
local tools = require("editor.tools")

local toolbar = {}

local MARGINS = 28

---@param slots Slots
---@param room number
local function building(slots, room)
  local offered, names = materials.offered(session.level), {}
  for place, id in ipairs(offered) do
    names[place] = text.name("materials", id)
  end
  if #offered > 0 then
    local left_over = room - bars.history_width() - bars.width({ clear = locale.text("clear") })
    tools.material = offered[bars.choice(names, table.find(offered, tools.material) or 1, slots, left_over)]
  end
  slots(0)
  local step = bars.history(tools.history, slots)
  if step then
    tools[step]()
  end
  if bars.button(locale.text("clear"), "clear", slots, { disabled = #session.beams == 0 }) then
    tools.clear()
  end
end

---@param slots Slots
local function testing(slots)
  if bars.button(locale.text("pause"), "pause", slots, { selected = pace.paused }) then
    pace.paused = not pace.paused
  end
  if bars.button(locale.text("slow"), "slow_motion", slots, { selected = pace.gear == "slow" }) then
    pace.gear = pace.gear ~= "slow" and "slow" or nil
  end
  if bars.button(locale.text("fast"), "fast_forward", slots, { selected = pace.gear == "fast" }) then
    pace.gear = pace.gear ~= "fast" and "fast" or nil
  end
  if session.can_replay() and bars.button(locale.text("replay-collapse"), "replay", slots) then
    session.replay()
  end
end

function toolbar.draw()
  local left, right = bars.bottom()
  local trial = session.trial
  if trial then
    testing(left)
  else
    local labels =
      { run_train = locale.text("run-train"), test_bridge = locale.text("test-bridge"), reset = locale.text("reset") }
    building(left, draw.size() - bars.width(labels) - MARGINS)
  end
  local departed = trial ~= nil and trial.departure ~= nil or session.verdict ~= nil
  if bars.button(locale.text("run-train"), "run_train", right, { primary = trial ~= nil, disabled = departed }) then
    notice.refuse(session.run_train())
    tools.stroke, pace.paused = nil, false
  end
  if bars.button(locale.text("test-bridge"), "test_bridge", right, { primary = true, disabled = trial ~= nil }) then
    notice.refuse(session.test())
    tools.stroke = nil
  end
  if bars.button(locale.text("reset"), "reset", right, { disabled = not trial }) then
    session.reset()
  end
end

return toolbar
