-- Gathers many coloured triangles into one look, which the core then draws with no more work from Lua.

local mesh = {}

local SECTION, OVAL_CORNERS = 10, 12

---@class Mesh
---@field shape "mesh"
---@field points vector[]
---@field colors Color[]
---@field triangles integer[]

---@return Mesh
function mesh.new()
  return { shape = "mesh", points = {}, colors = {}, triangles = {} }
end

---@param color Color
---@return vector
function mesh.rgb(color)
  local red, green, blue = draw.channels(color)
  return vec(red, green, blue)
end

--- A number from 0 to 1 that depends only on its arguments, so that a level looks the same every time.
---@param index number
---@param salt number
---@return number
function mesh.scatter(index, salt)
  return math.sin(index * 12.9898 + salt * 78.233) * 43758.5453 % 1
end

--- A convex shape.
---@param into Mesh
---@param color Color
---@param points vector[]
function mesh.fan(into, color, points)
  local first = #into.points + 1
  for place, point in ipairs(points) do
    table.insert(into.points, point)
    table.insert(into.colors, color)
    if place > 2 then
      table.insert(into.triangles, first)
      table.insert(into.triangles, first + place - 2)
      table.insert(into.triangles, first + place - 1)
    end
  end
end

---@param into Mesh
---@param color Color
---@param left number
---@param bottom number
---@param right number
---@param top number
function mesh.box(into, color, left, bottom, right, top)
  mesh.fan(into, color, { vec(left, bottom), vec(right, bottom), vec(right, top), vec(left, top) })
end

--- A band between two curves.
---@param into Mesh
---@param xs number[]
---@param column fun(x: number): number, number, Color, Color Its top and bottom at `x`, and the colour of each.
function mesh.band(into, xs, column)
  local points, colors, triangles, was_thick = into.points, into.colors, into.triangles, false
  for place, x in ipairs(xs) do
    local top, bottom, top_color, bottom_color = column(x)
    local last, count = #points + 2, #triangles
    points[last - 1], points[last] = vec(x, top), vec(x, math.min(top, bottom))
    colors[last - 1], colors[last] = top_color, bottom_color
    if place > 1 and (was_thick or top > bottom) then
      triangles[count + 1], triangles[count + 2], triangles[count + 3] = last - 3, last - 2, last
      triangles[count + 4], triangles[count + 5], triangles[count + 6] = last - 3, last, last - 1
    end
    was_thick = top > bottom
  end
end

--- The mesh for things near `x`, when they are added from left to right. The core skips those that are out of view.
---@param layers Mesh[]
---@param x number
---@return Mesh
function mesh.section(layers, x)
  local last = layers[#layers]
  if not last or last.points[1] and math.abs(x - last.points[1].x) > SECTION then
    table.insert(layers, mesh.new())
  end
  return layers[#layers]
end

---@param into Mesh
---@param color Color
---@param middle vector
---@param radii vector
function mesh.oval(into, color, middle, radii)
  local points = {}
  for corner = 1, OVAL_CORNERS do
    local angle = 2 * math.pi * corner / OVAL_CORNERS
    points[corner] = middle + vec(math.cos(angle), math.sin(angle)) * radii
  end
  mesh.fan(into, color, points)
end

---@param layers Mesh[] From back to front. Each hides the edges of those behind it.
---@param z number
---@return Entity
function mesh.spawn(layers, z)
  local looks = {}
  for _, layer in ipairs(layers) do
    looks[#looks + 1] = #layer.triangles > 0 and layer or nil
  end
  return world.spawn({ position = vec(0, 0, z), tags = "scenery", look = looks[1] and looks })
end

return mesh
