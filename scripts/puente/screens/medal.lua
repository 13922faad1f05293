-- How the medals look, and what each asks for. Each has a sign of its own as well as a colour.

local medals = require("medals")
local text = require("text")

local medal = {}

local style = data.puente.view

--- Lines in a circle of radius 1.
local SIGNS = {
  won = { vec(-0.42, 0.02), vec(-0.12, 0.32), vec(0.44, -0.3) },
  sound = { vec(-0.44, 0.3), vec(0.44, 0.3), vec(0, -0.46), vec(-0.44, 0.3) },
}

---@param kind Medal
---@param is_held boolean?
---@param x number Its middle.
---@param y number
---@param radius number
function medal.draw(kind, is_held, x, y, radius)
  local metal = style.medal_colors[kind]
  local ink = is_held and draw.mix(metal, style.outline_color, 0.8) or "#ffffff48"
  if is_held then
    draw.circle(x, y, radius, draw.mix(metal, style.outline_color, 0.3))
    draw.circle(x, y, radius * 0.84, draw.mix(metal, "#ffffff", 0.45), { fade = metal })
  else
    draw.circle(x, y, radius, ink, { outline = math.max(1, radius * 0.08) })
  end
  local sign = SIGNS[kind]
  for place = 2, sign and #sign or 0 do
    local from, to = vec(x, y) + sign[place - 1] * radius, vec(x, y) + sign[place] * radius
    draw.line(from.x, from.y, to.x, to.y, ink, radius * 0.17)
  end
  if not sign then
    local size = math.max(1, math.round(radius * 1.3))
    draw.text("£", x, y - size * 0.625, { size = size, color = ink, align = "center" })
  end
end

--- All that a level offers, side by side up to `right`. Returns the width that they take.
---@param level PuenteLevel
---@param held table<Medal, boolean?>
---@param right number
---@param y number
---@param radius number
---@return number
function medal.row(level, held, right, y, radius)
  local offered, pitch = medals.offered(level), 2 * radius + 4
  for place, kind in ipairs(offered) do
    medal.draw(kind, held[kind], right - radius - (#offered - place) * pitch, y, radius)
  end
  return #offered * pitch
end

---@param kind Medal
---@param level PuenteLevel
---@return string
function medal.goal(kind, level)
  return locale.text("goal-" .. kind, { par = text.money(level.par or 0), stress = text.percent(level.low_stress) })
end

return medal
