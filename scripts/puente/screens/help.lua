-- The controls that have no button of their own.

local layout = require("lib.layout")
local letters = require("lib.text")
local text = require("text")
local ui = require("lib.ui")

local help = {}

local style = data.puente.view
local WIDTH, LINE = 860, 36

local TOPICS = { "draw", "remove", "move", "read", "pan", "zoom" }
--- What it does, how with the mouse, and how with the keys.
local COLUMNS = {
  { suffix = "", left = 32, width = 160 },
  { suffix = "-mouse", left = 200, width = 305 },
  { suffix = "-keys", left = 520, width = 310 },
}

--- The first key of each action.
---@return table<string, string>
local function keys()
  local names = {}
  for action in pairs(data.puente.input) do
    names[action] = text.key(action)
  end
  return names
end

---@return boolean closed
function help.draw()
  local height = #TOPICS * LINE + 160
  local x, y = layout.center(WIDTH, height)
  ui.panel(x, y, WIDTH, height)
  draw.text(locale.text("controls"), x + 32, y + 22, { size = 28, color = style.interface.accent })
  local values = keys()
  for row, topic in ipairs(TOPICS) do
    for place, column in ipairs(COLUMNS) do
      local font = { size = 18, color = place == 1 and style.interface.text or style.muted_text_color }
      local words = locale.text("help-" .. topic .. column.suffix, values)
      letters.line(words, x + column.left, y + 42 + row * LINE, column.width, font)
    end
  end
  local closes = ui.button(locale.text("close"), x + WIDTH - 172, y + height - 66, 140, 42)
  return closes or ui.back() or input.pressed("help")
end

return help
