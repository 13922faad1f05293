-- The best-score table, on the title and game-over screens.

local mode = require("mode")
local records = require("records")
local style = require("screens.style")

local best_scores = {}

local HEADING_HEIGHT, ROW_HEIGHT, OTHER_HEIGHT = 26, 24, 18
--- More lines would not fit on the screen, so further sets of mods take turns on the last one.
local OTHER_LINES, TURN_SECONDS = 3, 3

---@param mode_id? Mode This run's by default.
---@return number
function best_scores.height(mode_id)
  return HEADING_HEIGHT
    + ROW_HEIGHT * data.space_cowboy.score.table_size
    + OTHER_HEIGHT * math.min(OTHER_LINES, #records.others(mode_id))
end

--- The best scores with other mods than are on now.
---@param others {mods: string[], score: integer}[]
---@param x number
---@param y number
---@param width number
local function draw_others(others, x, y, width)
  for line = 1, math.min(OTHER_LINES, #others) do
    local turn = line == OTHER_LINES and math.floor(game.time() / TURN_SECONDS) % (#others - line + 1) or 0
    local other, top = others[line + turn], y + OTHER_HEIGHT * (line - 1)
    local id = #other.mods == 0 and "best-without-mods" or "best-with-mods"
    style.label(
      locale.text(id, { mods = table.concat(other.mods, ", ") }),
      x,
      top,
      14,
      style.colors.dim,
      nil,
      width - 70
    )
    style.label(tostring(other.score), x + width, top, 14, style.colors.cream, "right")
  end
end

---@param x number
---@param y number
---@param width number
---@param mode_id? Mode This run's by default.
function best_scores.draw(x, y, width, mode_id)
  local best, colors = records.best(mode_id), style.colors
  local own_place = records.place_of_run(best)
  local others = records.others(mode_id)
  local is_modded = others[1] and #others[1].mods == 0
  style.label(locale.text(is_modded and "best-modded-rides" or "best-rides"), x, y, 14, colors.dim, nil, width - 70)
  style.label(locale.text("mode-" .. (mode_id or mode.id)), x + width, y, 14, colors.gold, "right", 66)
  draw_others(others, x, y + HEADING_HEIGHT + ROW_HEIGHT * data.space_cowboy.score.table_size, width)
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
