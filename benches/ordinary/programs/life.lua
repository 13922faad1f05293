-- Grids: the game of life, with the board in file-level locals.
local dice = require("dice")

local WIDTH, HEIGHT = 96, 64
local board, spare = {}, {}
local births = 0

local function wrap(value, size)
  return (value - 1) % size + 1
end

local function neighbours(x, y)
  local above, row, below = board[wrap(y - 1, HEIGHT)], board[y], board[wrap(y + 1, HEIGHT)]
  local left, right = wrap(x - 1, WIDTH), wrap(x + 1, WIDTH)
  return above[left] + above[x] + above[right] + row[left] + row[right] + below[left] + below[x] + below[right]
end

local function start()
  for y = 1, HEIGHT do
    board[y], spare[y] = {}, {}
    for x = 1, WIDTH do
      board[y][x] = dice() < 0.35 and 1 or 0
      spare[y][x] = 0
    end
  end
end

local function tick()
  for _ = 1, 20 do
    board[math.floor(dice() * HEIGHT) + 1][math.floor(dice() * WIDTH) + 1] = 1
  end
  for y = 1, HEIGHT do
    for x = 1, WIDTH do
      local count = neighbours(x, y)
      if count == 3 and board[y][x] == 0 then
        births = births + 1
      end
      spare[y][x] = (count == 3 or count == 2 and board[y][x] == 1) and 1 or 0
    end
  end
  board, spare = spare, board
end

return {
  start = start,
  tick = tick,
  check = function()
    return births
  end,
}
