-- A platformer: 300 enemies on a map of 400 by 64 cells. All of them move in every tick, in view or not.

local common = require("common")
local tilemap = require("lib.tilemap")

local play = { CAPTION = "Metres walked %d   Jumps %d   Turns %d" }

local GRAVITY, ENEMIES_ON_A_MAP = 40, 300
local MOVER = { one_way = "ledge" }
local TERRAIN = { layers = { "default", "ledge" } }
local BODY = { kind = "kinematic" }
local COLLIDER = { size = vec(0.75, 0.96), layer = "actor", hits = { "default", "ledge" } }
local HERO = { look = common.sprite(9, 1), body = BODY, collider = COLLIDER }
local ENEMY = { tags = "enemy", look = common.sprite(11, 1), body = BODY, collider = COLLIDER }
local SHOT = { look = common.sprite(3, 0.4) }
local SHOT_REACH = { radius = 0.7 }

local hero
local enemies, shots = {}, {}
local by_entity = {}
local walked, jumps, turns = 0, 0, 0

local function new_actor(blueprint, position, speed)
  return {
    entity = world.spawn(blueprint, { position = position }),
    home = position,
    position = position,
    speed = speed,
    facing = 1,
    rise = 0,
    is_grounded = false,
    is_blocked = false,
    rest = 0,
    stride = 0,
    frame = 1,
  }
end

local function face(actor, facing)
  if facing ~= actor.facing then
    actor.facing = facing
    actor.entity:set_scale(vec(facing, 1, 1))
    turns = turns + 1
  end
end

local function jump(actor, speed)
  actor.rise = speed
  jumps = jumps + 1
end

local function move(actor, dt)
  local wish = vec(actor.facing * actor.speed, actor.rise - GRAVITY * dt)
  local velocity, ground, wall = actor.entity:move_and_slide(wish, MOVER)
  local position = actor.entity:position()
  local step = math.abs(position.x - actor.position.x)
  actor.position = position
  actor.rise = velocity.y
  actor.is_grounded = ground ~= nil
  actor.is_blocked = wall ~= nil
  actor.stride = actor.stride + step
  walked = walked + step
  local frame = math.floor(actor.stride * 2) % 2 + 1
  if frame ~= actor.frame then
    actor.frame = frame
    actor.entity:set_frame(frame)
  end
end

local function is_at_edge(enemy)
  return not physics.raycast(enemy.position + vec(enemy.facing * 0.5, 0), vec(0, -1), 1, TERRAIN)
end

--- Turns at walls and edges.
local function patrol(enemy)
  if enemy.is_blocked or is_at_edge(enemy) then
    face(enemy, -enemy.facing)
  end
end

--- Jumps after each rest, and stays near its home.
local function hop(enemy, dt)
  enemy.rest = enemy.rest + dt
  if enemy.rest > 0.51 then
    enemy.rest = 0
    face(enemy, enemy.position.x > enemy.home.x and -1 or 1)
    jump(enemy, 12)
  end
end

--- Goes for the hero when it is near, over walls too.
local function chase(enemy)
  local to_hero = hero.position - enemy.position
  if vector.magnitude(to_hero) > 10 then
    patrol(enemy)
  elseif enemy.is_blocked then
    jump(enemy, 14)
  elseif math.abs(to_hero.x) > 1 then
    face(enemy, math.sign(to_hero.x))
  end
end

local MINDS = { patrol, hop, chase }

local function update_enemy(enemy, dt)
  if enemy.is_grounded then
    enemy.think(enemy, dt)
  end
  move(enemy, dt)
  local to_hero = hero.position - enemy.position
  if vector.dot(to_hero, to_hero) < 0.6 then
    hero.hurt = 1
  end
end

local function update_hero(tick, dt)
  if hero.is_grounded and (hero.is_blocked or tick % 90 == 0) then
    jump(hero, 16)
  end
  move(hero, dt)
  hero.hurt = math.max(hero.hurt - 3 * dt, 0)
  hero.entity:set_tint(vec(1, 1 - hero.hurt, 1 - hero.hurt))
  camera.set({ position = hero.position + vec(0, 5) })
  if tick % 10 == 0 then
    shots[#shots + 1] = { entity = world.spawn(SHOT, { position = hero.position, velocity = vec(20, 0) }), age = 0 }
  end
end

local function update_shot(shot, dt)
  local position = shot.entity:position()
  local target = world.nearest("enemy", position, SHOT_REACH)
  if target then
    by_entity[target].rise = 10
  end
  shot.age = shot.age + dt
  return shot.age < 1 and not target and not physics.raycast(position, vec(1, 0), 20 * dt, TERRAIN)
end

--- The middles of the empty cells that have a floor.
local function standing_places(map)
  local places = {}
  for column = 12, map.width - 12 do
    for row = 1, map.height - 1 do
      local cell, below = vec(column, row), vec(column, row + 1)
      local has_floor = tilemap.get(map, "ground", below) or tilemap.get(map, "ledges", below)
      if has_floor and not tilemap.get(map, "ground", cell) then
        places[#places + 1] = tilemap.to_world(map, cell)
      end
    end
  end
  return places
end

function play.start(size)
  camera.set({ height = 22.5 })
  for copy = 1, size do
    local places = standing_places(tilemap.spawn("files/map.tmj", vec((copy - 1) * 400, 0)))
    for index = 1, ENEMIES_ON_A_MAP do
      local number = #enemies + 1
      local place = places[math.floor(index * #places / ENEMIES_ON_A_MAP)]
      local enemy = new_actor(ENEMY, place, 1.5 + common.scatter(number, 0) * 2)
      enemy.think = MINDS[number % 3 + 1]
      enemy.rest = common.scatter(number, 1) * 0.5
      enemies[number] = enemy
      by_entity[enemy.entity] = enemy
    end
  end
  hero = new_actor(HERO, vec(22, -44), 8)
  hero.hurt = 0
end

function play.tick(dt, tick)
  update_hero(tick, dt)
  for _, enemy in ipairs(enemies) do
    update_enemy(enemy, dt)
  end
  common.update_all(shots, update_shot, dt)
end

function play.tally()
  return math.floor(walked), jumps, turns
end

return play
