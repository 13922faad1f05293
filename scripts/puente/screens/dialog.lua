-- The frame of a panel that takes over the screen until it is closed.

local layout = require("lib.layout")
local letters = require("lib.text")
local text = require("text")
local ui = require("lib.ui")

local dialog = { BUTTON = 42, CODE_HEIGHT = 132 }

local style = data.puente.view
local PADDING, HEADER = 28, 72
local CODE_LINES, CODE_LINE = 6, 20
--- In bytes, so that a long paste is not measured whole.
local MORE_THAN_A_LINE = 250

---@class Dialog
---@field draw fun(): boolean, Dialog? Returns whether it closes, and any dialog that takes its place.

--- Draws a dialog, and returns the one for the next tick.
---@param open Dialog
---@return Dialog?
function dialog.run(open)
  local closed, following = open.draw()
  if closed then
    return following
  end
  return open
end

--- Dims the screen and draws the panel. The sizes and the result are those of the room under the title.
---@param title string
---@param width number
---@param height number
---@return number x
---@return number y
function dialog.begin(title, width, height)
  local canvas_width, canvas_height = draw.size()
  local x, y = layout.center(width + 2 * PADDING, height + HEADER + PADDING)
  draw.rect(0, 0, canvas_width, canvas_height, "#0b0e1880")
  ui.panel(x, y, width + 2 * PADDING, height + HEADER + PADDING)
  letters.line(title, x + PADDING, y + 20, width, { size = 28, color = style.interface.accent })
  return x + PADDING, y + HEADER
end

--- The backing of a picture that can be chosen.
---@param x number
---@param y number
---@param width number
---@param height number
---@param glow number
---@param color Color
function dialog.card(x, y, width, height, glow, color)
  draw.rect(x, y, width, height, color, { radius = 10 })
  draw.rect(x - 2, y - 2, width + 4, height + 4, draw.alpha(style.interface.accent, glow), { radius = 12, outline = 3 })
end

--- As much of a code as fits in its box. It has no spaces to be wrapped at.
---@param code string
---@param x number
---@param y number
---@param width number
function dialog.code(code, x, y, width)
  local font, rest = { size = 15, color = style.muted_text_color }, string.gsub(code, "%c", " ")
  draw.rect(x, y, width, dialog.CODE_HEIGHT, "#00000050", { radius = 8 })
  for line = 1, CODE_LINES do
    local start = string.sub(rest, 1, letters.step(rest, MORE_THAN_A_LINE, 1))
    local shown = string.sub(start, 1, letters.place_at(start, width - 44, font))
    rest = string.sub(rest, #shown + 1)
    draw.text(
      shown .. (line == CODE_LINES and rest ~= "" and "…" or ""),
      x + 14,
      y + 6 + (line - 1) * CODE_LINE,
      font
    )
  end
end

--- A button that the back key presses too.
---@param label string
---@param x number
---@param y number
---@param width number
---@return boolean
function dialog.back_button(label, x, y, width)
  return ui.button(label, x, y, width, dialog.BUTTON, { hint = text.hint("ui_back"), size = 18 }) or ui.back()
end

return dialog
