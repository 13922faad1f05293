-- Packed sprite sheets with their animations, as Aseprite exports them. Put the JSON in `data/`:
--
--   local hero = atlas.new("assets/hero.png", data.my_game.hero)
--   atlas.draw(atlas.frame(hero, "run", seconds), x, y)

local atlas = {}

---@class AtlasFrame
---@field image string
---@field source integer[] As for `draw.image`.
---@field offset vector In pixels with y down, from the middle of the whole frame to that of what trimming left.
---@field seconds number

---@class AtlasAnimation
---@field frames AtlasFrame[] In the order of playing.
---@field seconds number
---@field loops boolean

---@class Atlas
---@field frames AtlasFrame[]
---@field animations table<string, AtlasAnimation> By the name of its tag.

--- The "Hash" layout has its frames by name, and the last number in a name is the frame's.
local function in_order(frames)
  if frames[1] then
    return frames
  end
  local entries = {}
  for name, frame in pairs(frames) do
    table.insert(entries, { name = name, number = tonumber(string.match(name, "(%d+)%D*$")) or 0, frame = frame })
  end
  table.sort(entries, function(a, b)
    return a.number < b.number or (a.number == b.number and a.name < b.name)
  end)
  local list = {}
  for place, entry in ipairs(entries) do
    list[place] = entry.frame
  end
  return list
end

---@return AtlasFrame
local function read_frame(image, entry)
  local packed, kept, whole = entry.frame, entry.spriteSourceSize, entry.sourceSize
  local offset = vec(0, 0)
  if kept and whole then
    offset = vec(kept.x + (kept.w - whole.w) / 2, kept.y + (kept.h - whole.h) / 2)
  end
  local source = { packed.x, packed.y, packed.w, packed.h }
  return { image = image, source = source, offset = offset, seconds = (entry.duration or 100) / 1000 }
end

--- A tag's `repeat` counts passes, and a ping-pong's way there and way back are one each.
---@return AtlasAnimation
local function read_animation(frames, tag)
  local direction = tag.direction or "forward"
  local bounces = string.find(direction, "pingpong") ~= nil
  local passes = tonumber(tag["repeat"]) or 0
  local animation = { frames = {}, seconds = 0, loops = passes == 0 }
  if animation.loops then
    passes = bounces and 2 or 1
  end
  local first, last, step = tag.from + 1, tag.to + 1, 1
  if string.find(direction, "reverse") then
    first, last, step = last, first, -1
  end
  for pass = 1, passes do
    -- The frame at which a ping-pong turns is shown once.
    local is_way_back = bounces and pass > 1
    local from = is_way_back and first + step or first
    local to = (is_way_back and animation.loops) and last - step or last
    for place = from, to, step do
      table.insert(animation.frames, frames[place])
      animation.seconds = animation.seconds + frames[place].seconds
    end
    if bounces then
      first, last, step = last, first, -step
    end
  end
  return animation
end

---@param image string The sheet's path.
---@param json table What Aseprite exported with it, in either layout.
---@return Atlas
function atlas.new(image, json)
  if type(json) ~= "table" or type(json.frames) ~= "table" then
    error('atlas.new: expected the JSON of a sprite sheet, with "frames"', 2)
  end
  local sheet = { frames = {}, animations = {} }
  for place, entry in ipairs(in_order(json.frames)) do
    if entry.rotated then
      error(string.format("atlas.new: frame %d is rotated (pack the sheet without rotation)", place), 2)
    end
    sheet.frames[place] = read_frame(image, entry)
  end
  for _, tag in ipairs(json.meta and json.meta.frameTags or {}) do
    if not (sheet.frames[tag.from + 1] and sheet.frames[tag.to + 1] and tag.from <= tag.to) then
      error(string.format('atlas.new: the tag "%s" has frames that the sheet lacks', tag.name), 2)
    end
    sheet.animations[tag.name] = read_animation(sheet.frames, tag)
  end
  return sheet
end

--- The frame that an animation shows after some time. One that does not loop stays on its last.
---@param sheet Atlas
---@param name string
---@param seconds number
---@return AtlasFrame
function atlas.frame(sheet, name, seconds)
  local animation = sheet.animations[name]
  if not animation then
    local names = {}
    for known in pairs(sheet.animations) do
      table.insert(names, known)
    end
    table.sort(names)
    error(string.format('atlas.frame: unknown tag "%s" (expected %s)', tostring(name), table.concat(names, ", ")), 2)
  end
  local left = animation.loops and seconds % animation.seconds or seconds
  for _, frame in ipairs(animation.frames) do
    left = left - frame.seconds
    if left < 0 then
      return frame
    end
  end
  return animation.frames[#animation.frames]
end

--- Draws a frame on the canvas, with sharp pixels and its middle at `x` and `y`.
---@param frame AtlasFrame
---@param x number
---@param y number
---@param scale? number The units that a pixel takes; 1 by default.
function atlas.draw(frame, x, y, scale)
  scale = scale or 1
  local size = vec(frame.source[3], frame.source[4]) * scale
  local style = { source = frame.source, size = size, pixelated = true }
  draw.image(frame.image, x + frame.offset.x * scale, y + frame.offset.y * scale, style)
end

--- A look that shows a frame, with sharp pixels.
---@param frame AtlasFrame
---@param scale number The metres that a pixel takes.
---@return Look
function atlas.look(frame, scale)
  return {
    image = frame.image,
    source = frame.source,
    size = vec(frame.source[3], frame.source[4], 0.01) * scale,
    position = vec(frame.offset.x, -frame.offset.y) * scale,
    pixelated = true,
  }
end

return atlas
