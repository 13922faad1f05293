-- The bars at the top and the bottom of the screen, whose buttons each have a key.

local commands = require("screens.commands")
local hud = require("lib.hud")
local layout = require("lib.layout")
local letters = require("lib.text")
local text = require("text")
local ui = require("lib.ui")

local bars = { TOP = 56, BOTTOM = 60, SIDE_LIST = 206 }

local style = data.puente.view
local BOTTOM, MARGIN, GAP = bars.BOTTOM, 10, 8
--- The room at the right of the top bar for the money.
local FIGURES = 330
--- The number keys, and the height of a row in the list that stands in for buttons that do not fit on the bar.
local KEYS, ROW = 9, 34

--- Whether buttons go without their key caps.
local is_crowded = false

---@alias Slots fun(width: number): number, number, number, number

--- Returns the places for buttons at the left of the top bar.
---@return Slots
function bars.top()
  ui.panel(-20, -20, draw.size() + 40, bars.TOP + 20)
  hud.reserve(bars.TOP, BOTTOM)
  return layout.row(MARGIN, MARGIN, bars.TOP - 2 * MARGIN, GAP)
end

--- Call it after the top bar's buttons. It stays in the middle for as long as they leave it room.
---@param title string
---@param slots Slots
function bars.title(title, slots)
  local width, font = draw.size(), { size = 26, color = style.interface.text, align = "center" }
  local left, right = slots(0) + GAP, width - FIGURES
  local half = math.min(letters.width(title, font.size), right - left) / 2
  letters.line(title, math.min(math.max(width / 2, left + half), right - half), 11, right - left, font)
end

--- Returns the places for buttons from the left, and from the right.
---@return Slots
---@return Slots
function bars.bottom()
  local width, height = draw.size()
  local y, tall, right = height - BOTTOM + MARGIN, BOTTOM - 2 * MARGIN, width - MARGIN + GAP
  ui.panel(-20, height - BOTTOM, width + 40, BOTTOM + 20)
  return layout.row(MARGIN, y, tall, GAP),
    function(wide)
      right = right - wide - GAP
      return right, y, wide, tall
    end
end

---@param label string
---@param hint string?
---@return number
local function button_width(label, hint)
  return letters.width(label, 17) + 26 + (hint and letters.width(hint, 13) + 22 or 0)
end

--- The room that some buttons take, with their gaps.
---@param labels table<string, string> By action.
---@return number
function bars.width(labels)
  local width = 0
  for action, label in pairs(labels) do
    width = width + button_width(label, text.hint(action)) + GAP
  end
  return width
end

--- Whether it was clicked, its action's key was pressed, or it was picked from the list of commands.
---@param label string
---@param action string? Nil for a button without a key.
---@param slots Slots
---@param options WidgetOptions?
---@return boolean
function bars.button(label, action, slots, options)
  options = options or {}
  options.size = 17
  options.focusable = false
  options.hint = action and not is_crowded and text.hint(action) or nil
  local x, y, wide, tall = slots(button_width(label, options.hint))
  local keyed = action ~= nil and not options.disabled and input.pressed(action) and not ui.is_typing()
  local picked = action ~= "commands" and commands.offer(label, options)
  return ui.button(label, x, y, wide, tall, options) or keyed or picked
end

--- Draws some buttons without their key caps if they need more than `room` with them.
---@param needed number
---@param room number
---@param draw_buttons fun()
function bars.squeeze(needed, room, draw_buttons)
  is_crowded = needed > room
  draw_buttons()
  is_crowded = false
end

--- The button that opens the list of commands. Only a pad needs it.
---@param slots Slots
---@return boolean
function bars.commands(slots)
  return input.uses_pad() and bars.button(locale.text("commands"), "commands", slots) or input.pressed("commands")
end

--- The places for a list at the left edge, above the bottom bar.
---@param rows integer
---@return Slots
local function side_list(rows)
  local width = bars.SIDE_LIST - 2 * GAP
  local x, y = hud.slot("bottom_left", width + 2 * GAP, rows * (ROW + 2) + 2 * GAP)
  ui.panel(x, y, width + 2 * GAP, rows * (ROW + 2) + 2 * GAP)
  local column = layout.column(x + GAP, y + GAP + 1, width, 2)
  return function()
    return column(ROW)
  end
end

--- Buttons of which one is chosen, by its number or by stepping through them. If they need more than `room` on the
--- bar, they are a list at the side. That shows the nine around the chosen one, which then have the number keys.
---@param labels string[]
---@param chosen integer
---@param slots Slots
---@param room number
---@return integer
function bars.choice(labels, chosen, slots, room)
  local picked = input.pressed("next_tool") and chosen % #labels + 1 or chosen
  local skipped = math.floor((chosen - 1) / KEYS) * KEYS
  local shown, by_action = math.min(KEYS, #labels - skipped), {}
  for number = 1, shown do
    by_action["tool_" .. number] = labels[skipped + number]
  end
  local has_pages = #labels > KEYS
  if has_pages or bars.width(by_action) > room then
    slots = side_list(shown + (has_pages and 1 or 0))
  end
  for number = 1, shown do
    local place = skipped + number
    -- On a pad, the one that comes next shows the button that steps to it.
    local action = input.uses_pad() and place == chosen % #labels + 1 and "next_tool" or "tool_" .. number
    local pressed = bars.button(labels[place], action, slots, { id = "tool " .. place, selected = place == chosen })
    if pressed or input.pressed("tool_" .. number) then
      picked = place
    end
  end
  if has_pages and bars.button(locale.text("more-materials"), "more_tools", slots) then
    picked = skipped + KEYS < #labels and skipped + KEYS + 1 or 1
  end
  return picked
end

---@return number
function bars.history_width()
  return bars.width({ undo = locale.text("undo"), redo = locale.text("redo") })
end

--- Buttons and keys for undo and redo. Shift turns undo into redo.
---@param of History
---@param slots Slots
---@return ("undo"|"redo")?
function bars.history(of, slots)
  local undo = bars.button(locale.text("undo"), "undo", slots, { disabled = #of.past == 0 }) or input.repeated("undo")
  local redo = bars.button(locale.text("redo"), "redo", slots, { disabled = #of.future == 0 }) or input.repeated("redo")
  if redo or undo and input.down("hold_to_move") then
    return #of.future > 0 and "redo" or nil
  end
  return undo and #of.past > 0 and "undo" or nil
end

return bars
