-- The controls that have no button of their own, for the device in use.

local dialog = require("screens.dialog")
local letters = require("lib.text")
local text = require("text")

local help = {}

local style = data.puente.view
local WIDTH, LINE = 960, 36

local TOPICS = { "draw", "chain", "split", "remove", "move", "select", "read", "pan", "zoom" }
--- What it does, how with the mouse, and how with the keys.
local DESK_COLUMNS = {
  { suffix = "", left = 0, width = 190 },
  { suffix = "-mouse", left = 200, width = 375 },
  { suffix = "-keys", left = 590, width = 370 },
}
local PAD_COLUMNS = { DESK_COLUMNS[1], { suffix = "-pad", left = 200, width = 760 } }

--- The first key of each action.
---@return table<string, string>
local function keys()
  local names = { ui_back = text.key("ui_back") }
  for action in pairs(data.puente.input) do
    names[action] = text.key(action)
  end
  return names
end

---@return boolean closed
function help.draw()
  local height = #TOPICS * LINE + 12 + dialog.BUTTON
  local x, y = dialog.begin(locale.text("controls"), WIDTH, height)
  local values = keys()
  for row, topic in ipairs(TOPICS) do
    for place, column in ipairs(input.uses_pad() and PAD_COLUMNS or DESK_COLUMNS) do
      local font = { size = 18, color = place == 1 and style.interface.text or style.muted_text_color }
      local words = locale.text("help-" .. topic .. column.suffix, values)
      letters.line(words, x + column.left, y + (row - 1) * LINE, column.width, font)
    end
  end
  local closes = dialog.back_button(locale.text("close"), x + WIDTH - 190, y + height - dialog.BUTTON, 190)
  return closes or input.pressed("help")
end

return help
