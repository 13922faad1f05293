-- UTF-8 text. A place in a text is the number of bytes before it.

local text = {}

local ELLIPSIS = "…"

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

--- A name as people write it: `"mouse_left"` gives `"Mouse left"`.
---@param name string
---@return string
function text.title(name)
  return (string.gsub(string.gsub(name, "_", " "), "^%l", string.upper))
end

--- A key's name, short enough for a hint: `text.key(input.keys("jump")[1])`.
---@param name string? Nil, for an action that has no key, gives nil.
---@return string?
function text.key(name)
  return name == "escape" and "Esc" or name and text.title(name)
end

return text
