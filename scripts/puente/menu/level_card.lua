-- One level in the menu: its picture with the best bridge, its name and its medals, or why it cannot be played.

local budget = require("budget")
local dialog = require("screens.dialog")
local letters = require("lib.text")
local medal = require("screens.medal")
local notice = require("screens.notice")
local picture = require("screens.picture")
local progress = require("progress")
local text = require("text")
local ui = require("lib.ui")

local card = {}

local style = data.puente.view
local INSET, CAPTION = 6, 52
local MOST_OTHER_WINS = 4

---@param words string
---@param left number
---@param top number
---@param color Color
local function tag(words, left, top, color)
  local font = { size = 13, color = color }
  draw.rect(left, top, draw.measure(words, font) + 10, 19, style.interface.panel, { radius = 5 })
  draw.text(words, left + 5, top + 1, font)
end

--- Wins with other mods than are on now, each on a tag over the picture.
---@param id string
---@param right number
---@param top number
---@param room number
local function other_wins(id, right, top, room)
  for place, win in ipairs(progress.other_wins(id)) do
    if place > MOST_OTHER_WINS then
      break
    end
    local values, font = { cost = text.money(win.value), mods = table.concat(win.mods, ", ") }, { size = 13 }
    local words =
      letters.fit(locale.text(#win.mods == 0 and "best-without-mods" or "best-with-mods", values), room, font)
    tag(words, right - draw.measure(words, font) - 10, top + (place - 1) * 21, style.interface.text)
  end
end

--- The name, the money and the medals, in a box that is two lines high.
---@param entry MenuEntry
---@param left number
---@param top number
---@param room number
function card.caption(entry, left, top, room)
  local level, small = entry.level, { size = 15, color = style.muted_text_color }
  room = room - (level and medal.row(level, entry.medals, left + room, top + 23, 13) or 0)
  letters.line(level and level.title or entry.id, left, top, room, { size = 19, color = style.interface.text })
  if not level then
    letters.line(locale.text("unplayable"), left, top + 25, room, small)
    return
  end
  local cheapest = progress.cheapest_win(entry.id)
  local limit = locale.text("budget", { budget = text.money(budget.of(level)) })
  letters.line(limit, left, top + 25, cheapest and room * 0.52 or room, small)
  if cheapest then
    local font = { size = 15, color = style.interface.accent }
    letters.line(locale.text("best", { cost = text.money(cheapest) }), left + room * 0.54, top + 25, room * 0.44, font)
  end
end

---@param entry MenuEntry
function card.play(entry)
  if entry.level then
    game.restart({ level = entry.id })
  end
  notice.refuse(entry.problem and locale.text("cannot-play", { problem = entry.problem }))
end

---@param entry MenuEntry
---@param x number
---@param y number
---@param width number
---@param height number
function card.draw(entry, x, y, width, height)
  local chosen, glow = ui.area("level " .. entry.id, x, y, width, height)
  local left, room = x + 12, width - 24
  dialog.card(x, y, width, height, glow, style.card_color)
  card.caption(entry, left, y + height - CAPTION + 3, room)
  if entry.level then
    local beams = entry.best and entry.best.beams
    picture.draw(entry.level, beams, x + INSET, y + INSET, width - 2 * INSET, height - CAPTION - INSET)
    other_wins(entry.id, left + room + 2, y + INSET + 4, room * 0.7)
    if entry.role and entry.role ~= "puzzle" then
      local color = entry.role == "exam" and style.interface.accent or style.interface.text
      tag(locale.text("role-" .. entry.role), left - 2, y + INSET + 4, color)
    end
  else
    draw.clip(x, y, width, height - CAPTION)
    draw.text(entry.problem or "", left, y + 8, { size = 14, color = style.warning_text_color, wrap = room })
    draw.unclip()
  end
  if chosen then
    card.play(entry)
  end
end

return card
