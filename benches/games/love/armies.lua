-- The same game as ours/armies.lua.

local Grid = require("grid")
local common = require("common")
local pathfinder = require("pathfinder")
local scatter, add_sprite = common.scatter, common.add_sprite
local floor, sqrt = math.floor, math.sqrt

local play = { CAPTION = "Paths %d   Blows %d   Fallen %d" }

local FRONT = 128
local SPEED, HEALTH, THINK_TICKS, PLAN_TICKS, STRIKE_TICKS = 4, 10, 10, 300, 45
local red = { camp = 0, frame = 13, facing = 1, units = {} }
local blue = { camp = 1, frame = 17, facing = -1, units = {} }
red.foe, blue.foe = blue, red

local width, height, batch, rocks
local units, arrows = {}, {}
local now, paths, blows, fallen = 0, 0, 0, 0

local function has_rock(column, row)
  local block = floor(column / 8) * 31 + floor(row / 8) * 17
  local is_in_camp = column % FRONT < 16 or column % FRONT >= FRONT - 16
  return not is_in_camp and column % 8 < scatter(block, 0) * 6 and row % 8 < scatter(block, 1) * 6
end

local function place_in_camp(unit, camp, salt)
  local column = unit.front + 2 + camp * (FRONT - 16) + floor(scatter(unit.number + salt, 2) * 12)
  local row = unit.row + floor(scatter(unit.number + salt, 3) * 24) - 12
  return column, math.min(math.max(row, 1), height)
end

local function plan(unit)
  local goal = pathfinder.cell_at(place_in_camp(unit, 1 - unit.army.camp, 0))
  unit.path = pathfinder.find(pathfinder.cell_at(unit.x, unit.y), goal) or false
  unit.waypoint = 2
  unit.plan_at = now + PLAN_TICKS
  paths = paths + 1
end

local function start_again(unit)
  unit.x, unit.y = place_in_camp(unit, unit.army.camp, now)
  unit.health = HEALTH
  unit.life = unit.life + 1
  unit.target = false
  unit.path = false
end

local function wound(unit)
  blows = blows + 1
  unit.health = unit.health - 1
  if unit.health == 0 then
    fallen = fallen + 1
    start_again(unit)
  end
end

local function think(unit)
  unit.target = unit.army.foe.grid:nearest(unit.x, unit.y, 6) or false
  if unit.target then
    unit.target_life = unit.target.life
    unit.path = false
  elseif not unit.path or now >= unit.plan_at then
    plan(unit)
  end
  local friend, distance = unit.army.grid:nearest(unit.x, unit.y, 0.8, unit)
  unit.shove_x, unit.shove_y = 0, 0
  if friend and distance > 0.001 then
    unit.shove_x, unit.shove_y = (unit.x - friend.x) * 1.5 / distance, (unit.y - friend.y) * 1.5 / distance
  end
end

local function strike(unit, target)
  unit.strike_at = now + STRIKE_TICKS
  if unit.is_archer then
    arrows[#arrows + 1] = { x = unit.x, y = unit.y, angle = 0, target = target, target_life = target.life }
  else
    wound(target)
  end
end

local function fight(unit)
  local dx, dy = unit.target.x - unit.x, unit.target.y - unit.y
  local distance = sqrt(dx * dx + dy * dy)
  if distance > (unit.is_archer and 5 or 1.2) then
    return dx * SPEED / distance, dy * SPEED / distance
  end
  if now >= unit.strike_at then
    strike(unit, unit.target)
  end
  return 0, 0
end

local function march(unit)
  local waypoint = unit.path[unit.waypoint]
  if not waypoint then
    start_again(unit)
    return 0, 0
  end
  local x, y = pathfinder.middle_of(waypoint)
  local dx, dy = x - unit.x, y - unit.y
  local distance = sqrt(dx * dx + dy * dy)
  if distance < 0.5 then
    unit.waypoint = unit.waypoint + 1
  end
  local factor = SPEED / math.max(distance, 0.1)
  return dx * factor, dy * factor
end

local function update_unit(unit, dt)
  if (now + unit.number) % THINK_TICKS == 0 then
    think(unit)
  end
  local vx, vy = 0, 0
  if unit.target and unit.target.life == unit.target_life then
    vx, vy = fight(unit)
  elseif unit.path then
    vx, vy = march(unit)
  end
  vx, vy = vx + unit.shove_x, vy + unit.shove_y
  local x, y = unit.x + vx * dt, unit.y + vy * dt
  if (vx ~= 0 or vy ~= 0) and pathfinder.is_free(pathfinder.cell_at(x, y)) then
    unit.x, unit.y = x, y
    unit.frame = floor((now + unit.number) / 8) % 2
  end
end

local function update_arrow(arrow, dt)
  if arrow.target.life ~= arrow.target_life then
    return false
  end
  local dx, dy = arrow.target.x - arrow.x, arrow.target.y - arrow.y
  local distance = sqrt(dx * dx + dy * dy)
  if distance < 0.4 then
    wound(arrow.target)
    return false
  end
  arrow.x, arrow.y = arrow.x + dx * 15 * dt / distance, arrow.y + dy * 15 * dt / distance
  arrow.angle = math.atan2(dy, dx)
  return true
end

local function build_field()
  pathfinder.set_field(width, height, has_rock)
  rocks = common.new_batch(1000, "static")
  for row = 1, height do
    for column = 1, width do
      if has_rock(column, row) then
        add_sprite(rocks, 7, column, row, 1, 0, 1)
      end
    end
  end
end

local function enlist(number, fronts)
  local army = number % 2 == 0 and red or blue
  local front = floor(scatter(number, 4) * fronts) * FRONT
  local row = floor(scatter(number, 0) * height) + 1
  units[number] = {
    number = number,
    army = army,
    front = front,
    row = row,
    x = front + army.camp * 64 + floor(scatter(number, 1) * 8) * 8 + 7,
    y = row,
    is_archer = number % 3 == 0,
    shove_x = 0,
    shove_y = 0,
    health = HEALTH,
    life = 1,
    strike_at = 0,
    frame = 0,
    target = false,
    target_life = 0,
    path = false,
    waypoint = 0,
    plan_at = 0,
  }
  table.insert(army.units, units[number])
end

function play.load(size)
  local fronts = floor(sqrt(size))
  width, height = fronts * FRONT, floor(72 * size / fronts)
  batch = common.new_batch(1500 * size, "stream")
  red.grid, blue.grid = Grid.new(0, 0, width, height, 4), Grid.new(0, 0, width, height, 4)
  build_field()
  for number = 1, 1000 * size do
    enlist(number, fronts)
  end
end

function play.update(dt, tick)
  now = tick
  red.grid:fill(red.units)
  blue.grid:fill(blue.units)
  for index = 1, #units do
    update_unit(units[index], dt)
  end
  common.update_all(arrows, update_arrow, dt)
end

function play.fill_batches()
  batch:clear()
  for index = 1, #units do
    local unit = units[index]
    add_sprite(batch, unit.army.frame + unit.frame, unit.x, unit.y, 1, 0, unit.army.facing)
  end
  for index = 1, #arrows do
    local arrow = arrows[index]
    add_sprite(batch, 15, arrow.x, arrow.y, 1, arrow.angle, 1)
  end
end

function play.draw()
  common.look_at((width + 1) / 2, (height + 1) / 2, height)
  love.graphics.draw(rocks)
  love.graphics.draw(batch)
end

function play.tally()
  return paths, blows, fallen
end

return play
