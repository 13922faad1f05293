-- Frontier's game-over screen: on the right the score and where it came from, and on the left what the ride earned.

local best_scores = require("screens.best_scores")
local board = require("frontier.screens.board")
local buttons = require("screens.buttons")
local career = require("frontier.career")
local ending = require("screens.ending")
local goals = require("frontier.goals")
local hud = require("lib.hud")
local layout = require("lib.layout")
local lib_text = require("lib.text")
local run = require("run")
local small_buttons = require("screens.small_buttons")
local style = require("screens.style")
local tally = require("frontier.tally")
local texts = require("screens.texts")
local ui = require("lib.ui")

local tuning = data.space_cowboy.frontier

local game_over = {}

local WIDTH, PADDING, MARGIN, ROW_HEIGHT = 420, 28, 32, 24

--- The lines of the score. What a mod has added or taken comes last.
---@return {label: string, points: integer}[]
local function sources()
  local lines, rest = {}, run.result.score
  for _, source in ipairs(tuning.score.sources) do
    table.insert(lines, { label = locale.text("source-" .. source), points = run.result.points[source] or 0 })
    rest = rest - lines[#lines].points
  end
  if rest ~= 0 then
    table.insert(lines, { label = locale.text("source-mods"), points = rest })
  end
  return lines
end

---@param line {label: string, points: integer}
---@param x number
---@param y number
---@param width number
local function draw_source(line, x, y, width)
  local colors, bar = style.colors, width - 230
  style.label(line.label, x, y, 16, colors.cream, nil, 140)
  draw.rect(x + 146, y + 7, bar, 7, colors.groove)
  draw.rect(x + 146, y + 7, bar * math.clamp(line.points / math.max(1, run.result.score), 0, 1), 7, colors.gold)
  style.label(lib_text.number(line.points), x + width, y, 16, colors.cream, "right")
end

---@param x number
---@param y number
---@param width number
local function draw_figures(x, y, width)
  local figures = {
    { locale.text("time"), style.clock(run.result.time) },
    { locale.text("peak-speed"), style.speed(run.result.peak_speed) },
    { locale.text("regions"), tostring(run.result.regions) },
    { locale.text("top-multiplier"), "x" .. math.max(1, tally.get("multiplier")) },
  }
  for index, figure in ipairs(figures) do
    local centre = x + width * (index - 0.5) / #figures
    style.label(figure[1], centre, y, 12, style.colors.dim, "center", width / #figures - 4)
    style.label(figure[2], centre, y + 16, 20, style.colors.cream, "center")
  end
end

--- The names of what this ride's promotions have unlocked.
---@return string[]
local function unlocked()
  local names, rank = {}, career.rank()
  for _, shelf in ipairs(career.shelves) do
    for _, id in ipairs(career.stock(shelf)) do
      local entry = data.space_cowboy.garage[shelf][id]
      if entry.rank > goals.first_rank and entry.rank <= rank then
        table.insert(names, texts.of_data("garage-" .. shelf .. "-" .. id, entry))
      end
    end
  end
  return names
end

---@param x number
---@param y number
local function draw_earnings(x, y)
  local inner = board.WIDTH - 36
  y = y + board.draw_panel(x, y, goals.list) + 8
  if career.rank() > goals.first_rank then
    ui.panel(x, y, board.WIDTH, 66)
    local promoted = locale.text("promoted", { rank = board.rank_name(career.rank()) })
    style.label(promoted, x + 18, y + 9, 19, style.colors.gold, nil, inner)
    local names = locale.text("unlocked", { names = table.concat(unlocked(), ", ") })
    style.label(names, x + 18, y + 36, 15, style.colors.cream, nil, inner)
    y = y + 74
  end
  ui.panel(x, y, board.WIDTH, best_scores.height() + 28)
  best_scores.draw(x + 18, y + 14, inner)
end

function game_over.draw()
  local width, height = draw.size()
  local slide, lines = MARGIN * ending.flash() ^ 2, sources()
  local panel_height, inner = 492 + ROW_HEIGHT * #lines, WIDTH - 2 * PADDING
  local left, top = width - WIDTH - MARGIN + slide, (height - panel_height) / 2
  local colors, middle = style.colors, left + WIDTH / 2

  hud.reserve_sides(board.WIDTH + MARGIN, WIDTH + MARGIN)
  ui.panel(left, top, WIDTH, panel_height)
  style.heading(locale.text("game-over"), middle, top + 14, 32, colors.cream, "center", inner)
  style.heading(lib_text.number(run.result.score), middle, top + 50, 64, colors.gold, "center", inner)
  style.label(ending.verdict(), middle, top + 130, 18, colors.teal, "center", inner)
  local column = layout.column(left + PADDING, top + 168, inner)
  for _, line in ipairs(lines) do
    draw_source(line, column(ROW_HEIGHT))
  end
  local x, y = column(0)
  draw_figures(x, y + 14, inner)
  column = layout.column(x, y + 74, inner, 8)
  ending.retry_and_new_track(column)
  small_buttons.draw(column, 36)
  buttons.copy_seed(ending.seed(), column, 34)

  draw_earnings(MARGIN - slide, top)
end

return game_over
