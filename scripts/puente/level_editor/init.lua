-- The level editor: it shapes a draft, and saves it in the player's folder.

local bars = require("screens.bars")
local cursor = require("editor.cursor")
local details = require("level_editor.details")
local drafts = require("level_editor.drafts")
local grid = require("grid")
local history = require("editor.history")
local level_file = require("level_file")
local marks = require("view.marks")
local notice = require("screens.notice")
local overlay = require("editor.overlay")
local stage = require("stage")
local text = require("text")
local viewport = require("view.viewport")

local editor = {}

local GROUND, ANCHORS = 1, 2
local TOOLS = { "ground", "anchors", "road" }
local MARGINS = 28

---@type table, table, PuenteLevel, string
local draft, saved, level, id
local past, tool, shows_details, asked_to_leave = history.new(), GROUND, false, false
--- Where the ground was last laid in this stroke.
---@type vector?
local brush = nil

---@param changed table
local function set_draft(changed)
  local read, problem = level_file.read(changed)
  if read then
    draft, level, asked_to_leave = changed, read, false
    stage.refresh(level)
  end
  notice.refuse(problem)
end

---@param changed table
local function edit(changed)
  history.record(past, draft)
  set_draft(changed)
end

--- A level of the player's own is edited in place; any other is copied.
---@return string
local function choose_id()
  local entry, number = levels.get(game.level() or ""), 1
  if entry and entry.own and string.find(assert(game.level()), "^%w[%w_-]*$") then
    return (assert(game.level()))
  end
  while levels.get("my-level-" .. number) do
    number = number + 1
  end
  return "my-level-" .. number
end

---@param played PuenteLevel? The level to start from.
function editor.open(played)
  id, saved = choose_id(), played and table.clone(played.source) or drafts.blank()
  world.clear()
  viewport.fit_grid()
  set_draft(saved)
end

function editor.reload()
  set_draft(draft)
end

---@return PuenteLevel
function editor.level()
  return level
end

function editor.tick()
  if not shows_details then
    viewport.steer()
    if input.pressed("fit_view") then
      viewport.fit_grid()
    end
  end
  viewport.update()
end

---@param point vector
local function use_tool(point)
  local pressed = input.pressed("point") or input.pressed("place")
  local place = tool == GROUND and vector.floor(cursor.position + vec(0.5, 0.5)) or grid.to_world(point)
  if tool ~= GROUND and pressed then
    edit(tool == ANCHORS and drafts.toggle_anchor(draft, point) or drafts.move_road(draft, point.y))
  elseif pressed then
    edit(drafts.shape_ground(draft, place, place))
    brush = place
  elseif brush and brush ~= place then
    set_draft(drafts.shape_ground(draft, brush, place))
    brush = place
  end
  marks.ring(place, 0.5, "#ffffff")
end

local function save()
  levels.save(id, draft)
  saved = draft
end

local function draw_toolbar()
  local left, right = bars.bottom()
  local names = {}
  for place, name in ipairs(TOOLS) do
    names[place] = locale.text("tool-" .. name)
  end
  local labels = {
    test_bridge = locale.text("save-and-play"),
    save_level = locale.text("save"),
    level_details = locale.text("details"),
  }
  tool = bars.choice(names, tool, left, draw.size() - bars.width(labels) - bars.history_width() - MARGINS)
  left(0)
  local step = bars.history(past, left)
  if step then
    set_draft(history[step](past, draft))
  end
  if bars.button(labels.test_bridge, "test_bridge", right, { primary = true }) then
    save()
    game.restart({ level = id })
  end
  if bars.button(labels.save_level, "save_level", right) then
    save()
    notice.show(locale.text("saved-as", { id = id }))
  end
  if bars.button(labels.level_details, "level_details", right) then
    history.record(past, draft)
    shows_details = true
  end
end

function editor.draw()
  overlay.grid(level)
  local slots, width = bars.top(), draw.size()
  draw.text(
    locale.text("budget", { budget = text.money(level.budget) }),
    width - 16,
    15,
    { size = 20, align = "right" }
  )
  if shows_details then
    bars.title(level.name, slots)
    local changed, closed = details.draw(draft)
    if changed ~= draft then
      set_draft(changed)
    end
    shows_details = not closed
    return
  end
  cursor.update(level, false)
  brush = tool == GROUND and (input.down("point") or input.down("place")) and brush or nil
  if cursor.point then
    use_tool(cursor.point)
  end
  local warning = drafts.warning(level)
  notice.draw(warning or locale.text("hint-" .. TOOLS[tool]), warning ~= nil)
  draw_toolbar()
  if bars.button(locale.text("levels"), "ui_back", slots) then
    if draft == saved or asked_to_leave then
      game.restart()
    else
      notice.refuse(locale.text("not-saved"))
    end
    asked_to_leave = true
  end
  bars.title(level.name, slots)
end

return editor
