-- The screen on which a level is played.

local bars = require("screens.bars")
local beam_look = require("view.beam_look")
local bookmark = require("bookmark")
local commands = require("screens.commands")
local cursor = require("editor.cursor")
local design = require("design")
local dialog = require("screens.dialog")
local faults = require("faults")
local hud = require("screens.hud")
local level_file = require("level_file")
local marks = require("view.marks")
local notice = require("screens.notice")
local overlay = require("editor.overlay")
local pace = require("screens.pace")
local pen = require("editor.pen")
local piston_panel = require("editor.piston_panel")
local progress = require("progress")
local selection = require("editor.selection")
local session = require("session")
local shots = require("screens.shots")
local sketch = require("editor.sketch")
local text = require("text")
local toolbar = require("screens.toolbar")
local tutorial = require("editor.tutorial")
local verdict = require("screens.verdict")
local viewport = require("view.viewport")

local play = {}

---@type Dialog?
local box = nil
--- Why the level's file, as last saved, was not taken up.
---@type string?
local level_problem = nil

--- The design given with `--load`, which must fit the level.
---@param level PuenteLevel
---@return Beam[]?
local function loaded_design(level)
  local document, file = game.loaded()
  if not file then
    return nil
  end
  local beams, problem = design.read(document)
  problem = problem or faults.first(beams or {}, level)
  if problem then
    error(file .. ": " .. problem, 0)
  end
  return design.sorted(beams or {})
end

function play.open()
  local id = session.level_id()
  local level, problem = level_file.load(id)
  session.level = level or error(problem, 0)
  local loaded = loaded_design(session.level)
  bookmark.set_level(id)
  progress.secure_best(id, session.level)
  session.medals = progress.medals(id, session.level)
  session.slot = progress.slot(id)
  session.beams = loaded or progress.design(id, session.slot)
  viewport.fit(session.level)
  viewport.cut()
  if loaded then
    session.run_train()
    return
  end
  session.reset()
  local received = bookmark.take_bridge(id)
  if received then
    require("screens.shelf").take(received)
  end
end

function play.reload()
  local level, problem = level_file.load(session.level_id())
  level_problem = problem
  session.set_level(level or session.level)
end

---@return PuenteLevel
function play.level()
  return session.level
end

function play.tick()
  pace.update()
  shots.update(box == nil)
end

---@return string? words
---@return boolean? is_warning
local function status()
  local trial, part = session.trial, pace.replay_part()
  if level_problem then
    return level_problem, true
  elseif not trial and next(sketch.faults) then
    return locale.text("crossed-beams"), true
  elseif selection.active then
    local hint = selection.stamp and "hint-paste" or "hint-select"
    return locale.text(hint .. (cursor.by_mouse() and "-mouse" or "-keys"), { place = text.key("place") })
  elseif pen.stroke and pen.stroke.chained and not pen.stroke.moves and #session.level.tutorial == 0 then
    local keys = { place = text.key("place"), ui_back = text.key("ui_back") }
    return locale.text(cursor.by_mouse() and "hint-chain-mouse" or "hint-chain-keys", keys)
  elseif not trial then
    return not tutorial.points_at_test_button() and session.level.hint or nil
  elseif part == "slow" then
    return locale.text("slow-replay")
  elseif session.verdict then
    return nil
  elseif not trial.departure and trial.first_break then
    return locale.text("broke-by-itself"), true
  end
  return not trial.departure and locale.text("point-at-beam") or nil
end

--- Hides the rush with which a replay gets to its place.
---@param share number
local function draw_rewinding(share)
  local width, height = draw.size()
  draw.rect(0, 0, width, height, "#141826")
  draw.text(locale.text("rewinding"), width / 2, height / 2 - 40, { size = 24, align = "center" })
  draw.rect(width / 2 - 120, height / 2, 240 * (1 - share), 6, data.puente.view.interface.accent)
end

local function draw_bridge()
  local trial, shown = session.trial, session.shown
  cursor.update(session.level, box ~= nil or session.verdict ~= nil)
  if trial and shown then
    beam_look.show_forces(shown.members)
    marks.first_break(trial)
  elseif not box then
    local tool = selection.active and selection or pen
    tool.update()
  end
end

--- What points at the bridge comes after the panels, which would hide it.
---@param result PuenteResult
local function draw_hud(result)
  if session.trial then
    hud.forces(result)
  else
    hud.goals(session.level, session.medals)
  end
  if not box and not session.trial then
    piston_panel.draw()
  end
  events.emit("puente.hud", session.level)
  if not box and session.shown then
    marks.hovered_force(session.shown.members)
  elseif not box then
    overlay.draw()
  end
end

--- The key steps back from a stroke or a selection, then from a test, then from the level. The button leaves at once.
local function go_back()
  local by_key = input.pressed("ui_back")
  if by_key and session.trial then
    session.reset()
  elseif not (by_key and (pen.cancel() or selection.cancel())) then
    session.leave()
  end
end

---@param slots Slots
---@return boolean edits Whether the player asked for the level editor.
local function draw_top_buttons(slots)
  -- In a test the key does something else, so the button does not show it.
  local key = not session.trial and "ui_back" or nil
  if bars.button(locale.text("levels"), key, slots) or session.trial and input.pressed("ui_back") then
    go_back()
  end
  if bars.button(locale.text("bridges"), "bridges", slots) then
    box = require("screens.shelf").open()
  end
  if bars.button(locale.text("help"), "help", slots) then
    box = require("screens.help")
  end
  local edits = bars.button(locale.text("edit-level"), "edit_level", slots, { disabled = session.trial ~= nil })
  if not session.trial then
    toolbar.gif_button(slots)
  end
  if bars.commands(slots) then
    box = commands.open()
  end
  return edits
end

---@return string? screen The one to go to.
---@return table? original The level to edit there.
function play.draw()
  draw_bridge()
  local result, part, share = session.report(), pace.replay_part()
  if part == "seeking" then
    draw_rewinding(share)
  end
  local slots = bars.top()
  hud.money(result.cost, session.level)
  draw_hud(result)
  if box then
    bars.title(session.level.title, slots)
    box = dialog.run(box)
    return nil
  end
  notice.draw(status())
  if session.verdict then
    verdict.draw(session.verdict)
  end
  toolbar.draw()
  local edits = draw_top_buttons(slots)
  bars.title(session.level.title, slots)
  return edits and "level_editor" or nil, { id = session.level_id(), level = session.level }
end

return play
