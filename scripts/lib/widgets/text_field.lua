local base = require("widgets.base")
local feel = require("widgets.feel")
local focus = require("widgets.focus")
local paint = require("widgets.paint")
local text = require("text")
local theme = require("widgets.theme")

local MAX_LENGTH, BLINK_TICKS = 200, 30
--- In bytes. It is more than any field shows, and spares measuring all of a long text.
local MOST_SHOWN = 600

--- The part of a text that begins at `start` and may be on the screen.
---@param words string
---@param start integer
---@return string
local function shown_from(words, start)
  return string.sub(words, start + 1, text.step(words, start + MOST_SHOWN, 1))
end

--- What was typed or pasted in this tick, as one line of at most `room` letters.
---@param room integer
---@return string
local function new_text(room)
  local line = string.gsub(string.gsub(input.text(), "\n+$", ""), "%c+", " ")
  local first_left_out = utf8.offset(line, math.max(room, 0) + 1)
  return first_left_out and string.sub(line, 1, first_left_out - 1) or line
end

--- Whether the player has pressed Ctrl+C, or Cmd+C.
---@return boolean
local function wants_copy()
  if not input.down("ui_shortcut") then
    return false
  end
  for _, key in ipairs(input.typed_keys()) do
    local label = input.key_label(key) or string.upper(key)
    -- A layout with no Latin letters has the shortcut where the US one has it.
    if label == "C" or key == "c" and #label > 1 then
      return true
    end
  end
  return false
end

--- Applies this tick's typing.
---@param words string
---@param caret integer
---@param max_length integer
---@return string words
---@return integer caret
local function edit(words, caret, max_length)
  local typed = new_text(max_length - (utf8.len(words) or #words))
  if typed ~= "" then
    words, caret = string.sub(words, 1, caret) .. typed .. string.sub(words, caret + 1), caret + #typed
  end
  if wants_copy() then
    input.copy(words)
  end
  for _, key in ipairs(input.typed_keys()) do
    local before, after = text.step(words, caret, -1), text.step(words, caret, 1)
    if key == "backspace" then
      words, caret = string.sub(words, 1, before) .. string.sub(words, caret + 1), before
    elseif key == "delete" then
      words = string.sub(words, 1, caret) .. string.sub(words, after + 1)
    else
      caret = ({ left = before, right = after, home = 0, ["end"] = #words })[key] or caret
    end
  end
  return words, caret
end

--- Draws the part of the text that is around the caret.
---@param widget Widget
---@param words string
---@param left number
---@param room number
---@param style TextStyle
local function draw_editing(widget, words, left, room, style)
  widget.start = math.min(widget.start, text.step(words, widget.caret, -1))
  widget.start = math.max(widget.start, text.step(words, widget.caret - MOST_SHOWN, -1))
  while widget.start < widget.caret and draw.measure(string.sub(words, widget.start + 1, widget.caret), style) > room do
    widget.start = text.step(words, widget.start, 1)
  end
  local rest = shown_from(words, widget.start)
  paint.label(widget, string.sub(rest, 1, text.place_at(rest, room, style)), left, room, { size = style.size })
  if (widget.age - widget.touched) % (2 * BLINK_TICKS) < BLINK_TICKS then
    local x = left + draw.measure(string.sub(words, widget.start + 1, widget.caret), style)
    draw.rect(x, widget.y + (widget.height - style.size) / 2, 2, style.size, theme.accent)
  end
end

--- A click or Enter begins editing. Enter, Escape, or a move or a click elsewhere ends it.
---@param label string
---@param words string
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? WidgetOptions
---@return string words
---@return boolean entered Whether Enter ended the editing in this tick.
local function text_field(label, words, x, y, width, height, options)
  options = options or {}
  local widget, activated = base.place(label, x, y, width, height, options)
  local style = { size = options.size or theme.size, font = theme.font }
  local label_width = label == "" and 0 or math.min(width * 0.4, draw.measure(label, style) + theme.padding)
  local left = x + theme.padding + label_width
  local room, entered = x + width - theme.padding - left, false

  if activated or options.autofocus and widget.age == 1 and not options.disabled then
    widget.start = focus.editing == widget and widget.start or 0
    local reach = widget.clicked and input.pointer().x - left + style.size / 4 or -1
    widget.caret = reach < 0 and #words or widget.start + text.place_at(shown_from(words, widget.start), reach, style)
    widget.touched, focus.editing, focus.widget = widget.age, widget, widget.focusable and widget or focus.widget
    feel.click()
  elseif focus.editing == widget then
    -- The game may have changed the text since the last tick.
    local caret = widget.caret < #words and text.step(words, widget.caret + 1, -1) or #words
    words, widget.caret = edit(words, caret, options.max_length or MAX_LENGTH)
    widget.touched = widget.caret ~= caret and widget.age or widget.touched
    entered = input.pressed("ui_accept")
    if entered or options.disabled or input.pressed("ui_back") or input.pressed("ui_click") then
      focus.editing = nil
    end
  end

  local editing = focus.editing == widget
  paint.plate(widget, editing and paint.shade(0) or nil)
  if label ~= "" then
    paint.label(widget, label, x + theme.padding, label_width - 4, { size = style.size, color = paint.shade(0.65) })
  end
  if words == "" and options.placeholder then
    paint.label(widget, options.placeholder, left + 4, room, { size = style.size, color = paint.shade(0.45) })
  end
  if editing then
    draw_editing(widget, words, left, room, style)
  else
    paint.label(widget, text.fit(shown_from(words, 0), room, style), left, room, { size = style.size })
  end
  return words, entered
end

return text_field
