-- The panel that says how the crossing ended, and what to do next.

local bars = require("screens.bars")
local layout = require("lib.layout")
local level_file = require("level_file")
local session = require("session")
local text = require("text")
local ui = require("lib.ui")

local panel = {}

local style = data.puente.view
local WIDTH = 520

--- The next level that can be played.
---@return string?
local function next_level()
  local ids = levels.list()
  for place = (table.find(ids, session.level_id()) or #ids) + 1, #ids do
    if level_file.load(ids[place]) then
      return ids[place]
    end
  end
  return nil
end

---@param verdict Verdict
function panel.draw(verdict)
  local won, middle, y = verdict.outcome == "won", draw.size() / 2, bars.TOP + 10
  local summary = verdict.reason
  if won then
    local price = { cost = text.money(verdict.result.cost) }
    summary = summary .. "\n" .. locale.text(verdict.cheapest and "built-for-cheapest" or "built-for", price)
  end
  local font = { size = 18, color = style.interface.text, align = "center", wrap = WIDTH - 40 }
  local _, tall = draw.measure(summary, font)
  ui.panel(middle - WIDTH / 2, y, WIDTH, tall + 128)
  local color = won and style.interface.accent or style.warning_text_color
  local heading = locale.text(won and "level-won" or "level-lost")
  draw.text(heading, middle, y + 12, { size = 32, color = color, align = "center" })
  draw.text(summary, middle, y + 56, font)

  local slots = layout.row(middle - WIDTH / 2 + 20, y + tall + 70, 42, 12)
  local function button(id, primary)
    local x, top, width, height = slots(WIDTH / 2 - 26)
    return ui.button(locale.text(id), x, top, width, height, { primary = primary, size = 18 })
  end
  if won and button("next-level", true) then
    session.leave(next_level())
  end
  if button(won and "keep-building" or "try-again", not won) then
    session.reset()
  end
  if not won and button("choose-level", false) then
    session.leave()
  end
end

return panel
