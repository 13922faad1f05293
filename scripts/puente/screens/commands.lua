-- Every button of the bars in one list, because a pad has too few buttons to give each its own.

local dialog = require("screens.dialog")
local layout = require("lib.layout")
local ui = require("lib.ui")

local commands = {}

local COLUMNS, WIDTH, GAP = 3, 250, 8

---@class Command
---@field label string
---@field options WidgetOptions Those of its button on the bar.

--- Those of the last tick that drew the bars.
---@type Command[]
local offered = {}
local offered_at = 0
--- It is pressed in the tick after the list closes, when its button is there again.
---@type {id: string, tick: integer}?
local picked = nil

---@param command Command
---@return string
local function id_of(command)
  return "command " .. (command.options.id or command.label)
end

--- Enters a button in the list, and returns whether it has just been picked there.
---@param label string
---@param options WidgetOptions
---@return boolean
function commands.offer(label, options)
  local tick = game.tick()
  if offered_at ~= tick then
    offered = {}
    offered_at = tick
  end
  if options.disabled then
    return false
  end
  local command = { label = label, options = options }
  table.insert(offered, command)
  return picked ~= nil and picked.tick == tick and picked.id == id_of(command)
end

--- The last choice has the focus, so that it is quick to repeat.
---@return Dialog
function commands.open()
  for _, command in ipairs(offered) do
    if picked and id_of(command) == picked.id then
      ui.focus(picked.id)
    end
  end
  return commands
end

---@return boolean closed
function commands.draw()
  local rows = math.ceil(#offered / COLUMNS)
  local width = COLUMNS * (WIDTH + GAP) - GAP
  local x, y = dialog.begin(locale.text("commands"), width, rows * (dialog.BUTTON + GAP) - GAP)
  local cell = layout.grid(x, y, WIDTH, dialog.BUTTON, COLUMNS, GAP)
  local closed = ui.back() or input.pressed("commands")
  for place, command in ipairs(offered) do
    local left, top = cell(place)
    local options = { id = id_of(command), size = 18, hint = command.options.hint, selected = command.options.selected }
    if ui.button(command.label, left, top, WIDTH, dialog.BUTTON, options) then
      picked = { id = options.id, tick = game.tick() + 1 }
      closed = true
    end
  end
  return closed
end

return commands
