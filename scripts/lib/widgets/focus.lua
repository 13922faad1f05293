-- Who has the pointer and the keyboard. The first call in a tick settles that from the widgets of the tick before,
-- so the topmost widget wins, a key acts once, and a tick with no widgets runs none of this.

local feel = require("widgets.feel")
local navigate = require("widgets.navigate")

---@class Widget
---@field id string
---@field x number
---@field y number
---@field width number
---@field height number
---@field focusable boolean
---@field age integer Ticks for which it has been on screen.
---@field glow number From 0 to 1, as it becomes highlighted.
---@field flash number From 1 to 0, after a click.
---@field list Widget? The list that it is in.
---@field row integer Its row in that list.
---@field sideways boolean? Whether it keeps the left and right keys for itself.
---@field captures boolean? Whether, while it is edited, it also takes arrows and clicks.
---@field [string] any What its kind of widget remembers.

---@class Focus
---@field widget Widget? Gets the keys.
---@field hovered Widget? The topmost under the pointer.
---@field held Widget? Is being dragged.
---@field editing Widget? Takes every key.
---@field wanted string|true|nil The id that gets the focus when it is drawn; true for the next widget.
---@field list Widget? The list whose rows are being drawn.
local focus = { typing = false, capturing = false, by_pointer = false, scope = "", row = 0 }

local ARROWS = { ui_up = vec(0, -1), ui_down = vec(0, 1), ui_left = vec(-1, 0), ui_right = vec(1, 0) }

---@type Widget[], table<string, Widget>, table<string, Widget>
local drawn, drawn_by_id, shown_by_id = {}, {}, {}
local synced_tick, last_pointer, placed_by_hand = -1, vec(0, 0), false

---@param widget Widget?
local function move_to(widget)
  if widget and widget ~= focus.widget then
    focus.widget = widget
    feel.move()
  end
end

---@param widget Widget
local function give_to(widget)
  focus.widget, focus.wanted, focus.by_pointer, placed_by_hand = widget, nil, false, true
end

--- A screen is new when its first widget is, and that one then has the focus.
---@param shown Widget[]
local function keep_on_screen(shown)
  local current = focus.widget
  for _, first in ipairs(shown) do
    if first.focusable then
      if not current or (first.list or first).age == 1 and not placed_by_hand and not focus.editing then
        focus.widget, focus.by_pointer = first, false
      elseif shown_by_id[current.id] ~= current or not current.focusable then
        focus.widget = navigate.nearest(shown, current)
      end
      return
    end
  end
  focus.widget, focus.by_pointer = nil, false
end

---@param shown Widget[]
local function follow_pointer(shown)
  local pointer = input.pointer()
  focus.hovered = nil
  for _, widget in ipairs(shown) do
    focus.hovered = navigate.contains(widget, pointer) and widget or focus.hovered
  end
  focus.held = input.down("ui_click") and focus.held or nil
  if focus.hovered and (pointer ~= last_pointer or input.pressed("ui_click") or input.wheel() ~= 0) then
    focus.by_pointer = true
  end
  if focus.by_pointer and focus.hovered and focus.hovered.focusable and not focus.held and not focus.editing then
    move_to(focus.hovered)
  end
  last_pointer = pointer
end

---@param shown Widget[]
---@param from Widget
local function follow_keys(shown, from)
  if input.repeated("ui_next") then
    focus.by_pointer, focus.editing = false, nil
    move_to(navigate.in_order(shown, from, input.down("ui_reverse") and -1 or 1))
  end
  for action, direction in pairs(ARROWS) do
    if input.repeated(action) and not (direction.x ~= 0 and (from.sideways or focus.editing)) then
      focus.by_pointer, focus.editing = false, nil
      move_to(navigate.toward(shown, from, direction))
    end
  end
end

function focus.sync()
  local tick = game.tick()
  if tick == synced_tick then
    return
  end
  local shown = tick == synced_tick + 1 and drawn or {}
  shown_by_id = shown == drawn and drawn_by_id or {}
  drawn, drawn_by_id, synced_tick, focus.list, focus.scope = {}, {}, tick, nil, ""
  focus.editing = focus.editing and shown_by_id[focus.editing.id]
  focus.typing = focus.editing ~= nil
  focus.capturing = focus.editing ~= nil and focus.editing.captures == true
  keep_on_screen(shown)
  follow_pointer(shown)
  if focus.widget and not focus.capturing then
    follow_keys(shown, focus.widget)
  end
  placed_by_hand = false
end

--- Enters a widget for this tick. It is the same table for as long as it stays on screen.
---@param id string
---@param x number
---@param y number
---@param width number
---@param height number
---@param focusable boolean
---@return Widget
function focus.add(id, x, y, width, height, focusable)
  focus.sync()
  while drawn_by_id[id] do
    id = id .. "+"
  end
  local widget = shown_by_id[id] or { id = id, age = 0, glow = 0, flash = 0 }
  widget.x, widget.y, widget.width, widget.height = x, y, width, height
  widget.focusable, widget.age, widget.list, widget.row = focusable, widget.age + 1, focus.list, focus.row
  drawn[#drawn + 1], drawn_by_id[id] = widget, widget
  if focusable and (focus.wanted == id or focus.wanted == true) then
    give_to(widget)
  elseif focusable and not focus.widget then
    focus.widget = widget
  end
  return widget
end

--- Ends a list's rows. If the focus was sent to a row and no widget from there on took it, the last one gets it.
function focus.end_list()
  if focus.wanted == true then
    focus.wanted = nil
    for _, widget in ipairs(drawn) do
      if widget.focusable and widget.list == focus.list then
        give_to(widget)
      end
    end
  end
  focus.list, focus.scope = nil, ""
end

return focus
