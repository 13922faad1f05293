-- Hands out rectangles, so that a screen needs no arithmetic: `ui.button("Play", column(48))`.

local layout = {}

--- Stacks items downward. The result takes the next item's height.
---@param x number
---@param y number
---@param width number
---@param gap? number
---@return fun(height: number): number, number, number, number
function layout.column(x, y, width, gap)
  return function(height)
    local top = y
    y = y + height + (gap or 0)
    return x, top, width, height
  end
end

--- Lines items up to the right. The result takes the next item's width.
---@param x number
---@param y number
---@param height number
---@param gap? number
---@return fun(width: number): number, number, number, number
function layout.row(x, y, height, gap)
  return function(width)
    local left = x
    x = x + width + (gap or 0)
    return left, y, width, height
  end
end

--- The top left corner of a box in the middle of the canvas.
---@param width number
---@param height number
---@return number x
---@return number y
function layout.center(width, height)
  local canvas_width, canvas_height = draw.size()
  return (canvas_width - width) / 2, (canvas_height - height) / 2
end

--- Cells of `width` by `height` each, row by row. The result takes a cell's index, from 1.
---@param x number
---@param y number
---@param width number
---@param height number
---@param columns integer
---@param gap? number
---@return fun(index: integer): number, number, number, number
function layout.grid(x, y, width, height, columns, gap)
  return function(index)
    local column, row = (index - 1) % columns, math.floor((index - 1) / columns)
    return x + column * (width + (gap or 0)), y + row * (height + (gap or 0)), width, height
  end
end

return layout
