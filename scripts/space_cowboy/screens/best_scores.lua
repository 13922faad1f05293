-- The best-score table, on the title and game-over screens.

local records = require("records")
local style = require("screens.style")

local best_scores = {}

local HEADING_HEIGHT, ROW_HEIGHT = 26, 24

---@return number
function best_scores.height()
  return HEADING_HEIGHT + ROW_HEIGHT * data.space_cowboy.score.table_size
end

---@param x number
---@param y number
---@param width number
function best_scores.draw(x, y, width)
  local best, colors = records.best(), style.colors
  local own_place = records.place_of_run(best)
  style.label("BEST RIDES", x, y, 14, colors.dim)
  for place = 1, data.space_cowboy.score.table_size do
    local record, top = best[place], y + HEADING_HEIGHT + ROW_HEIGHT * (place - 1)
    local color = place == own_place and colors.gold or colors.cream
    style.label(tostring(place), x, top, 17, colors.dim)
    if record then
      style.label(tostring(record.score), x + width * 0.32, top, 17, color, "right")
      style.label(style.clock(record.time), x + width * 0.66, top, 17, color, "right")
      style.label(style.speed(record.peak_speed), x + width, top, 17, color, "right")
    else
      style.label("–", x + width * 0.32, top, 17, colors.dim, "right")
    end
  end
end

return best_scores
