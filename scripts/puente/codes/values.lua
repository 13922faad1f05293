-- JSON values as few bytes. Each starts with one number, which holds its kind and its size or value.
-- Reading makes only numbers, booleans, strings and tables, and raises an error at anything else.

local bytes = require("codes.bytes")
local text = require("text")

local values = {}

local KINDS = 8
local WORD, WHOLE, HUNDREDTHS, DIGITS, STRING, LIST, OBJECT, AGAIN = 0, 1, 2, 3, 4, 5, 6, 7
local LARGEST, DEEPEST, LONGEST_RUN = 2 ^ 40, 16, 100

--- Common values, which go by their place. Codes that players have rely on it, so only add at the end.
-- stylua: ignore
local WORDS = {
  false, true, "name", "version", "1.0", "heights", "roadLevel", "budget", "anchorPointLocations", "hint", "materials",
  "train", "theme", "water", "tutorial", "par", "low_stress", "far_road_level", "zones", "boats", "left", "right",
  "top", "oncoming", "stock", "wind", "earthquake", "phases", "beam", "cable", "steel", "ram", "local", "freight",
  "meadow", "canyon", "alpine", "dusk", "coast", "volcano",
}

---@param out integer[]
---@param kind integer
---@param size integer
local function write_head(out, kind, size)
  bytes.write_number(out, size * KINDS + kind)
end

---@param out integer[]
---@param kind integer
---@param words string
local function write_string(out, kind, words)
  write_head(out, kind, #words)
  for place = 1, #words do
    table.insert(out, (string.byte(words, place)))
  end
end

--- 0, -1, 1, -2, … become 0, 1, 2, 3, …
---@param whole integer
---@return integer
local function fold(whole)
  return whole >= 0 and 2 * whole or -2 * whole - 1
end

---@param folded integer
---@return integer
local function unfold(folded)
  return folded % 2 == 0 and folded / 2 or -(folded + 1) / 2
end

---@param out integer[]
---@param number number
local function write_number(out, number)
  local hundredths = math.round(number * 100)
  if math.abs(hundredths) >= LARGEST or hundredths / 100 ~= number then
    write_string(out, DIGITS, tostring(number))
  elseif number % 1 == 0 then
    write_head(out, WHOLE, fold(number))
  else
    write_head(out, HUNDREDTHS, fold(hundredths))
  end
end

--- A run of equal numbers, such as a flat bank, is its first and a count.
---@param out integer[]
---@param list any[]
local function write_list(out, list)
  write_head(out, LIST, #list)
  local place = 1
  while place <= #list do
    local item, repeats = list[place], 0
    while type(item) == "number" and list[place + repeats + 1] == item and repeats < LONGEST_RUN do
      repeats = repeats + 1
    end
    values.write(out, item or false)
    if repeats > 0 then
      write_head(out, AGAIN, repeats)
    end
    place = place + repeats + 1
  end
end

---@param out integer[]
---@param value any
function values.write(out, value)
  local word = table.find(WORDS, value)
  if word then
    write_head(out, WORD, word - 1)
  elseif type(value) == "number" then
    write_number(out, value)
  elseif type(value) == "string" then
    write_string(out, STRING, value)
  elseif #value > 0 then
    write_list(out, value)
  else
    local keys = text.ids(value)
    write_head(out, #keys > 0 and OBJECT or LIST, #keys)
    for _, key in ipairs(keys) do
      values.write(out, key)
      values.write(out, value[key])
    end
  end
end

---@param reader ByteReader
---@return integer kind
---@return integer size
local function read_head(reader)
  local head = bytes.read_number(reader)
  return head % KINDS, math.floor(head / KINDS)
end

---@param reader ByteReader
---@param length integer
---@return string
local function read_string(reader, length)
  local letters = {}
  for place = 1, length do
    letters[place] = string.char(bytes.read(reader))
  end
  local words = table.concat(letters)
  assert(utf8.len(words) and not string.find(words, "\237[\160-\191]"), "a string is not UTF-8")
  return words
end

---@param reader ByteReader
---@param length integer
---@param depth integer
---@return any[]
local function read_list(reader, length, depth)
  local list = {}
  while #list < length do
    local start = reader.place
    local kind, repeats = read_head(reader)
    if kind == AGAIN then
      assert(type(list[#list]) == "number" and repeats <= math.min(LONGEST_RUN, length - #list), "a bad run")
      for _ = 1, repeats do
        table.insert(list, list[#list])
      end
    else
      reader.place = start
      table.insert(list, values.read(reader, depth))
    end
  end
  return list
end

---@param reader ByteReader
---@param count integer
---@param depth integer
---@return table<string, any>
local function read_object(reader, count, depth)
  local object = {}
  for _ = 1, count do
    local key = values.read(reader, depth)
    assert(type(key) == "string", "a key is not a string")
    object[key] = values.read(reader, depth)
  end
  return object
end

---@param reader ByteReader
---@param depth integer? How many tables it is inside.
---@return any
function values.read(reader, depth)
  local inner = (depth or 0) + 1
  assert(inner <= DEEPEST, "it is nested too deeply")
  local kind, size = read_head(reader)
  if kind == WORD and size < #WORDS then
    return WORDS[size + 1]
  elseif kind == WHOLE then
    return unfold(size)
  elseif kind == HUNDREDTHS then
    return unfold(size) / 100
  elseif kind == DIGITS then
    local number = tonumber(read_string(reader, size))
    assert(number and math.abs(number) < math.huge, "not a number")
    return number
  elseif kind == STRING then
    return read_string(reader, size)
  elseif kind == LIST then
    return read_list(reader, size, inner)
  elseif kind == OBJECT then
    return read_object(reader, size, inner)
  end
  error("an unknown kind of value")
end

return values
