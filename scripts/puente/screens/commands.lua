-- Every button of the bars in one list, because a pad has too few buttons to give each its own.

local dialog = require("screens.dialog")
local layout = require("lib.layout")
local ui = require("lib.ui")

local commands = {}

local COLUMNS, WIDTH, GAP = 3, 250, 8

---@class Command
---@field label string
---@field options WidgetOptions

--- Those of the last tick that drew the bars.
---@type Command[]
local offered = {}
local offered_at = 0
--- It is pressed in the tick after the list closes, when its button is there again.
---@type {id: string, tick: integer}?
local picked = nil

--- Enters a button in the list, and returns whether it has just been picked there.
---@param label string
---@param options WidgetOptions
---@return boolean
function commands.offer(label, options)
  local id = "command " .. (options.id or label)
  if offered_at ~= game.tick() then
    offered = {}
    offered_at = game.tick()
  end
  if not options.disabled then
    table.insert(
      offered,
      { label = label, options = { id = id, size = 18, hint = options.hint, selected = options.selected } }
    )
  end
  return picked ~= nil and picked.id == id and picked.tick == game.tick() and not options.disabled
end

--- The last choice has the focus, so that it is quick to repeat.
---@return Dialog
function commands.open()
  for _, command in ipairs(offered) do
    if picked and command.options.id == picked.id then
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
    if ui.button(command.label, left, top, WIDTH, dialog.BUTTON, command.options) then
      picked = { id = command.options.id, tick = game.tick() + 1 }
      closed = true
    end
  end
  return closed
end

return commands
