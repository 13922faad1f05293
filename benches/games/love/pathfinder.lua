-- A* on a grid, with diagonal steps that cut no corner. It has a binary heap, and keeps its arrays between searches.

local abs, floor, min = math.abs, math.floor, math.min
local DIAGONAL = 1.414
local STEP_X, STEP_Y = { 1, -1, 0, 0, 1, 1, -1, -1 }, { 0, 0, 1, -1, 1, -1, 1, -1 }

local pathfinder = {}

--- Cells are numbered along the rows, with a border of walls around the field.
local stride
local is_wall, cost_to, came_from, seen_in, closed_in = {}, {}, {}, {}, {}
local heap_cells, heap_ranks, heap_size = {}, {}, 0
local search = 0

local function push(cell, rank)
  heap_size = heap_size + 1
  local place = heap_size
  while place > 1 do
    local parent = floor(place / 2)
    if heap_ranks[parent] <= rank then
      break
    end
    heap_cells[place], heap_ranks[place] = heap_cells[parent], heap_ranks[parent]
    place = parent
  end
  heap_cells[place], heap_ranks[place] = cell, rank
end

local function pop()
  local best, cell, rank = heap_cells[1], heap_cells[heap_size], heap_ranks[heap_size]
  heap_size = heap_size - 1
  local place = 1
  while place * 2 <= heap_size do
    local child = place * 2
    if child < heap_size and heap_ranks[child + 1] < heap_ranks[child] then
      child = child + 1
    end
    if heap_ranks[child] >= rank then
      break
    end
    heap_cells[place], heap_ranks[place] = heap_cells[child], heap_ranks[child]
    place = child
  end
  heap_cells[place], heap_ranks[place] = cell, rank
  return best
end

local function trace_back(start, goal)
  local length, cell = 1, goal
  while cell ~= start do
    length, cell = length + 1, came_from[cell]
  end
  local path = {}
  for index = 1, length do
    path[index] = start
  end
  cell = goal
  for index = length, 2, -1 do
    path[index], cell = cell, came_from[cell]
  end
  return path
end

function pathfinder.set_field(width, height, has_wall)
  stride = width + 2
  for row = 0, height + 1 do
    for column = 0, width + 1 do
      local cell = row * stride + column
      is_wall[cell] = row < 1 or row > height or column < 1 or column > width or has_wall(column, row)
      cost_to[cell], came_from[cell], seen_in[cell], closed_in[cell] = 0, 0, 0, 0
    end
  end
end

function pathfinder.cell_at(x, y)
  return floor(y + 0.5) * stride + floor(x + 0.5)
end

function pathfinder.middle_of(cell)
  return cell % stride, floor(cell / stride)
end

function pathfinder.is_free(cell)
  return is_wall[cell] == false
end

--- Returns the cells from `start` to `goal`, or nil.
function pathfinder.find(start, goal)
  local goal_x, goal_y = pathfinder.middle_of(goal)
  search = search + 1
  heap_size = 0
  cost_to[start], seen_in[start] = 0, search
  push(start, 0)
  while heap_size > 0 do
    local cell = pop()
    if cell == goal then
      return trace_back(start, goal)
    end
    if closed_in[cell] ~= search then
      closed_in[cell] = search
      local x, y = pathfinder.middle_of(cell)
      for step = 1, 8 do
        local dx, dy = STEP_X[step], STEP_Y[step]
        local next_cell = cell + dy * stride + dx
        if not (is_wall[next_cell] or is_wall[cell + dx] or is_wall[cell + dy * stride]) then
          local cost = cost_to[cell] + (step > 4 and DIAGONAL or 1)
          if seen_in[next_cell] ~= search or cost < cost_to[next_cell] then
            cost_to[next_cell], came_from[next_cell], seen_in[next_cell] = cost, cell, search
            local across, up = abs(goal_x - x - dx), abs(goal_y - y - dy)
            local estimate = across + up + (DIAGONAL - 2) * min(across, up)
            -- The factor breaks ties toward the goal.
            push(next_cell, cost + estimate * 1.00001)
          end
        end
      end
    end
  end
  return nil
end

return pathfinder
