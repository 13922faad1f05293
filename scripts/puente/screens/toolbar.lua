-- The buttons along the bottom of the play screen.

local bars = require("screens.bars")
local clip = require("clip")
local materials = require("materials")
local notice = require("screens.notice")
local pace = require("screens.pace")
local pen = require("editor.pen")
local selection = require("editor.selection")
local session = require("session")
local stock = require("problems.stock")
local text = require("text")
local tools = require("editor.tools")

local toolbar = {}

local MARGINS = 28

---@param slots Slots
local function history(slots)
  slots(0)
  local step = bars.history(tools.history(), slots)
  if step then
    tools[step]()
  end
end

---@param slots Slots
---@param room number
local function drawing(slots, room)
  local offered, names = materials.offered(session.level), {}
  for place, id in ipairs(offered) do
    local name, left = text.name("materials", id), stock.left(session.beams, session.level, id)
    names[place] = left and locale.text("in-stock", { material = name, count = math.max(0, left) }) or name
  end
  local labels = { select = locale.text("select"), clear = locale.text("clear") }
  if #offered > 0 then
    local left_over = room - bars.history_width() - bars.width(labels)
    tools.material = offered[bars.choice(names, table.find(offered, tools.material) or 1, slots, left_over)]
  end
  if bars.button(labels.select, "select", slots) then
    pen.cancel()
    selection.set_active(true)
  end
  history(slots)
  if bars.button(labels.clear, "clear", slots, { disabled = #session.beams == 0 }) then
    tools.commit({})
  end
end

---@param slots Slots
---@param labels table<string, string> By action.
local function selection_buttons(slots, labels)
  local is_empty = #session.beams == 0
  local function button(action, options)
    return bars.button(labels[action], action, slots, options)
  end
  if button("select") then
    selection.set_active(false)
  end
  if button("copy", { disabled = is_empty }) then
    selection.copy()
  end
  if button("paste", { disabled = not selection.copied, selected = selection.stamp ~= nil }) then
    selection.paste()
  end
  if button("mirror", { disabled = is_empty and not selection.stamp }) then
    selection.mirror()
  end
  if button("remove_selected", { disabled = #selection.beams() == 0 }) then
    selection.remove()
  end
end

---@param slots Slots
---@param room number
local function selecting(slots, room)
  local labels = {
    select = locale.text("draw"),
    copy = locale.text("copy"),
    paste = locale.text("paste"),
    mirror = locale.text("mirror"),
    remove_selected = locale.text("remove"),
  }
  bars.squeeze(bars.width(labels) + bars.history_width(), room, function()
    selection_buttons(slots, labels)
    history(slots)
  end)
end

--- It is on the bottom bar during a test, and on the top one afterwards.
---@param slots Slots
function toolbar.gif_button(slots)
  if clip.exists() and bars.button(locale.text("save-gif"), "save_gif", slots) then
    clip.save()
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
  toolbar.gif_button(slots)
end

--- What the two buttons at the right leave for the tools.
---@return number
local function room_for_tools()
  local labels = { run_train = locale.text("run-train"), test_bridge = locale.text("test-bridge") }
  return draw.size() - bars.width(labels) - MARGINS
end

function toolbar.draw()
  local left, right = bars.bottom()
  local trial = session.trial
  if trial then
    testing(left)
  elseif selection.active then
    selecting(left, room_for_tools())
  else
    drawing(left, room_for_tools())
  end
  local departed = trial ~= nil and trial.departure ~= nil or session.verdict ~= nil
  if bars.button(locale.text("run-train"), "run_train", right, { primary = trial ~= nil, disabled = departed }) then
    notice.refuse(session.run_train())
    pace.paused = false
  end
  if not trial and bars.button(locale.text("test-bridge"), "test_bridge", right, { primary = true }) then
    notice.refuse(session.test())
  elseif trial and bars.button(locale.text("reset"), "reset", right) then
    session.reset()
  end
end

return toolbar
