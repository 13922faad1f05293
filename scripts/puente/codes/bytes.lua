-- Whole numbers as bytes, and bytes as the letters of a code. Bytes are lists of numbers from 0 to 255.

local bytes = {}

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
--- Enough for 49 bits, all of which a number holds exactly.
local LONGEST_NUMBER = 7

---@class ByteReader
---@field bytes integer[]
---@field place integer How many have been read.

--- Seven bits to a byte, whose top bit says that more follow.
---@param out integer[]
---@param number integer 0 or more.
function bytes.write_number(out, number)
  while number >= 128 do
    table.insert(out, 128 + number % 128)
    number = math.floor(number / 128)
  end
  table.insert(out, number)
end

---@param reader ByteReader
---@return integer
function bytes.read(reader)
  reader.place = reader.place + 1
  return reader.bytes[reader.place] or error("it ends too soon")
end

---@param reader ByteReader
---@return integer
function bytes.read_number(reader)
  local number = 0
  for place = 0, LONGEST_NUMBER - 1 do
    local byte = bytes.read(reader)
    number = number + byte % 128 * 128 ^ place
    if byte < 128 then
      return number
    end
  end
  error("a number is too long")
end

--- CRC-24, with the polynomial of OpenPGP.
---@param list integer[]
---@return integer
function bytes.checksum(list)
  local sum = 0xB704CE
  for _, byte in ipairs(list) do
    sum = bit32.bxor(sum, byte * 0x10000)
    for _ = 1, 8 do
      sum = sum * 2
      if sum >= 0x1000000 then
        sum = bit32.bxor(sum, 0x1864CFB)
      end
    end
  end
  return sum
end

--- Cuts a stream of bits into pieces of another size. Bits that are left over are dropped.
---@param pieces integer[]
---@param from_size integer The number of values that a piece can have.
---@param to_size integer
---@return integer[]
local function regroup(pieces, from_size, to_size)
  local out, held, held_size = {}, 0, 1
  for _, piece in ipairs(pieces) do
    held = held * from_size + piece
    held_size = held_size * from_size
    while held_size >= to_size do
      held_size = held_size / to_size
      table.insert(out, math.floor(held / held_size))
      held = held % held_size
    end
  end
  return out
end

--- Base64, filled up with zero bytes in place of `=`.
---@param list integer[]
---@return string
function bytes.to_letters(list)
  local filled, letters = table.clone(list), {}
  while #filled % 3 ~= 0 do
    table.insert(filled, 0)
  end
  for place, digit in ipairs(regroup(filled, 256, 64)) do
    letters[place] = string.sub(ALPHABET, digit + 1, digit + 1)
  end
  return table.concat(letters)
end

---@param letters string Only those of base64.
---@return integer[]
function bytes.from_letters(letters)
  local digits = {}
  for place = 1, #letters do
    digits[place] = string.find(ALPHABET, string.sub(letters, place, place), 1, true) - 1
  end
  return regroup(digits, 64, 256)
end

return bytes
