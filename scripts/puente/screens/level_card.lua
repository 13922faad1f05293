-- One level in the menu: its picture, its name and the cheapest win, or why it cannot be played.

local budget = require("budget")
local grid = require("grid")
local letters = require("lib.text")
local progress = require("progress")
local terrain = require("terrain")
local text = require("text")
local ui = require("lib.ui")

local card = {}

local style = data.puente.view
local INSET, CAPTION, HALF_SPAN = 6, 52, 24
local MOST_OTHER_WINS = 4

---@class MenuEntry
---@field id string
---@field level PuenteLevel?
---@field problem string?

---@param level PuenteLevel
---@param x number
---@param y number
---@param width number
---@param height number
local function picture(level, x, y, width, height)
  local theme, scale = level.theme, width / (2 * HALF_SPAN)
  local function place(across, up)
    local down = math.clamp(height * 0.45 - (up - level.surface) * scale * 0.8, 2, height - 2)
    return vec(x + width / 2 + across * scale, y + down)
  end
  draw.rect(x, y, width, height, theme.sky, { fade = theme.horizon })
  local river = place(0, level.water).y
  draw.rect(x, river, width, y + height - river, theme.water)
  local outline = { vec(x + width, y + height), vec(x, y + height) }
  for across = -HALF_SPAN, HALF_SPAN do
    table.insert(outline, place(across, terrain.height(level, across)))
  end
  draw.polygon(outline, theme.rock, { fade = theme.deep_rock })
  for _, anchor in ipairs(level.anchors) do
    local position = grid.to_world(anchor)
    local at = place(position.x, position.y)
    draw.circle(at.x, at.y, 3.5, style.outline_color)
    draw.circle(at.x, at.y, 2.5, style.anchor_color)
  end
end

--- Wins with other mods than are on now, each on a tag over the picture.
---@param id string
---@param right number
---@param top number
---@param room number
local function other_wins(id, right, top, room)
  local font = { size = 13, color = style.interface.text, align = "right" }
  for place, win in ipairs(progress.other_wins(id)) do
    if place > MOST_OTHER_WINS then
      break
    end
    local values = { cost = text.money(win.value), mods = table.concat(win.mods, ", ") }
    local words =
      letters.fit(locale.text(#win.mods == 0 and "best-without-mods" or "best-with-mods", values), room, font)
    local width, y = draw.measure(words, font), top + (place - 1) * 21
    draw.rect(right - width - 5, y, width + 10, 19, style.interface.panel, { radius = 5 })
    draw.text(words, right, y + 1, font)
  end
end

---@param entry MenuEntry
---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean chosen
function card.draw(entry, x, y, width, height)
  local chosen, glow = ui.area("level " .. entry.id, x, y, width, height)
  local level, left, top, room = entry.level, x + 12, y + height - CAPTION + 3, width - 24
  local title, small = { size = 19, color = style.interface.text }, { size = 15, color = style.muted_text_color }
  draw.rect(x, y, width, height, draw.alpha(style.interface.panel, 1 + 0.1 * glow), { radius = 10 })
  draw.rect(x - 2, y - 2, width + 4, height + 4, draw.alpha(style.interface.accent, glow), { radius = 12, outline = 3 })
  letters.line(level and level.title or entry.id, left, top, room, title)
  if level then
    picture(level, x + INSET, y + INSET, width - 2 * INSET, height - CAPTION - INSET)
    other_wins(entry.id, left + room - 3, y + INSET + 4, room - 6)
    local cheapest = progress.cheapest_win(entry.id)
    local limit = locale.text("budget", { budget = text.money(budget.of(level)) })
    letters.line(limit, left, top + 25, cheapest and room * 0.55 or room, small)
    if cheapest then
      local font = { size = 15, color = style.interface.accent, align = "right" }
      letters.line(locale.text("best", { cost = text.money(cheapest) }), left + room, top + 25, room * 0.43, font)
    end
  else
    draw.clip(x, y, width, height - CAPTION)
    -- The whole path shows when the card is chosen.
    local reason = string.gsub(entry.problem or "", "^.-([^/\\]+%.%a+:)", "%1")
    draw.text(reason, left, y + 8, { size = 14, color = style.warning_text_color, wrap = room })
    draw.unclip()
    letters.line(locale.text("unplayable"), left, top + 25, room, small)
  end
  return chosen
end

return card
