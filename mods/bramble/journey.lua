-- What happens when the fox touches something, and how the journey ends.

local hero = require("hero")
local level = require("level")
local sprites = require("sprites")

local tuning = data.bramble.tuning

local journey = { berries = 0, all_berries = 0, seconds = 0, is_over = false }
local checkpoint = vector.zero

---@param position vector
---@param color Color
local function burst(position, color)
  particles.emit({ position = position + vec(0, 0, 2), count = 12, spread = 4, life = 0.4, size = 0.2, color = color })
end

local function hurt()
  burst(hero.entity:position(), "#f28a3c")
  sound.play("assets/hurt.wav")
  input.rumble({ strength = 0.6, seconds = 0.2 })
  hero.entity:teleport(checkpoint)
  hero.velocity = vector.zero
  timer.tween(0.6, function(amount)
    hero.entity:set_flash(1 - amount)
  end)
end

--- By the tag of what was touched.
---@type table<string, fun(thing: Entity)>
local touches = { thorns = hurt }

function touches.berry(berry)
  journey.berries = journey.berries + 1
  burst(berry:position(), "#e8405a")
  sound.play("assets/berry.wav", { volume = 0.6 })
  berry:destroy()
end

function touches.shell(shell)
  local beetle = assert(shell:parent())
  if hero.entity:position().y < beetle:position().y + 0.3 then
    hurt()
    return
  end
  burst(beetle:position(), "#8a6fe0")
  sound.play("assets/stomp.wav")
  beetle:destroy()
  hero.launch(tuning.stomp_speed)
end

function touches.mushroom(mushroom)
  sprites.start(mushroom, "bounce")
  sound.play("assets/bounce.wav")
  hero.launch(tuning.mushroom_speed)
end

function touches.flag(flag)
  checkpoint = flag:position()
  flag:set_colliding(false)
  sprites.start(flag, "raised")
  sound.play("assets/flag.wav")
end

function touches.home(home)
  home:set_colliding(false)
  hero.has_control = false
  sound.play("assets/home.wav")
  game.set_result({ score = journey.berries, seconds = journey.seconds })
  game.set_outcome("won")
  if journey.berries > (store.get_record("berries") or 0) then
    store.set_record("berries", journey.berries)
  end
  timer.after(1.5, function()
    journey.is_over = true
  end)
end

events.on("start", function()
  checkpoint = hero.entity:position()
  journey.all_berries = world.count("berry")
end)

-- These sensors hit only the fox, so it is always one of the two.
events.on("contact", function(first, second)
  local thing = first == hero.entity and second or first
  for tag, touch in pairs(touches) do
    if thing:exists() and thing:has_tag(tag) then
      touch(thing)
    end
  end
end)

events.on("step", function()
  if game.outcome() == "running" then
    journey.seconds = journey.seconds + 1 / 60
  end
  if hero.entity:position().y < 2 - level.map.height then
    hurt()
  end
end)

return journey
