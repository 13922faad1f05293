-- Finds widgets by where they are.

local navigate = {}

--- How much more a step to the side counts than a step ahead.
local SIDEWAYS = 4
--- Further than any canvas is wide, so that it ranks one kind of candidate behind all of another.
local FAR = 100000

---@param widget Widget
---@return vector
local function middle(widget)
  return vec(widget.x + widget.width / 2, widget.y + widget.height / 2)
end

---@param widget Widget
---@param point vector
---@return boolean
function navigate.contains(widget, point)
  return point.x >= widget.x
    and point.x < widget.x + widget.width
    and point.y >= widget.y
    and point.y < widget.y + widget.height
    and (not widget.list or navigate.contains(widget.list, point))
end

--- A row that is scrolled out of sight can be reached only from within its list.
---@param widget Widget
---@param from Widget
---@return boolean
local function reachable(widget, from)
  return widget.focusable and widget ~= from and (widget.list == from.list or navigate.contains(widget, middle(widget)))
end

--- How poor a choice `to` is for a move; nil if it is none.
---@param from Widget
---@param to Widget
---@param direction vector
---@return number?
local function cost(from, to, direction)
  local offset, vertical = middle(to) - middle(from), direction.y ~= 0
  local touching = vec(from.width + to.width, from.height + to.height) / 2
  local ahead, aside = vector.dot(offset, direction), math.abs(vertical and offset.x or offset.y)
  local gap_ahead = ahead - (vertical and touching.y or touching.x)
  local gap_aside = math.max(0, aside - (vertical and touching.x or touching.y) + 1)
  local crosses_list = from.list ~= to.list
  -- A move out of line may go between two plain widgets, along one list, or across to another.
  local plain = not from.list and not to.list
  local may_swerve = plain or vertical and not crosses_list or not vertical and crosses_list and to.list
  if gap_aside > 0 and not may_swerve then
    return nil
  elseif ahead > 0 and gap_ahead > -math.min(touching.x, touching.y) / 2 then
    return gap_ahead + gap_aside * SIDEWAYS + math.abs(to.x - from.x + aside) / FAR + (crosses_list and FAR or 0)
  elseif vertical and gap_aside == 0 and ahead < 0 and not from.list then
    return 2 * FAR + ahead -- A column wraps around.
  end
  return nil
end

--- The widget that an arrow key leads to.
---@param widgets Widget[]
---@param from Widget
---@param direction vector
---@return Widget?
function navigate.toward(widgets, from, direction)
  local best, lowest = nil, math.huge
  for _, widget in ipairs(widgets) do
    local price = reachable(widget, from) and cost(from, widget, direction)
    if price and price < lowest then
      best, lowest = widget, price
    end
  end
  return best
end

--- The next (1) or the previous (-1) in the order of drawing.
---@param widgets Widget[]
---@param from Widget
---@param direction integer
---@return Widget?
function navigate.in_order(widgets, from, direction)
  local start = table.find(widgets, from) or 0
  for distance = 1, #widgets do
    local widget = widgets[(start + distance * direction - 1) % #widgets + 1]
    if reachable(widget, from) then
      return widget
    end
  end
  return nil
end

--- The widget that takes over from one that has gone.
---@param widgets Widget[]
---@param from Widget
---@return Widget?
function navigate.nearest(widgets, from)
  local best, lowest = nil, math.huge
  for _, widget in ipairs(widgets) do
    local distance = vector.magnitude(middle(widget) - middle(from))
    if reachable(widget, from) and distance < lowest then
      best, lowest = widget, distance
    end
  end
  return best
end

return navigate
