-- LÖVE's side. `love . GAME SIZE` shows a game. With WARM_UP and FRAMES after those, it draws nothing, and prints
-- the processor's milliseconds for a frame and the game's tally.

local DT = 1 / 60
local play, caption
local tick = 0

--- All of a frame but the draw calls, which is where LÖVE uploads the batches.
local function prepare_frame()
  tick = tick + 1
  play.update(DT, tick)
  play.fill_batches()
  caption:set(string.format(play.CAPTION, play.tally()))
end

local function measure(warm_up, frames)
  for _ = 1, warm_up do
    prepare_frame()
  end
  local began = os.clock()
  for _ = 1, frames do
    prepare_frame()
  end
  print((os.clock() - began) * 1000 / frames, play.tally())
end

function love.load(words)
  love.graphics.setBackgroundColor(0.07, 0.08, 0.13)
  caption = love.graphics.newText(love.graphics.newFont(20))
  play = require(words[1])
  play.load(tonumber(words[2]))
  if words[3] then
    measure(tonumber(words[3]), tonumber(words[4]))
    love.event.quit()
  end
end

love.update = prepare_frame

function love.draw()
  love.graphics.push()
  play.draw()
  love.graphics.pop()
  love.graphics.draw(caption, 16, 12)
end
