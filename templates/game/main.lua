-- Catch the falling stars. Edit this file or data/tuning.json while you play, and the game carries on.

local tuning = data["template_id"].tuning

local TOP, FLOOR = 11, -10
local PADDLE = {
  tags = "paddle",
  position = vec(0, -8),
  look = { size = vec(4, 0.6), color = "#7fdcff" },
  body = { kind = "kinematic" },
  collider = { size = vec(4, 0.6), sensor = true },
}
local STAR = {
  tags = "star",
  look = { shape = "ball", radius = 0.4, color = "#ffcf70" },
  emitter = { count = 30, color = "#ffcf70", additive = true },
  body = { gravity_scale = 0 },
  collider = { shape = "ball", radius = 0.4 },
}

local score, missed = 0, 0

events.on("start", function()
  world.spawn(PADDLE)
end)

timer.every(tuning.seconds_between_stars, function()
  if game.outcome() == "running" then
    local x = random.number(-tuning.half_width, tuning.half_width)
    world.spawn(STAR, { position = vec(x, TOP), velocity = vec(0, -tuning.fall_speed) })
  end
end)

events.on("contact", function(a, b)
  local star = a:has_tag("star") and a or b
  particles.emit({ position = star:position(), count = 30, spread = vec(6, 6), color = "#ffcf70" })
  star:destroy()
  score = score + 1
end)

events.on("tick", function()
  world.set_velocity_all("paddle", vec(input.axis("left", "right") * tuning.paddle_speed, 0))
  world.confine_all("paddle", { min = vec(-tuning.half_width, 0), max = vec(tuning.half_width, 0), edge = "stop" })
  for _, star in ipairs(world.tagged("star")) do
    if star:position().y < FLOOR then
      star:destroy()
      missed = missed + 1
    end
  end
  game.set_result({ score = score })
  if missed >= tuning.lives then
    world.destroy_all("star")
    game.set_outcome("lost")
  end

  if input.pressed("retry") and game.outcome() == "lost" then
    game.restart()
  elseif input.pressed("leave") then
    game.quit()
  end
end)

events.on("draw", function()
  local width, height = draw.size()
  draw.text("Score " .. score, 24, 16, { size = 32 })
  draw.text("Lives " .. tuning.lives - missed, width - 24, 16, { size = 32, align = "right" })
  if game.outcome() == "lost" then
    draw.text("Game over. Enter plays again.", width / 2, height / 2 - 30, { size = 44, align = "center" })
  end
end)
