-- Two armies of 500 find paths among rocks to each other's camps, and fight when they meet. The fallen start again.

local common = require("common")
local scatter, sprite = common.scatter, common.sprite

local play = { CAPTION = "Paths %d   Blows %d   Fallen %d" }

--- The width of one battle, in cells. A larger field has several side by side.
local FRONT = 128
local SPEED, HEALTH, THINK_TICKS, PLAN_TICKS, STRIKE_TICKS = 4, 10, 10, 300, 45
local SIGHT, PATH_OPTIONS = { radius = 6 }, { diagonal = true }
local ROCK, ARROW = { look = sprite(7, 1) }, { look = sprite(15, 1) }
local RED = { tag = "red", foe = "blue", camp = 0, blueprint = { tags = "red", look = sprite(13, 1) } }
local BLUE = { tag = "blue", foe = "red", camp = 1, blueprint = { tags = "blue", look = sprite(17, 1) } }

local width, height
local rows, is_rock = {}, {}
local units, arrows = {}, {}
local by_entity = {}
local now, paths, blows, fallen = 0, 0, 0, 0

--- A cell's middle is at its column and row.
local function cell_at(position)
  return vector.floor(position + vec(0.5, 0.5))
end

local function is_free(position)
  local row = is_rock[math.floor(position.y + 0.5)]
  return row ~= nil and row[math.floor(position.x + 0.5)] == false
end

--- Blocks of rock, with streets between them and none in the camps.
local function has_rock(column, row)
  local block = math.floor(column / 8) * 31 + math.floor(row / 8) * 17
  local is_in_camp = column % FRONT < 16 or column % FRONT >= FRONT - 16
  return not is_in_camp and column % 8 < scatter(block, 0) * 6 and row % 8 < scatter(block, 1) * 6
end

local function place_in_camp(unit, camp, salt)
  local column = unit.front + 2 + camp * (FRONT - 16) + math.floor(scatter(unit.number + salt, 2) * 12)
  local row = unit.row + math.floor(scatter(unit.number + salt, 3) * 24) - 12
  return vec(column, math.clamp(row, 1, height))
end

local function plan(unit)
  local goal = place_in_camp(unit, 1 - unit.army.camp, 0)
  unit.path = world.find_path(rows, cell_at(unit.position), goal, PATH_OPTIONS)
  unit.waypoint = 2
  unit.plan_at = now + PLAN_TICKS
  paths = paths + 1
end

local function start_again(unit)
  unit.position = place_in_camp(unit, unit.army.camp, now)
  unit.entity:teleport(unit.position)
  unit.health = HEALTH
  unit.life = unit.life + 1
  unit.target = nil
  unit.path = nil
end

local function wound(unit)
  blows = blows + 1
  unit.health = unit.health - 1
  if unit.health == 0 then
    fallen = fallen + 1
    start_again(unit)
  end
end

--- Looks for a foe, and for a friend that stands too close.
local function think(unit)
  local foe = world.nearest(unit.army.foe, unit.position, SIGHT)
  unit.target = foe and by_entity[foe]
  if foe then
    unit.target_life = unit.target.life
    unit.path = nil
  elseif not unit.path or now >= unit.plan_at then
    plan(unit)
  end
  local friend, distance = world.nearest(unit.army.tag, unit.position, unit.elbow_room)
  unit.shove = vector.zero
  if friend and distance > 0.001 then
    unit.shove = (unit.position - by_entity[friend].position) * (1.5 / distance)
  end
end

local function strike(unit, target)
  unit.strike_at = now + STRIKE_TICKS
  if unit.is_archer then
    local entity = world.spawn(ARROW, { position = unit.position })
    arrows[#arrows + 1] = { entity = entity, position = unit.position, target = target, target_life = target.life }
  else
    wound(target)
  end
end

--- Returns the velocity that the unit wants.
local function fight(unit)
  local offset = unit.target.position - unit.position
  local distance = vector.magnitude(offset)
  if distance > (unit.is_archer and 5 or 1.2) then
    return offset * (SPEED / distance)
  end
  if now >= unit.strike_at then
    strike(unit, unit.target)
  end
  return vector.zero
end

--- Returns the velocity that the unit wants.
local function march(unit)
  local waypoint = unit.path[unit.waypoint]
  if not waypoint then
    start_again(unit)
    return vector.zero
  end
  local offset = waypoint - unit.position
  local distance = vector.magnitude(offset)
  if distance < 0.5 then
    unit.waypoint = unit.waypoint + 1
  end
  return offset * (SPEED / math.max(distance, 0.1))
end

local function update_unit(unit, dt)
  if (now + unit.number) % THINK_TICKS == 0 then
    think(unit)
  end
  local velocity = unit.shove
  if unit.target and unit.target.life == unit.target_life then
    velocity = velocity + fight(unit)
  elseif unit.path then
    velocity = velocity + march(unit)
  end
  local position = unit.position + velocity * dt
  if velocity ~= vector.zero and is_free(position) then
    unit.position = position
    unit.entity:set_position(position)
    local frame = math.floor((now + unit.number) / 8) % 2 + 1
    if frame ~= unit.frame then
      unit.frame = frame
      unit.entity:set_frame(frame)
    end
  end
end

local function update_arrow(arrow, dt)
  if arrow.target.life ~= arrow.target_life then
    return false
  end
  local offset = arrow.target.position - arrow.position
  local distance = vector.magnitude(offset)
  if distance < 0.4 then
    wound(arrow.target)
    return false
  end
  arrow.position = arrow.position + offset * (15 * dt / distance)
  arrow.entity:set_position(arrow.position)
  arrow.entity:set_rotation(math.atan2(offset.y, offset.x))
  return true
end

local function build_field()
  for row = 1, height do
    local letters = {}
    is_rock[row] = {}
    for column = 1, width do
      is_rock[row][column] = has_rock(column, row)
      letters[column] = is_rock[row][column] and "#" or "."
      if is_rock[row][column] then
        world.spawn(ROCK, { position = vec(column, row, -1) })
      end
    end
    rows[row] = table.concat(letters)
  end
end

local function enlist(number, fronts)
  local army = number % 2 == 0 and RED or BLUE
  local front = math.floor(scatter(number, 4) * fronts) * FRONT
  local row = math.floor(scatter(number, 0) * height) + 1
  -- They start on the march, in the streets of their own half.
  local position = vec(front + army.camp * 64 + math.floor(scatter(number, 1) * 8) * 8 + 7, row)
  local entity = world.spawn(army.blueprint, { position = position, scale = vec(1 - 2 * army.camp, 1, 1) })
  units[number] = {
    entity = entity,
    number = number,
    army = army,
    front = front,
    row = row,
    position = position,
    is_archer = number % 3 == 0,
    elbow_room = { radius = 0.8, exclude = entity },
    shove = vector.zero,
    health = HEALTH,
    life = 1,
    strike_at = 0,
    frame = 1,
  }
  by_entity[entity] = units[number]
end

function play.start(size)
  local fronts = math.floor(math.sqrt(size))
  width, height = fronts * FRONT, math.floor(72 * size / fronts)
  camera.set({ position = vec(width + 1, height + 1) / 2, height = height })
  build_field()
  for number = 1, 1000 * size do
    enlist(number, fronts)
  end
end

function play.tick(dt, tick)
  now = tick
  for _, unit in ipairs(units) do
    update_unit(unit, dt)
  end
  common.update_all(arrows, update_arrow, dt)
end

function play.tally()
  return paths, blows, fallen
end

return play
