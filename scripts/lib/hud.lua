-- Places in the corners of the screen, so that the panels of a game and of its mods stack and do not overlap.
-- Ask for one in each `draw`:
--
--   local x, y = hud.slot("top_left", 200, 40)

local hud = {}

local MARGIN, GAP = 16, 8
local IS_LEFT = { top_left = true, bottom_left = true }
local IS_TOP = { top_left = true, top_right = true }

---@alias Corner "top_left"|"top_right"|"bottom_left"|"bottom_right"

--- How far from its edge each corner is taken, in this tick.
---@type table<Corner, number>
local taken = { top_left = 0, top_right = 0, bottom_left = 0, bottom_right = 0 }
--- How far the game's side panels reach from each edge, in this tick.
local sides = { left = 0, right = 0 }

--- The top left corner of the next free place of this size.
---@param corner Corner
---@param width number
---@param height number
---@return number x
---@return number y
function hud.slot(corner, width, height)
  if not taken[corner] then
    local expected = "top_left, top_right, bottom_left, bottom_right"
    error(string.format('hud.slot: unknown corner "%s" (expected %s)', tostring(corner), expected), 2)
  end
  local canvas_width, canvas_height = draw.size()
  local inset = taken[corner] == 0 and MARGIN or taken[corner] + GAP
  taken[corner] = inset + height
  local x = IS_LEFT[corner] and sides.left + MARGIN or canvas_width - sides.right - MARGIN - width
  local y = IS_TOP[corner] and inset or canvas_height - inset - height
  return x, y
end

--- Keeps slots clear of bars that run along the top and the bottom, for this tick.
---@param top number The top bar's height, or 0.
---@param bottom number
function hud.reserve(top, bottom)
  for corner, depth in pairs(taken) do
    taken[corner] = math.max(depth, IS_TOP[corner] and top or bottom)
  end
end

--- Keeps slots clear of panels that stand along the sides, for this tick.
---@param left number How far the left one reaches from its edge, or 0.
---@param right number
function hud.reserve_sides(left, right)
  sides.left = math.max(sides.left, left)
  sides.right = math.max(sides.right, right)
end

-- This is registered before any handler of a file that requires this one.
events.on("draw", function()
  for corner in pairs(taken) do
    taken[corner] = 0
  end
  sides.left, sides.right = 0, 0
end)

return hud
