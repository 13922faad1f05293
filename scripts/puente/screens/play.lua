-- The screen on which a level is played.

local bars = require("screens.bars")
local beam_look = require("view.beam_look")
local cursor = require("editor.cursor")
local design = require("design")
local faults = require("faults")
local grid = require("grid")
local help = require("screens.help")
local hud = require("screens.hud")
local level_file = require("level_file")
local marks = require("view.marks")
local notice = require("screens.notice")
local overlay = require("editor.overlay")
local pace = require("screens.pace")
local progress = require("progress")
local session = require("session")
local sketch = require("editor.sketch")
local toolbar = require("screens.toolbar")
local tools = require("editor.tools")
local verdict = require("screens.verdict")
local viewport = require("view.viewport")

local play = {}

local shows_help = false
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
  local level, problem = level_file.load(session.level_id())
  session.level = level or error(problem, 0)
  local loaded = loaded_design(session.level)
  session.beams = loaded or progress.design(session.level_id())
  viewport.fit(session.level)
  viewport.cut()
  if loaded then
    session.run_train()
  else
    session.reset()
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
  if input.pressed("fit_view") then
    viewport.fit(session.level)
  end
  viewport.steer()
  pace.update()
  local trial, shown = session.trial, session.shown
  local first_break = trial and pace.replay_part() and trial.first_break
  viewport.update(shown and shown.departure and shown.train_x, first_break and grid.to_world(first_break.point) or nil)
end

---@return string? words
---@return boolean? is_warning
local function status()
  local trial, part = session.trial, pace.replay_part()
  if level_problem then
    return level_problem, true
  elseif not trial and next(sketch.faults) then
    return locale.text("crossed-beams"), true
  elseif not trial then
    return not overlay.points_at_test_button() and session.level.hint or nil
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
  cursor.update(session.level, shows_help or session.verdict ~= nil)
  if trial and shown then
    beam_look.show_forces(shown.members)
    marks.first_break(trial)
    marks.hovered_force(shown.members)
  elseif not shows_help then
    tools.update()
    overlay.draw()
  end
end

--- The key steps back from a stroke, then from a test, then from the level. The button leaves at once.
local function go_back()
  local by_key = input.pressed("ui_back")
  if by_key and tools.stroke then
    tools.stroke = nil
  elseif by_key and session.trial then
    session.reset()
  else
    session.leave()
  end
end

---@return string? screen The one to go to.
function play.draw()
  draw_bridge()
  local result, part, share = session.result(), pace.replay_part()
  session.report()
  if part == "seeking" then
    draw_rewinding(share)
  end
  local slots = bars.top()
  hud.money(result.cost, session.level)
  if session.trial and not shows_help then
    hud.forces(result)
  end
  events.emit("puente.hud", session.level)
  if shows_help then
    bars.title(session.level.title, slots)
    shows_help = not help.draw()
    return nil
  end
  notice.draw(status())
  if session.verdict then
    verdict.draw(session.verdict)
  end
  toolbar.draw()
  if bars.button(locale.text("levels"), "ui_back", slots) then
    go_back()
  end
  shows_help = bars.button(locale.text("help"), "help", slots)
  local edits = bars.button(locale.text("edit-level"), "edit_level", slots, { disabled = session.trial ~= nil })
  bars.title(session.level.title, slots)
  return edits and "level_editor" or nil
end

return play
