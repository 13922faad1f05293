-- The same game as ours/platformer.lua. Actors collide with the map's cells one axis at a time. The tiles are in
-- static batches, one for each strip of the map, and only the actors in view are batched.

local Grid = require("grid")
local common = require("common")
local abs, floor = math.abs, math.floor

local play = { CAPTION = "Metres walked %d   Jumps %d   Turns %d" }

local GRAVITY, ENEMIES_ON_A_MAP = 40, 300
local MAP_WIDTH, MAP_HEIGHT, STRIP = 400, 64, 20
local HALF_WIDTH, HALF_HEIGHT, SKIN = 0.375, 0.48, 0.01
local ROCK, LEDGE = 7, 8

local batch, grid, hero
local terrain, strips = {}, {}
local enemies, shots = {}, {}
local walked, jumps, turns = 0, 0, 0

--- The map's top left corner is at the origin.
local function tile_at(x, y)
  return terrain[floor(x) * MAP_HEIGHT + floor(-y) + 1] or 0
end

local function new_actor(x, y, speed)
  return {
    x = x,
    y = y,
    home_x = x,
    speed = speed,
    facing = 1,
    rise = 0,
    is_grounded = false,
    is_blocked = false,
    rest = 0,
    stride = 0,
  }
end

local function face(actor, facing)
  if facing ~= actor.facing then
    actor.facing = facing
    turns = turns + 1
  end
end

local function jump(actor, speed)
  actor.rise = speed
  jumps = jumps + 1
end

local function move_across(actor, dt)
  local x = actor.x + actor.facing * actor.speed * dt
  local front = x + actor.facing * HALF_WIDTH
  actor.is_blocked = tile_at(front, actor.y - HALF_HEIGHT) == ROCK or tile_at(front, actor.y + HALF_HEIGHT) == ROCK
  if actor.is_blocked then
    x = floor(front) + 0.5 - actor.facing * (0.5 + HALF_WIDTH + SKIN)
  end
  local step = abs(x - actor.x)
  actor.x = x
  actor.stride = actor.stride + step
  walked = walked + step
end

local function move_up(actor, dt)
  actor.rise = actor.rise - GRAVITY * dt
  local y = actor.y + actor.rise * dt
  local direction = actor.rise > 0 and 1 or -1
  local front = y + direction * HALF_HEIGHT
  local left, right = tile_at(actor.x - HALF_WIDTH, front), tile_at(actor.x + HALF_WIDTH, front)
  local was_above = direction < 0 and actor.y - HALF_HEIGHT >= floor(front) + 1
  local is_stopped = left == ROCK or right == ROCK or (was_above and (left == LEDGE or right == LEDGE))
  if is_stopped then
    y = floor(front) + 0.5 - direction * (0.5 + HALF_HEIGHT + SKIN)
    actor.rise = 0
  end
  actor.y = y
  actor.is_grounded = is_stopped and direction < 0
end

local function patrol(enemy)
  if enemy.is_blocked or tile_at(enemy.x + enemy.facing * 0.5, enemy.y - 1) == 0 then
    face(enemy, -enemy.facing)
  end
end

local function hop(enemy, dt)
  enemy.rest = enemy.rest + dt
  if enemy.rest > 0.51 then
    enemy.rest = 0
    face(enemy, enemy.x > enemy.home_x and -1 or 1)
    jump(enemy, 12)
  end
end

local function chase(enemy)
  local dx, dy = hero.x - enemy.x, hero.y - enemy.y
  if dx * dx + dy * dy > 100 then
    patrol(enemy)
  elseif enemy.is_blocked then
    jump(enemy, 14)
  elseif abs(dx) > 1 then
    face(enemy, dx > 0 and 1 or -1)
  end
end

local MINDS = { patrol, hop, chase }

local function update_enemy(enemy, dt)
  if enemy.is_grounded then
    enemy.think(enemy, dt)
  end
  move_across(enemy, dt)
  move_up(enemy, dt)
  local dx, dy = hero.x - enemy.x, hero.y - enemy.y
  if dx * dx + dy * dy < 0.6 then
    hero.hurt = 1
  end
end

local function update_hero(tick, dt)
  if hero.is_grounded and (hero.is_blocked or tick % 90 == 0) then
    jump(hero, 16)
  end
  move_across(hero, dt)
  move_up(hero, dt)
  hero.hurt = math.max(hero.hurt - 3 * dt, 0)
  if tick % 10 == 0 then
    shots[#shots + 1] = { x = hero.x, y = hero.y, age = 0 }
  end
end

local function update_shot(shot, dt)
  local target = grid:nearest(shot.x, shot.y, 0.7)
  if target then
    target.rise = 10
  end
  shot.x = shot.x + 20 * dt
  shot.age = shot.age + dt
  return shot.age < 1 and not target and tile_at(shot.x, shot.y) == 0
end

local function read_layers()
  local layers = {}
  for data in string.gmatch(common.read("files/map.tmj"), '"data": (%b[])') do
    local tiles = {}
    for number in string.gmatch(data, "%d+") do
      tiles[#tiles + 1] = tonumber(number)
    end
    layers[#layers + 1] = tiles
  end
  return layers
end

local function add_column(layers, x)
  local number = floor(x / STRIP)
  strips[number] = strips[number] or common.new_batch(STRIP * MAP_HEIGHT, "static")
  for row = 1, MAP_HEIGHT do
    terrain[x * MAP_HEIGHT + row] = 0
    for _, tiles in ipairs(layers) do
      local tile = tiles[(row - 1) * MAP_WIDTH + x % MAP_WIDTH + 1]
      if tile ~= 0 then
        common.add_sprite(strips[number], tile, x + 0.5, 0.5 - row, 1, 0, 1)
      end
      if tile == ROCK or tile == LEDGE then
        terrain[x * MAP_HEIGHT + row] = tile
      end
    end
  end
end

local function standing_places(left)
  local places = {}
  for column = 12, MAP_WIDTH - 12 do
    for row = 1, MAP_HEIGHT - 1 do
      local x, y = left + column - 0.5, 0.5 - row
      if tile_at(x, y - 1) ~= 0 and tile_at(x, y) ~= ROCK then
        places[#places + 1] = { x = x, y = y }
      end
    end
  end
  return places
end

function play.load(size)
  batch = common.new_batch(1000, "stream")
  grid = Grid.new(0, -MAP_HEIGHT, MAP_WIDTH * size, MAP_HEIGHT, 16)
  local layers = read_layers()
  for x = 0, MAP_WIDTH * size - 1 do
    add_column(layers, x)
  end
  for copy = 1, size do
    local places = standing_places((copy - 1) * MAP_WIDTH)
    for index = 1, ENEMIES_ON_A_MAP do
      local number = #enemies + 1
      local place = places[floor(index * #places / ENEMIES_ON_A_MAP)]
      local enemy = new_actor(place.x, place.y, 1.5 + common.scatter(number, 0) * 2)
      enemy.think = MINDS[number % 3 + 1]
      enemy.rest = common.scatter(number, 1) * 0.5
      enemies[number] = enemy
    end
  end
  hero = new_actor(22, -44, 8)
  hero.hurt = 0
end

function play.update(dt, tick)
  update_hero(tick, dt)
  for index = 1, #enemies do
    update_enemy(enemies[index], dt)
  end
  grid:fill(enemies)
  common.update_all(shots, update_shot, dt)
end

local function add_actor(actor, first_frame)
  common.add_sprite(batch, first_frame + floor(actor.stride * 2) % 2, actor.x, actor.y, 1, 0, actor.facing)
end

function play.fill_batches()
  batch:clear()
  batch:setColor(1, 1, 1)
  for index = 1, #enemies do
    local enemy = enemies[index]
    if abs(enemy.x - hero.x) < 21 and abs(enemy.y - hero.y - 5) < 12 then
      add_actor(enemy, 11)
    end
  end
  for index = 1, #shots do
    common.add_sprite(batch, 3, shots[index].x, shots[index].y, 0.4, 0, 1)
  end
  batch:setColor(1, 1 - hero.hurt, 1 - hero.hurt)
  add_actor(hero, 9)
end

function play.draw()
  common.look_at(hero.x, hero.y + 5, 22.5)
  for number = floor((hero.x - 20) / STRIP), floor((hero.x + 20) / STRIP) do
    if strips[number] then
      love.graphics.draw(strips[number])
    end
  end
  love.graphics.draw(batch)
end

function play.tally()
  return floor(walked), jumps, turns
end

return play
