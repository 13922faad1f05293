-- The bars at the top and the bottom of the screen, whose buttons each have a key.

local layout = require("lib.layout")
local letters = require("lib.text")
local text = require("text")
local ui = require("lib.ui")

local bars = { TOP = 56 }

local style = data.puente.view
local BOTTOM, MARGIN, GAP = 60, 10, 8

---@alias Slots fun(width: number): number, number, number, number

--- Returns the places for buttons at the left of the top bar.
---@param title string
---@return Slots
function bars.top(title)
  local width, font = draw.size(), { size = 26, color = style.interface.text, align = "center" }
  ui.panel(-20, -20, width + 40, bars.TOP + 20)
  draw.text(letters.fit(title, width - 820, font), width / 2, 11, font)
  return layout.row(MARGIN, MARGIN, bars.TOP - 2 * MARGIN, GAP)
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

--- Whether it was clicked, or its action's key was pressed.
---@param label string
---@param action string? Nil for a button without a key.
---@param slots Slots
---@param options WidgetOptions?
---@return boolean
function bars.button(label, action, slots, options)
  options = options or {}
  options.size, options.focusable, options.hint = 17, false, action and text.key(action)
  local width = draw.measure(label, { size = 17 }) + 34
  local x, y, wide, tall = slots(width + (options.hint and draw.measure(options.hint, { size = 13 }) + 18 or 0))
  local keyed = action ~= nil and not options.disabled and not ui.is_typing() and input.pressed(action)
  return ui.button(label, x, y, wide, tall, options) or keyed
end

--- A row of buttons of which one is chosen, by its number or by stepping through them.
---@param labels string[]
---@param chosen integer
---@param slots Slots
---@return integer
function bars.choice(labels, chosen, slots)
  local picked = input.pressed("next_tool") and chosen % #labels + 1 or chosen
  for place, label in ipairs(labels) do
    local action = data.puente.input["tool_" .. place] and "tool_" .. place
    if bars.button(label, action, slots, { selected = place == chosen }) then
      picked = place
    end
  end
  return picked
end

--- Buttons and keys for undo and redo. Shift turns undo into redo.
---@param of History
---@param slots Slots
---@return ("undo"|"redo")?
function bars.history(of, slots)
  local undo = bars.button("Undo", "undo", slots, { disabled = #of.past == 0 }) or input.repeated("undo")
  local redo = bars.button("Redo", "redo", slots, { disabled = #of.future == 0 }) or input.repeated("redo")
  if redo or undo and input.down("hold_to_move") then
    return #of.future > 0 and "redo" or nil
  end
  return undo and #of.past > 0 and "undo" or nil
end

return bars
