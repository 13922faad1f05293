-- A level may have only so many beams of a material.

local text = require("text")

local stock = {}

--- How many more beams of a material a design may have, or nil if there is no limit. It is negative when over.
---@param beams Beam[]
---@param level PuenteLevel
---@param material string
---@return integer?
function stock.left(beams, level, material)
  local left = level.stock[material]
  if not left then
    return nil
  end
  for _, beam in ipairs(beams) do
    if beam.material == material then
      left = left - 1
    end
  end
  return left
end

---@param level PuenteLevel
---@param material string
---@return string
local function shortage(level, material)
  return locale.text("out-of-stock", { count = level.stock[material], material = text.name("materials", material) })
end

--- The cause for each beam that the stock does not cover, by its place in the list.
---@param beams Beam[]
---@param level PuenteLevel
---@return table<integer, string>
function stock.surplus(beams, level)
  local causes, left = {}, table.clone(level.stock)
  for place, beam in ipairs(beams) do
    if left[beam.material] == 0 then
      causes[place] = shortage(level, beam.material)
    elseif left[beam.material] then
      left[beam.material] = left[beam.material] - 1
    end
  end
  return causes
end

--- Why an edit is refused, or nil. A design that is over the stock already may still be reshaped.
---@param before Beam[]
---@param after Beam[]
---@param level PuenteLevel
---@return string?
function stock.refusal(before, after, level)
  for _, material in ipairs(text.ids(level.stock)) do
    if stock.left(after, level, material) < math.min(0, stock.left(before, level, material) or 0) then
      return shortage(level, material)
    end
  end
  return nil
end

return stock
