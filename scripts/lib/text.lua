-- UTF-8 text. A place in a text is the number of bytes before it.

local changes = require("changes")

local text = {}

local ELLIPSIS = "…"
--- A line shrinks this far, which is enough for a translation that is half as long again.
local SMALLEST = 0.64
local LINE_HEIGHT = 1.25

---@param words string
---@param place integer
---@return boolean
local function splits_a_letter(words, place)
  local byte = string.byte(words, place + 1)
  return byte ~= nil and byte >= 0x80 and byte < 0xC0
end

--- The place one letter to the left (-1) or to the right (1).
---@param words string
---@param place integer
---@param direction integer
---@return integer
function text.step(words, place, direction)
  repeat
    place = place + direction
  until place <= 0 or not splits_a_letter(words, place)
  return math.clamp(place, 0, #words)
end

--- The last place that is within `width` of the start.
---@param words string
---@param width number
---@param style? TextStyle
---@return integer
function text.place_at(words, width, style)
  local low, high = 0, #words
  while low < high do
    local middle = text.step(words, math.floor((low + high) / 2), 1)
    if draw.measure(string.sub(words, 1, middle), style) <= width then
      low = middle
    else
      high = text.step(words, middle, -1)
    end
  end
  return low
end

--- The text, cut short with an ellipsis if it is wider than `width`.
---@param words string
---@param width number
---@param style? TextStyle
---@return string
function text.fit(words, width, style)
  if draw.measure(words, style) <= width then
    return words
  end
  local place = text.place_at(words, width - draw.measure(ELLIPSIS, style), style)
  return string.sub(words, 1, place) .. ELLIPSIS
end

--- The width of a line.
---@param words string
---@param size number
---@param font? string
---@return number
function text.width(words, size, font)
  return (draw.measure(words, { size = size, font = font }))
end

--- The text and the size at which it takes no more than `width`. It shrinks before it is cut short.
---@param words string
---@param width number
---@param style TextStyle With `size`.
---@return string words
---@return number size
function text.shrink(words, width, style)
  local natural = draw.measure(words, style)
  if natural <= width then
    return words, style.size
  end
  local smaller = table.clone(style)
  smaller.size = math.max(1, math.floor(style.size * math.max(SMALLEST, width / natural)))
  return text.fit(words, width, smaller), smaller.size
end

--- Draws one line, no wider than `width`. One that has to shrink keeps the height of its middle.
---@param words string
---@param x number
---@param y number
---@param width number
---@param style TextStyle With `size`.
function text.line(words, x, y, width, style)
  local shown, size = text.shrink(words, width, style)
  if size ~= style.size then
    y = y + (style.size - size) * LINE_HEIGHT / 2
    style = table.clone(style)
    style.size = size
  end
  draw.text(shown, x, y, style)
end

--- A name as people write it: `"mouse_left"` gives `"Mouse left"`.
---@param name string
---@return string
function text.title(name)
  return (string.gsub(string.gsub(name, "_", " "), "^%l", string.upper))
end

local translated_key = changes.remember(function(name)
  return locale.find("key-" .. name) or text.title(name)
end)

--- What the player's layout has on a key, or else its name in the player's language.
---@param name string
---@return string
function text.key_name(name)
  return input.key_label(name) or translated_key(name)
end

--- A key's name, short enough for a hint: `text.key(input.keys("jump")[1])`.
---@param name string? Nil, for an action that has no key, gives nil.
---@return string?
function text.key(name)
  return name == "escape" and locale.text("key-escape-short") or name and text.key_name(name)
end

--- A number with its digits grouped, as the player's language writes it: 1234.5 gives `"1,234.5"`.
---@param number number
---@param decimals? integer 0 by default.
---@return string
function text.number(number, decimals)
  local digits = string.format("%." .. (decimals or 0) .. "f", number)
  local whole, fraction = string.match(digits, "^([^.]*)%.?(.*)$")
  local groups = ""
  while string.find(whole, "%d%d%d%d$") do
    groups = locale.text("digit-group-mark") .. string.sub(whole, -3) .. groups
    whole = string.sub(whole, 1, -4)
  end
  return whole .. groups .. (fraction ~= "" and locale.text("decimal-mark") .. fraction or "")
end

return text
