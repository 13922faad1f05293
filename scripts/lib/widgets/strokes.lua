-- Most widgets look the same as in the last tick. This keeps what one drew, and draws that again without working out
-- its colours and fitting its texts.

local changes = require("changes")
local theme = require("widgets.theme")

local strokes = {}

---@class Painting
---@field inputs any[] All that it was painted from.
---@field rects {x: number, y: number, width: number, height: number, color: Color, style: FillStyle}[]
---@field texts {words: string, x: number, y: number, style: TextStyle}[]

--- Goes up when every widget must be painted afresh.
local edition = 0
local theme_checked_at = -1

function strokes.forget()
  edition = edition + 1
end

events.on("reload", strokes.forget)

-- Play and the console can change the theme's data without a reload.
local follow_theme = changes.only(strokes.forget)

--- As `draw.rect`, but into the widget's painting while `strokes.draw` makes one.
---@param widget Widget
---@param x number
---@param y number
---@param width number
---@param height number
---@param color Color
---@param style FillStyle
function strokes.rect(widget, x, y, width, height, color, style)
  if widget.painting then
    table.insert(widget.painting.rects, { x = x, y = y, width = width, height = height, color = color, style = style })
  else
    draw.rect(x, y, width, height, color, style)
  end
end

--- The same for `draw.text`.
---@param widget Widget
---@param words string
---@param x number
---@param y number
---@param style TextStyle
function strokes.text(widget, words, x, y, style)
  if widget.painting then
    table.insert(widget.painting.texts, { words = words, x = x, y = y, style = style })
  else
    draw.text(words, x, y, style)
  end
end

---@param inputs any[]
---@return boolean
local function are_same(inputs, ...)
  for index = 1, select("#", ...) do
    if inputs[index] ~= select(index, ...) then
      return false
    end
  end
  return true
end

--- The widget's last painting if that had the same inputs, or else an empty one.
---@param widget Widget
---@return Painting painting
---@return boolean is_empty
local function painting_for(widget, ...)
  if widget.last_painting and are_same(widget.last_painting.inputs, ...) then
    return widget.last_painting, false
  end
  return { inputs = { ... }, rects = {}, texts = {} }, true
end

--- Draws what `paint(widget, ...)` does with `strokes.rect` and `strokes.text`, with the texts on top. It is called
--- only when the theme, the widget's place or highlight, or the other arguments differ from the last time.
---@param widget Widget
---@param paint fun(widget: Widget, ...: any)
function strokes.draw(widget, paint, ...)
  if theme_checked_at ~= game.tick() then
    theme_checked_at = game.tick()
    follow_theme({ theme, data.lib.theme })
  end
  local x, y, width, height = widget.x, widget.y, widget.width, widget.height
  local painting, is_empty =
    painting_for(widget, edition, x, y, width, height, widget.glow, widget.flash, widget.disabled, ...)
  if is_empty then
    widget.painting = painting
    paint(widget, ...)
    widget.painting = nil
    widget.last_painting = painting
  end
  for _, rect in ipairs(painting.rects) do
    draw.rect(rect.x, rect.y, rect.width, rect.height, rect.color, rect.style)
  end
  for _, line in ipairs(painting.texts) do
    draw.text(line.words, line.x, line.y, line.style)
  end
end

return strokes
