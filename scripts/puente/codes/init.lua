-- Short texts that hold a level or a bridge, for players to send each other. A code is `PUENTE1-` and then, in base64,
-- a length, that many bytes and their checksum. The bytes are a level, as an id or whole, and then any beams.

local bytes = require("codes.bytes")
local design = require("design")
local grid = require("grid")
local level_file = require("level_file")
local materials = require("materials")
local values = require("codes.values")

local codes = { LONGEST = 4000 }

local VERSION, CHECKSUM_BYTES = 1, 3

--- What a code holds, checked.
---@class Shared
---@field level PuenteLevel
---@field id string? The level's, unless it came whole.
---@field beams Beam[]? Nil in a level's code.

--- Each beam is two steps along the grid's order. The first is doubled, and odd if a new material follows.
---@param out integer[]
---@param beams Beam[] Sorted.
local function write_beams(out, beams)
  bytes.write_number(out, #beams)
  local key, material, had_strokes = 0, materials.PLAIN, false
  for _, beam in ipairs(beams) do
    local changes = beam.material ~= material or beam.strokes ~= nil or had_strokes
    bytes.write_number(out, (grid.key(beam.from) - key) * 2 + (changes and 1 or 0))
    bytes.write_number(out, grid.key(beam.to) - grid.key(beam.from))
    if changes then
      values.write(out, beam.material)
      values.write(out, beam.strokes or false)
    end
    key = grid.key(beam.from)
    material = beam.material
    had_strokes = beam.strokes ~= nil
  end
end

---@param key integer
---@return integer[]
local function point_of(key)
  return { math.floor(key / grid.ROWS), key % grid.ROWS }
end

---@param reader ByteReader
---@return table document As in a design's file.
local function read_beams(reader)
  local entries, key, material, strokes = {}, 0, materials.PLAIN, nil
  for place = 1, bytes.read_number(reader) do
    local step = bytes.read_number(reader)
    key = key + math.floor(step / 2)
    local to = key + bytes.read_number(reader)
    if step % 2 == 1 then
      material = values.read(reader)
      strokes = values.read(reader) or nil
    end
    entries[place] = { point_of(key), point_of(to), material, strokes }
  end
  return { beams = entries }
end

--- Adds the length, the checksum and the name.
---@param content integer[]
---@return string code
function codes.seal(content)
  local out, sum = {}, bytes.checksum(content)
  bytes.write_number(out, #content)
  table.move(content, 1, #content, #out + 1, out)
  for place = 0, CHECKSUM_BYTES - 1 do
    table.insert(out, math.floor(sum / 256 ^ place) % 256)
  end
  return "PUENTE" .. VERSION .. "-" .. bytes.to_letters(out)
end

--- Messages wrap, quote and prettify what they carry, so only the code's own letters count. Its length says where it ends.
---@param pasted string
---@return integer[]? content
---@return string? problem
function codes.unseal(pasted)
  local version, rest = string.match(pasted, "PUENTE(%d+)%W(.*)")
  if not version then
    return nil, locale.text("code-unknown")
  elseif tonumber(version) ~= VERSION then
    return nil, locale.text("code-newer")
  end
  local letters = string.gsub(rest, "[^%w+/]", "")
  local reader = { bytes = bytes.from_letters(string.sub(letters, 1, codes.LONGEST)), place = 0 }
  local has_length, length = pcall(bytes.read_number, reader)
  if not has_length or reader.place + length + CHECKSUM_BYTES > #reader.bytes then
    return nil, locale.text(#letters > codes.LONGEST and "code-too-long" or "code-cut-short")
  end
  local content, sum = table.move(reader.bytes, reader.place + 1, reader.place + length, 1, {}), 0
  reader.place = reader.place + length
  for place = 0, CHECKSUM_BYTES - 1 do
    sum = sum + bytes.read(reader) * 256 ^ place
  end
  if sum ~= bytes.checksum(content) then
    return nil, locale.text("code-damaged")
  end
  return content
end

---@param level string|table An id, or a level's JSON.
---@param beams Beam[]? Sorted.
---@return string code
function codes.write(level, beams)
  local content = {}
  values.write(content, level)
  if beams then
    write_beams(content, beams)
  end
  return codes.seal(content)
end

---@param content integer[]
---@return any level
---@return table? document
local function read_content(content)
  local reader = { bytes = content, place = 0 }
  local level = values.read(reader)
  local document = reader.place < #content and read_beams(reader) or nil
  assert(reader.place == #content, "something follows the beams")
  return level, document
end

---@param written any An id, or a level's JSON.
---@return Shared? shared
---@return string? problem
local function find_level(written)
  if type(written) == "string" then
    local level = level_file.load(written)
    return level and { level = level, id = written }, locale.text("code-no-level", { id = written })
  end
  local level, problem = level_file.read(written)
  return level and { level = level }, problem and locale.text("code-bad-level", { problem = problem })
end

--- Like a saved design, a bridge may have beams that its level does not allow. They are crossed out when it opens.
---@param pasted string
---@return Shared? shared
---@return string? problem For the player.
function codes.read(pasted)
  local content, problem = codes.unseal(pasted)
  if not content then
    return nil, problem
  end
  local is_readable, written, document = pcall(read_content, content)
  if not is_readable then
    return nil, locale.text("code-damaged")
  end
  local shared, level_problem = find_level(written)
  if not shared then
    return nil, level_problem
  elseif document then
    local beams, beam_problem = design.read(document)
    if not beams then
      return nil, locale.text("code-bad-bridge", { problem = beam_problem })
    end
    shared.beams = design.sorted(beams)
  end
  return shared
end

return codes
