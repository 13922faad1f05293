-- Maps keyed by objects: boxes in a spatial hash of small sets.
local dice = require("dice")

local CELL, SIZE = 32, 640
local boxes, cells, cell_of = {}, {}, {}
local overlaps = 0

local function cell_at(column, row)
  cells[row] = cells[row] or {}
  cells[row][column] = cells[row][column] or {}
  return cells[row][column]
end

local function place(box)
  local cell = cell_at(math.floor(box.x / CELL), math.floor(box.y / CELL))
  if cell ~= cell_of[box] then
    if cell_of[box] then
      cell_of[box][box] = nil
    end
    cell[box], cell_of[box] = true, cell
  end
end

local function near(box)
  local found = {}
  for row = math.floor((box.y - 8) / CELL), math.floor((box.y + 8) / CELL) do
    for column = math.floor((box.x - 8) / CELL), math.floor((box.x + 8) / CELL) do
      for other in pairs(cell_at(column, row)) do
        found[other] = true
      end
    end
  end
  return found
end

return {
  start = function()
    for index = 1, 600 do
      boxes[index] = { x = dice() * SIZE, y = dice() * SIZE, vx = dice() * 6 - 3, vy = dice() * 6 - 3 }
    end
  end,
  tick = function()
    for _, box in ipairs(boxes) do
      box.x, box.y = (box.x + box.vx) % SIZE, (box.y + box.vy) % SIZE
      place(box)
    end
    for _, box in ipairs(boxes) do
      for other in pairs(near(box)) do
        if other ~= box and math.abs(other.x - box.x) < 8 and math.abs(other.y - box.y) < 8 then
          overlaps = overlaps + 1
        end
      end
    end
  end,
  check = function()
    return overlaps
  end,
}
