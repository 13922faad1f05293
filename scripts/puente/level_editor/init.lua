-- The level editor: it shapes a draft, and saves it among the player's own levels.

local TOOLS = require("level_editor.tools")
local bars = require("screens.bars")
local bookmark = require("bookmark")
local commands = require("screens.commands")
local cursor = require("editor.cursor")
local depth = require("view.depth")
local details = require("level_editor.details")
local dialog = require("screens.dialog")
local drafts = require("level_editor.drafts")
local gestures = require("level_editor.gestures")
local history = require("editor.history")
local level_file = require("level_file")
local notice = require("screens.notice")
local own_levels = require("own_levels")
local paper = require("editor.paper")
local progress = require("progress")
local share_box = require("screens.share_box")
local stage = require("stage")
local text = require("text")
local viewport = require("view.viewport")

local editor = {}

local MARGINS = 28
local UNSAVED = "unsaved-level/"

---@type table, table, PuenteLevel
local draft, saved, level
--- Nil until a new level is first saved.
---@type string?
local id = nil
--- Where the draft waits in the saved data, so that a restart or a closed window loses nothing.
local unsaved_key = ""
---@type Dialog?
local box = nil
local past, tool, asked_to_leave = history.new(), 1, false

---@param changed table
local function set_draft(changed)
  local read, problem = level_file.read(changed)
  if read then
    draft, level, asked_to_leave = changed, read, false
    stage.refresh(level)
    store.set(unsaved_key, draft ~= saved and draft or nil)
  end
  notice.refuse(problem)
end

--- A level of the player's own is edited in place; any other is copied.
---@param original {id: string, level: PuenteLevel}?
function editor.open(original)
  id = original and own_levels.can_change(original.id) and original.id or nil
  saved = original and table.clone(original.level.source) or drafts.blank()
  if original and not id then
    -- The copy has no translations, so it takes the words that the player saw.
    saved.name = original.level.title
    saved.hint = original.level.hint
  end
  world.clear()
  viewport.fit_grid()
  unsaved_key = UNSAVED .. (original and original.id or "")
  local unsaved = store.get(unsaved_key)
  set_draft(saved)
  if unsaved then
    history.record(past, saved)
    notice.show(locale.text("draft-restored"))
    set_draft(unsaved)
  end
end

function editor.reload()
  set_draft(draft)
end

---@return PuenteLevel
function editor.level()
  return level
end

function editor.tick()
  if not box then
    viewport.steer()
    if input.pressed("fit_view") then
      viewport.fit_grid()
    end
  end
  viewport.update()
end

--- All that is changed in one visit to the form is one step of undo.
local form = { changed = false }

---@return boolean closed
function form.draw()
  local changed, closed = details.draw(draft)
  if changed ~= draft then
    if not form.changed then
      history.record(past, draft)
    end
    form.changed = true
    set_draft(changed)
  end
  return closed
end

local function use_tool()
  local changed, continues = gestures.update(TOOLS[tool], draft)
  if changed ~= draft then
    if not continues then
      history.record(past, draft)
    end
    set_draft(changed)
  end
end

local function save()
  if id and not drafts.plays_the_same(saved, draft) then
    progress.begin_revision(id)
  end
  id = own_levels.save(id, draft)
  saved = draft
  store.set(unsaved_key, nil)
  unsaved_key = UNSAVED .. id
end

local function draw_toolbar()
  local left, right = bars.bottom()
  local names = {}
  for place, entry in ipairs(TOOLS) do
    names[place] = locale.text("tool-" .. entry.id)
  end
  local labels = {
    test_bridge = locale.text("save-and-play"),
    save_level = locale.text("save"),
    level_details = locale.text("details"),
  }
  local picked = bars.choice(names, tool, left, draw.size() - bars.width(labels) - bars.history_width() - MARGINS)
  if picked ~= tool then
    gestures.cancel()
    tool = picked
  end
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
    notice.show(locale.text("saved-as", { name = level.name }))
  end
  if bars.button(labels.level_details, "level_details", right) then
    form.changed = false
    box = form
  end
end

local function go_back()
  if gestures.cancel() then
    return
  elseif draft == saved or asked_to_leave then
    store.set(unsaved_key, nil)
    if id or not game.level() then
      bookmark.leave_screen("my_levels")
    end
    game.restart()
  else
    notice.refuse(locale.text("not-saved"))
  end
  asked_to_leave = true
end

local function draw_tutorial()
  draw.in_world(depth.SKETCH)
  for _, ends in ipairs(level.tutorial) do
    paper.line(ends[1], ends[2], "#1b213050", 0.26)
    paper.line(ends[1], ends[2], "#ffffffd0", 0.17)
  end
  draw.on_screen()
end

---@return string
local function hint()
  local keys = { place = text.key("place"), remove = text.key("remove_selected") }
  local entry, suffix = TOOLS[tool], cursor.by_mouse() and "-mouse" or "-keys"
  local parts = { locale.text("hint-" .. entry.id), locale.text("gesture-" .. entry.gesture .. suffix, keys) }
  parts[3] = entry.remove and locale.text("gesture-remove" .. suffix, keys)
  return table.concat(parts, " ")
end

function editor.draw()
  paper.draw(level)
  draw_tutorial()
  local slots, limit = bars.top(), locale.text("budget", { budget = text.money(level.budget) })
  draw.text(limit, draw.size() - 16, 15, { size = 20, align = "right" })
  if box then
    bars.title(level.name, slots)
    box = dialog.run(box)
    return
  end
  cursor.update(level, false)
  use_tool()
  local warning = drafts.warning(level)
  notice.draw(warning or hint(), warning ~= nil, bars.SIDE_LIST)
  draw_toolbar()
  if bars.button(locale.text("levels"), "ui_back", slots) then
    go_back()
  end
  if bars.button(locale.text("share"), "share_level", slots) then
    box = share_box.open(nil, level)
  end
  if bars.commands(slots) then
    box = commands.open()
  end
  bars.title(level.name, slots)
end

return editor
