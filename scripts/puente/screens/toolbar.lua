-- The buttons along the bottom of the play screen.

local bars = require("screens.bars")
local materials = require("materials")
local notice = require("screens.notice")
local pace = require("screens.pace")
local session = require("session")
local tools = require("editor.tools")

local toolbar = {}

---@param slots Slots
local function building(slots)
  local offered, names = materials.offered(session.level), {}
  for place, id in ipairs(offered) do
    names[place] = materials.get(id).name
  end
  if #offered > 0 then
    tools.material = offered[bars.choice(names, table.find(offered, tools.material) or 1, slots)]
  end
  slots(12)
  local step = bars.history(tools.history, slots)
  if step then
    tools[step]()
  end
  if bars.button("Clear", "clear", slots, { disabled = #session.beams == 0 }) then
    tools.clear()
  end
end

---@param slots Slots
local function testing(slots)
  if bars.button("Pause", "pause", slots, { selected = pace.paused }) then
    pace.paused = not pace.paused
  end
  if bars.button("Slow", "slow_motion", slots, { selected = pace.gear == "slow" }) then
    pace.gear = pace.gear ~= "slow" and "slow" or nil
  end
  if bars.button("Fast", "fast_forward", slots, { selected = pace.gear == "fast" }) then
    pace.gear = pace.gear ~= "fast" and "fast" or nil
  end
  if session.can_replay() and bars.button("Replay collapse", "replay", slots) then
    session.replay()
  end
end

function toolbar.draw()
  local left, right = bars.bottom()
  local trial = session.trial
  if trial then
    testing(left)
  else
    building(left)
  end
  local departed = trial ~= nil and trial.departure ~= nil or session.verdict ~= nil
  if bars.button("Run Train", "run_train", right, { primary = trial ~= nil, disabled = departed }) then
    notice.refuse(session.run_train())
    tools.stroke, pace.paused = nil, false
  end
  if bars.button("Test Bridge", "test_bridge", right, { primary = true, disabled = trial ~= nil }) then
    notice.refuse(session.test())
    tools.stroke = nil
  end
  if bars.button("Reset", "reset", right, { disabled = not trial }) then
    session.reset()
  end
end

return toolbar
