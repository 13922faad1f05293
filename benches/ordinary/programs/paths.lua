-- Maps keyed by objects: A* over a grid of nodes, with the open set as a table.
local dice = require("dice")

local SIDE = 40
local nodes = {}
local total = 0

local function node_at(x, y)
  return x >= 1 and x <= SIDE and nodes[(y - 1) * SIDE + x] or nil
end

local function search(from, to)
  local open, closed, cost = { [from] = true }, {}, { [from] = 0 }
  while next(open) do
    local best, best_score = nil, math.huge
    for node in pairs(open) do
      local score = cost[node] + math.abs(node.x - to.x) + math.abs(node.y - to.y)
      if score < best_score then
        best, best_score = node, score
      end
    end
    if best == to then
      return cost[to]
    end
    open[best], closed[best] = nil, true
    for _, neighbour in ipairs(best.neighbours) do
      local through = cost[best] + neighbour.weight
      if not closed[neighbour] and through < (cost[neighbour] or math.huge) then
        cost[neighbour], open[neighbour] = through, true
      end
    end
  end
  return 0
end

local function any_node()
  return nodes[math.floor(dice() * #nodes) + 1]
end

return {
  start = function()
    for index = 0, SIDE * SIDE - 1 do
      local x, y = index % SIDE + 1, math.floor(index / SIDE) + 1
      nodes[index + 1] = { x = x, y = y, weight = 1 + dice() * 2, neighbours = {} }
    end
    for _, node in ipairs(nodes) do
      for _, step in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
        node.neighbours[#node.neighbours + 1] = node_at(node.x + step[1], node.y + step[2])
      end
    end
  end,
  tick = function()
    total = total + search(any_node(), any_node())
  end,
  check = function()
    return total
  end,
}
