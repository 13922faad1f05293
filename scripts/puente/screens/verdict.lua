-- The panel that says how the crossing ended, and what to do next.

local bars = require("screens.bars")
local bookmark = require("bookmark")
local chapters = require("chapters")
local layout = require("lib.layout")
local letters = require("lib.text")
local level_file = require("level_file")
local medal = require("screens.medal")
local medals = require("medals")
local session = require("session")
local text = require("text")
local ui = require("lib.ui")

--- A win's panel is at the foot of the screen, under the bridge. A loss's is at the top, clear of the wreck.
local panel = { WIN_HEIGHT = 132 }

local style = data.puente.view
local WIN_WIDTH, LOSS_WIDTH = 1000, 520
local MEDAL_PITCH, MEDAL_RADIUS = 132, 24
--- Medals land one after another.
local LANDING_TICKS = 18

--- The next level that can be played: of the campaign, or else of the same mod or among the player's own.
---@return string?
local function next_level()
  local id, ids = session.level_id(), chapters.levels()
  local in_campaign = table.find(ids, id) ~= nil
  ids = in_campaign and ids or levels.list()
  for place = (table.find(ids, id) or #ids) + 1, #ids do
    local entry, played = levels.get(ids[place]), levels.get(id)
    local is_related = in_campaign or entry and played and entry.package == played.package and entry.own == played.own
    if is_related and level_file.load(ids[place]) then
      return ids[place]
    end
  end
  return nil
end

--- The id of the text on the first button, and the level that it leads to.
---@type {verdict: Verdict?, label: string, level: string?}
local onward = { label = "" }

---@param verdict Verdict
local function find_onward(verdict)
  local campaign = chapters.levels()
  local is_last = campaign[#campaign] == session.level_id()
  local level = not is_last and next_level() or nil
  onward =
    { verdict = verdict, level = level, label = is_last and "see-ending" or level and "next-level" or "choose-level" }
end

---@param verdict Verdict
---@param x number
---@param y number
local function draw_medals(verdict, x, y)
  for place, kind in ipairs(medals.offered(session.level)) do
    local middle, is_earned = x + (place - 0.5) * MEDAL_PITCH, verdict.medals[kind]
    local landing = game.reduced_motion() and 1 or (game.tick() - verdict.tick) / LANDING_TICKS - place + 1
    local swell = is_earned and landing > 0 and 1 + 0.6 * math.max(0, 1 - landing) ^ 2 or 1
    medal.draw(kind, is_earned and landing > 0, middle, y + 40, MEDAL_RADIUS * swell)
    local color = is_earned and style.interface.text or style.muted_text_color
    local goal = medal.goal(kind, session.level)
    letters.line(goal, middle, y + 72, MEDAL_PITCH - 6, { size = 16, color = color, align = "center" })
    local note = verdict.held_before[kind] and "medal-held" or is_earned and "medal-new"
    if note then
      local ink = note == "medal-new" and style.interface.accent or style.muted_text_color
      letters.line(locale.text(note), middle, y + 96, MEDAL_PITCH - 6, { size = 14, color = ink, align = "center" })
    end
  end
end

---@param verdict Verdict
local function draw_win(verdict)
  local width, height = draw.size()
  local x, y = (width - WIN_WIDTH) / 2, height - bars.BOTTOM - 10 - panel.WIN_HEIGHT
  ui.panel(x, y, WIN_WIDTH, panel.WIN_HEIGHT)
  letters.line(locale.text("level-won"), x + 24, y + 14, 330, { size = 32, color = style.interface.accent })
  local price = { cost = text.money(verdict.result.cost) }
  local font = { size = 17, color = style.interface.text }
  letters.line(verdict.reason, x + 24, y + 62, 330, font)
  letters.line(locale.text(verdict.cheapest and "built-for-cheapest" or "built-for", price), x + 24, y + 88, 330, font)
  draw_medals(verdict, x + 360, y)

  if onward.verdict ~= verdict then
    find_onward(verdict)
  end
  local left = x + WIN_WIDTH - 232
  if ui.button(locale.text(onward.label), left, y + 18, 212, 44, { primary = true, size = 18 }) then
    session.leave(onward.level)
    if onward.label == "see-ending" then
      bookmark.leave_screen("ending")
    end
  end
  if ui.button(locale.text("keep-building"), left, y + 70, 212, 44, { size = 18 }) then
    session.reset()
  end
end

---@param verdict Verdict
local function draw_loss(verdict)
  local middle, y = draw.size() / 2, bars.TOP + 10
  local font = { size = 18, color = style.interface.text, align = "center", wrap = LOSS_WIDTH - 40 }
  local _, tall = draw.measure(verdict.reason, font)
  ui.panel(middle - LOSS_WIDTH / 2, y, LOSS_WIDTH, tall + 128)
  local heading = { size = 32, color = style.warning_text_color, align = "center" }
  draw.text(locale.text("level-lost"), middle, y + 12, heading)
  draw.text(verdict.reason, middle, y + 56, font)

  local slots = layout.row(middle - LOSS_WIDTH / 2 + 20, y + tall + 70, 42, 12)
  local function button(id, primary)
    local x, top, width, height = slots(LOSS_WIDTH / 2 - 26)
    return ui.button(locale.text(id), x, top, width, height, { primary = primary, size = 18 })
  end
  if button("try-again", true) then
    session.reset()
  end
  if button("choose-level", false) then
    session.leave()
  end
end

---@param verdict Verdict
function panel.draw(verdict)
  if verdict.outcome == "won" then
    draw_win(verdict)
  else
    draw_loss(verdict)
  end
end

return panel
