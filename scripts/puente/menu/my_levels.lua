-- The player's own levels, each with what can be done to it.

local backdrop = require("menu.backdrop")
local bookmark = require("bookmark")
local card = require("menu.level_card")
local code_box = require("screens.code_box")
local dialog = require("screens.dialog")
local drafts = require("level_editor.drafts")
local entries = require("menu.entries")
local layout = require("lib.layout")
local letters = require("lib.text")
local name_box = require("screens.name_box")
local notice = require("screens.notice")
local own_levels = require("own_levels")
local picture = require("screens.picture")
local share_box = require("screens.share_box")
local text = require("text")
local ui = require("lib.ui")

local page = { level = backdrop.level, tick = backdrop.tick }

local style = data.puente.view
local WIDTH, HEIGHT, ROW, PICTURE, BUTTON = 1156, 672, 84, 180, 108

---@type MenuEntry[]
local listed = {}
---@type integer?, Dialog?
local focus_row, box = nil, nil
--- The level that was picked for the editor, and the one that the player is asked about deleting.
---@type MenuEntry?, MenuEntry?
local to_edit, to_delete = nil, nil

function page.reload()
  listed = {}
  for place, id in ipairs(own_levels.list()) do
    listed[place] = entries.read(id)
  end
  backdrop.set("dusk")
end

function page.open()
  page.reload()
  focus_row = table.find(own_levels.list(), bookmark.level() or "")
end

--- Only a new run is sure to see the changed files.
local function start_afresh()
  bookmark.leave_screen("my_levels")
  game.restart()
end

---@param id string? Nil for a copy.
---@param level PuenteLevel
---@param name string
local function save_as(id, level, name)
  own_levels.save(id, drafts.with(level.source, "name", name))
  start_afresh()
end

---@param entry MenuEntry
---@param level PuenteLevel
---@return Dialog
local function ask_for_name(entry, level)
  return name_box.open({
    title = locale.text("rename"),
    words = level.name,
    max_length = drafts.LONGEST_NAME,
    answer = function(name)
      if string.find(name, "%S") then
        save_as(entry.id, level, name)
      end
    end,
  })
end

local confirmation = {}

--- Keeping the level comes first, so that it has the focus.
---@return boolean closed
function confirmation.draw()
  local entry = assert(to_delete)
  local x, y = dialog.begin(locale.text("delete-level"), 560, 100)
  local question = locale.text("delete-question", { name = entry.level and entry.level.name or entry.id })
  letters.line(question, x, y, 560, { size = 20, color = style.interface.text })
  local keeps = dialog.back_button(locale.text("keep-it"), x, y + 58, 270)
  if ui.button(locale.text("delete-it"), x + 290, y + 58, 270, dialog.BUTTON, { size = 18 }) then
    levels.delete(entry.id)
    start_afresh()
    return true
  end
  return keeps
end

---@param entry MenuEntry
---@param x number
---@param y number
---@param width number
---@param _ number
---@param index integer
local function draw_row(entry, x, y, width, _, index)
  local level, can_change = entry.level, own_levels.can_change(entry.id)
  local card_width = width - 5 * (BUTTON + 6) - 10
  draw.rect(x, y, width, ROW, style.card_color, { radius = 10 })
  local plays, glow = ui.area("play " .. entry.id, x, y, card_width, ROW)
  draw.rect(x, y, card_width, ROW, draw.alpha(style.interface.accent, glow), { radius = 10, outline = 3 })
  if level then
    picture.draw(level, entry.best and entry.best.beams, x + 6, y + 6, PICTURE, ROW - 12)
  end
  card.caption(entry, x + PICTURE + 22, y + 18, card_width - PICTURE - 36)
  if plays then
    card.play(entry)
  end

  local row = layout.row(x + card_width + 6, y, ROW, 6)
  local function button(id, enabled)
    local options = { id = id .. " " .. entry.id, size = 17, disabled = not enabled }
    return ui.button(locale.text(id), (row(BUTTON)), y + 21, BUTTON, 42, options)
  end
  if button("edit", level) then
    to_edit = entry
  end
  if button("rename", level and can_change) and level then
    box = ask_for_name(entry, level)
  end
  if button("duplicate", level) and level then
    save_as(nil, level, locale.text("copy-of", { name = level.name }))
  end
  if button("share", level) and level then
    box = share_box.open(entry.id, level)
  end
  if button("delete", can_change) then
    to_delete = entry
    box = confirmation
  end
  focus_row = box and index or focus_row
end

---@return string? screen The one to go to.
---@return MenuEntry? entry The level to edit there.
function page.draw()
  backdrop.shade()
  if box then
    box = dialog.run(box)
    return nil
  end
  local x, y = layout.center(WIDTH, HEIGHT)
  draw.text(locale.text("my-levels"), x, y, { size = 44, color = style.interface.text })
  if #listed == 0 then
    local font = { size = 22, color = style.interface.text, align = "center", wrap = 700 }
    draw.rect(x + WIDTH / 2 - 390, y + 250, 780, 130, style.interface.panel, { radius = 12 })
    draw.text(locale.text("no-own-levels"), x + WIDTH / 2, y + 284, font)
  end
  local options = { row_height = ROW, gap = 8, focus_row = focus_row }
  focus_row, to_edit = nil, nil
  ui.list("my levels", listed, x, y + 68, WIDTH, HEIGHT - 128, draw_row, options)

  local bottom = y + HEIGHT - 44
  local creates = ui.button(locale.text("new-level"), x, bottom, 190, 44, { size = 18 })
  if ui.button(locale.text("enter-code"), x + 200, bottom, 190, 44, { size = 18 }) then
    box = code_box.open()
  end
  local back = { size = 18, hint = text.hint("ui_back") }
  local leaves = ui.button(locale.text("map"), x + WIDTH - 180, bottom, 180, 44, back) or ui.back()
  notice.draw()
  if leaves then
    return "menu"
  end
  return (creates or to_edit) and "level_editor" or nil, to_edit
end

return page
