-- Firefly: lead the swarm to a flower, whose burst of light scatters it.

local swarm = require("swarm")

local tuning, things = data.firefly.rules, data.firefly.things

---@type Entity
local firefly
local lives, score, safe_until = tuning.lives, 0, 0
--- The latest burst, whose count floats above it for a second.
local catch = { count = 0, at = vec(0, 0), time = -1 }

local function grow_flower()
  local low, high, margin = tuning.meadow.min, tuning.meadow.max, tuning.flower_margin
  local at = vec(random.number(low[1] + margin, high[1] - margin), random.number(low[2] + margin, high[2] - margin))
  local flower = world.spawn(things.flower, { position = at })
  timer.tween(tuning.flower_open_seconds, function(amount)
    if flower:exists() then
      flower:set_scale(amount)
    end
  end, "overshoot")
end

--- Each insect of a burst is worth one more than the last, so a big swarm is worth the risk.
---@param count integer
local function score_catch(count)
  score, catch.count, catch.time = score + (lives > 0 and count or 0), count, game.time()
  if count % 3 == 1 then
    sound.play("assets/catch.wav", { pitch = 1 + math.min(count, 60) / 40, volume = 0.5 })
  end
end

---@param at vector
---@return vector
local function autopilot(at)
  local flower = world.tagged("flower")[1]
  local heading = flower and vector.normalize(flower:position() - at) or -at / 10
  for _, insect in ipairs(swarm.near(at, tuning.autopilot.sight)) do
    local away = at - insect:position()
    heading = heading + away * tuning.autopilot.fear / (vector.magnitude(away) ^ 3 + 0.01)
  end
  return heading
end

---@param at vector
local function fly(at)
  local heading = settings.autopilot and autopilot(at) or vec(input.axis("left", "right"), input.axis("down", "up"))
  world.steer_all("firefly", { target = at + heading, speed = tuning.speed, acceleration = tuning.agility })
  world.confine_all("firefly", { min = tuning.meadow.min, max = tuning.meadow.max, edge = "stop" })
end

---@param at vector
local function visit_flowers(at)
  for _, flower in ipairs(world.tagged("flower")) do
    if vector.magnitude(flower:position() - at) < tuning.flower_reach then
      catch.at = flower:position()
      flower:destroy()
      swarm.burst(catch.at, tuning.burst_radius, score_catch)
      sound.play("assets/bloom.wav")
      timer.after(tuning.flower_regrow_seconds, grow_flower)
    end
  end
end

---@param at vector
local function take_hits(at)
  if game.time() >= safe_until and swarm.near(at, tuning.hit_radius)[1] then
    lives, safe_until = lives - 1, game.time() + tuning.safe_seconds
    swarm.burst(at, tuning.rescue_radius)
    sound.play("assets/hurt.wav")
  end
  firefly:set_tint(game.time() < safe_until and "#ff7a6a" or "#ffffff")
  game.set_result({ score = score, time = game.time() })
  if lives <= 0 then
    firefly:destroy()
    game.set_outcome("lost")
    if not settings.autopilot and score > (store.get_record("best") or 0) then
      store.set_record("best", score)
    end
  end
end

events.on("start", function()
  scene.set({ background = "#0b1a24" })
  firefly = world.spawn(things.firefly)
  for tuft = 1, tuning.grass_tufts do
    local at = vec(random.number(-22, 22), random.number(-12, 12))
    world.spawn(things.grass, { position = at }):set_frame(tuft % 2 + 1)
  end
  for _ = 1, tuning.flowers do
    grow_flower()
  end
end)

events.on("tick", function(dt)
  swarm.chase(firefly:exists() and firefly:position() or vec(0, 0), dt)
  if firefly:exists() then
    local at = firefly:position()
    fly(at)
    visit_flowers(at)
    take_hits(at)
  elseif input.pressed("retry") then
    game.restart()
  end
  if input.pressed("leave") then
    game.quit()
  end
end)

timer.every(0.1, function()
  for index, entity in ipairs(world.tagged("animated")) do
    entity:set_frame((math.floor(game.tick() / 6) + index) % 2 + 1)
  end
end)

events.on("draw", function()
  local width, height = draw.size()
  local middle, fresh = width / 2, 1 - (game.time() - catch.time)
  camera.set({ height = height / 40 })
  draw.text(tostring(score), middle, 14, { size = 44, align = "center", color = "#fff6c8" })
  for life = 1, lives do
    draw.image("assets/sprites.png", life * 52 - 8, 44, { grid = vec(2, 5), size = vec(48, 48), pixelated = true })
  end
  if fresh > 0 then
    local at, color = camera.to_screen(catch.at), { 0.7, 0.93, 1, fresh }
    draw.text("×" .. catch.count, at.x, at.y - 60 + 30 * fresh, { size = 48, align = "center", color = color })
  end
  if not firefly:exists() then
    draw.rect(0, height / 2 - 90, width, 180, "#050a12d8")
    local heading = locale.text("lights-out", { score = score })
    draw.text(heading, middle, height / 2 - 70, { size = 60, align = "center", color = "#fff6c8" })
    local words = locale.text("again", { best = store.get_record("best") or 0 })
    draw.text(words, middle, height / 2 + 26, { align = "center" })
  elseif score == 0 then
    draw.text(locale.text("instructions"), middle, height - 56, { align = "center" })
  end
end)
