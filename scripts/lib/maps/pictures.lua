-- Gathers the looks of tiles into entities, and animates those that move.

local pictures = {}

--- Looks on their way into an entity.
---@class Picture
---@field still Look[]
---@field moving {kind: TileKind, looks: Look[]}[]

--- The entities that show one animated tile.
---@class TileAnimation
---@field shown? TileKind
---@field entities table<Entity, TileKind|true> The frame that each is for, or true for one that shows them all.

---@return Picture
function pictures.new()
  return { still = {}, moving = {} }
end

--- A look with a tile's picture.
---@param kind TileKind
---@param place Look It becomes the result.
---@return Look
function pictures.dress(kind, place)
  for name, value in pairs(kind.look) do
    place[name] = name == "color" and draw.alpha(value, place.color and place.color[4] or 1) or value
  end
  return place
end

---@param picture Picture
---@param kind TileKind
---@param place Look Its size, place and colour.
function pictures.add(picture, kind, place)
  if not kind.animation then
    picture.still[#picture.still + 1] = kind.look and pictures.dress(kind, place)
    return
  end
  for _, group in ipairs(picture.moving) do
    if group.kind == kind then
      table.insert(group.looks, place)
      return
    end
  end
  table.insert(picture.moving, { kind = kind, looks = { place } })
end

---@param kind TileKind
---@return TileKind
local function frame_now(kind)
  local total = 0
  for _, frame in ipairs(kind.animation) do
    total = total + frame.duration
  end
  local left = game.tick() * 1000 / 60 % math.max(total, 1)
  for _, frame in ipairs(kind.animation) do
    left = left - frame.duration
    if left < 0 then
      return frame.kind
    end
  end
  return kind.animation[1].kind
end

---@param entity Entity
---@param purpose TileKind|true
---@param frame TileKind
local function show(entity, purpose, frame)
  if purpose == true then
    entity:set_frame(frame.look.frame)
  else
    entity:set_visible(purpose == frame)
  end
end

--- A sheet's animation needs one entity, and that of separate images one for each of its frames.
---@param group {kind: TileKind, looks: Look[]}
---@param parent Entity
---@param animation TileAnimation
local function spawn_moving(group, parent, animation)
  local is_sheet = group.kind.look.grid ~= nil
  for _, frame in ipairs(is_sheet and { group } or assert(group.kind.animation)) do
    local looks = {}
    for index, place in ipairs(group.looks) do
      looks[index] = pictures.dress(frame.kind, table.clone(place))
      looks[index].frame = nil
    end
    local entity = world.spawn({ parent = parent, look = looks })
    animation.entities[entity] = is_sheet or frame.kind
    show(entity, animation.entities[entity], frame_now(group.kind))
  end
end

--- Spawns an entity with the looks, of which those that move are its children.
---@param picture Picture
---@param blueprint Blueprint
---@param animations table<TileKind, TileAnimation>
---@return Entity
function pictures.spawn(picture, blueprint, animations)
  blueprint.look = picture.still[1] and picture.still
  local entity = world.spawn(blueprint)
  for _, group in ipairs(picture.moving) do
    animations[group.kind] = animations[group.kind] or { entities = {} }
    spawn_moving(group, entity, animations[group.kind])
  end
  return entity
end

---@param animations table<TileKind, TileAnimation>
function pictures.animate(animations)
  for kind, animation in pairs(animations) do
    local frame = frame_now(kind)
    if frame ~= animation.shown then
      animation.shown = frame
      for entity, purpose in pairs(animation.entities) do
        if entity:exists() then
          show(entity, purpose, frame)
        else
          animation.entities[entity] = nil
        end
      end
    end
  end
end

return pictures
