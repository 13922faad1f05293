-- The controls that have no button of their own.

local layout = require("lib.layout")
local text = require("text")
local ui = require("lib.ui")

local help = {}

local style = data.puente.view
local WIDTH, LINE = 860, 36

--- What it does, how with the mouse, and how with the keys. A name in braces is an action's key.
local ROWS = {
  { "Draw a beam", "Drag from an anchor or an end", "Arrows, and {place} at each end" },
  { "Remove", "Right-click or {hold_to_remove}-click", "Delete" },
  { "Move a node", "{hold_to_move}-drag", "{hold_to_move}+{place}, arrows, {place}" },
  { "Read a force", "Point at a beam under test", "Arrows" },
  { "Pan", "Drag with the middle button", "{pan_up} {pan_left} {pan_down} {pan_right}" },
  { "Zoom", "Wheel", "{zoom_in} and {zoom_out}; {fit_view} fits the level" },
}

---@return boolean closed
function help.draw()
  local height = #ROWS * LINE + 160
  local x, y = layout.center(WIDTH, height)
  ui.panel(x, y, WIDTH, height)
  draw.text("Controls", x + 32, y + 22, { size = 28, color = style.interface.accent })
  for place, row in ipairs(ROWS) do
    for column, left in ipairs({ 32, 200, 520 }) do
      local color = column == 1 and style.interface.text or style.muted_text_color
      local words = string.gsub(row[column], "{(.-)}", text.key)
      draw.text(words, x + left, y + 42 + place * LINE, { size = 18, color = color })
    end
  end
  return ui.button("Close", x + WIDTH - 172, y + height - 66, 140, 42) or ui.back() or input.pressed("help")
end

return help
