-- The title screen, for a run that Moonrail's menu began.

local best_scores = require("screens.best_scores")
local board = require("frontier.screens.board")
local layout = require("lib.layout")
local mode = require("mode")
local records = require("records")
local run = require("run")
local small_buttons = require("screens.small_buttons")
local style = require("screens.style")
local ui = require("lib.ui")

local title = {}

local LEFT, WIDTH, PADDING, GAP = 72, 400, 24, 8

---@param id Mode
---@param column Column
---@param height number
local function mode_button(id, column, height)
  local x, y, width = column(height)
  if not ui.button(locale.text("mode-" .. id), x, y, width, height, { id = id, primary = id == "frontier" }) then
    return
  elseif id == mode.id then
    run.begin()
  else
    mode.start(id, game.seed())
  end
end

--- Frontier's scores, unless Classic has the focus or is all that the player has ridden.
---@return Mode
local function mode_of_table()
  local has_only_classic = not records.best("frontier")[1] and records.best("classic")[1]
  return (ui.focused() == "classic" or has_only_classic) and "classic" or "frontier"
end

function title.draw()
  local width, height = draw.size()
  local top, shown = (height - 720) / 2, mode_of_table()
  style.heading("SpaceCowboy", LEFT, top + 40, 88, style.colors.gold)
  style.label(locale.text("motto"), LEFT + 4, top + 160, 22, style.colors.cream)

  ui.panel(LEFT, top + 220, WIDTH, 256 + best_scores.height(shown))
  local column = layout.column(LEFT + PADDING, top + 220 + PADDING, WIDTH - 2 * PADDING, GAP)
  mode_button("frontier", column, 52)
  mode_button("classic", column, 42)
  small_buttons.draw(column, 38)
  local x, y, inner = column(0)
  best_scores.draw(x, y + 12, inner, shown)

  board.draw_panel(width - board.WIDTH - 32, top + 32, board.saved_goals())
end

return title
