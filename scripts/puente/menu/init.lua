-- The first screen: the map, and the levels of the region that is open.

local backdrop = require("menu.backdrop")
local bookmark = require("bookmark")
local card = require("menu.level_card")
local code_box = require("screens.code_box")
local dialog = require("screens.dialog")
local entries = require("menu.entries")
local layout = require("lib.layout")
local letters = require("lib.text")
local map = require("menu.map")
local medal = require("screens.medal")
local notice = require("screens.notice")
local text = require("text")
local ui = require("lib.ui")

local menu = { level = backdrop.level, tick = backdrop.tick }

local style = data.puente.view
local COLUMNS, CARD_WIDTH, CARD_HEIGHT, GAP = 3, 376, 164, 14
local WIDTH, HEIGHT = COLUMNS * (CARD_WIDTH + GAP) - GAP, 672

---@type MenuPage[], MenuEntry[]
local pages, campaign = {}, {}
local open, other_wins = 1, 0
---@type Dialog?
local box = nil

--- The first level of the campaign that is not won.
---@return MenuEntry?
local function frontier()
  for _, entry in ipairs(campaign) do
    if not entry.medals.won then
      return entry
    end
  end
  return nil
end

function menu.reload()
  pages = entries.pages()
  campaign = entries.campaign(pages)
  other_wins = entries.won_with_other_mods(campaign)
  open = math.min(open, math.max(1, #pages))
  backdrop.set(pages[open] and pages[open].theme or "meadow")
end

--- Opens the page that has a level, with the focus on it.
---@param id string?
---@return boolean found
local function show(id)
  for number, page in ipairs(pages) do
    for _, entry in ipairs(page.entries) do
      if entry.id == id then
        if number ~= open then
          backdrop.set(page.theme)
        end
        open = number
        ui.focus("level " .. entry.id)
        return true
      end
    end
  end
  return false
end

function menu.open()
  menu.reload()
  local next_entry = frontier() or campaign[1]
  if not show(bookmark.level()) and next_entry then
    show(next_entry.id)
  end
end

---@param number integer
local function turn_to(number)
  local id = pages[(number - 1) % #pages + 1].entries[1].id
  bookmark.set_level(id)
  show(id)
end

---@param x number
---@param y number
local function draw_heading(x, y)
  local tally, ink = entries.tally(campaign), style.interface.text
  draw.text("Puente", x, y - 6, { size = 52, color = ink })
  letters.line(locale.text("motto"), x + 200, y + 24, 560, { size = 20, color = ink })
  letters.line(locale.text("tally", tally), x + WIDTH - 36, y + 24, 340, { size = 20, color = ink, align = "right" })
  if other_wins > 0 then
    local words = locale.text("won-with-other-mods", { count = other_wins })
    letters.line(words, x + WIDTH - 36, y, 640, { size = 16, color = style.interface.accent, align = "right" })
  end
  medal.draw("sound", true, x + WIDTH - 14, y + 36, 14)
end

---@param x number
---@param y number
---@return string? screen
local function draw_buttons(x, y)
  local row, wanted = layout.row(x, y, 44, 10), nil
  local function button(id, width, action)
    local left = row(width)
    return ui.button(locale.text(id), left, y, width, 44, { size = 18, hint = action and text.hint(action) })
  end
  if button("previous-page", 185, "ui_page_up") or input.pressed("ui_page_up") then
    turn_to(open - 1)
  end
  if button("next-page", 185, "ui_page_down") or input.pressed("ui_page_down") then
    turn_to(open + 1)
  end
  if button("my-levels", 175) then
    wanted = "my_levels"
  end
  if button("enter-code", 190) then
    box = code_box.open()
  end
  if #campaign > 0 and campaign[#campaign].medals.won and button("ending", 160) then
    wanted = "ending"
  end
  local options = { size = 18, hint = text.hint("ui_back") }
  if ui.button(locale.text("leave"), x + WIDTH - 180, y, 180, 44, options) or ui.back() then
    game.quit()
  end
  return wanted
end

---@return string? screen The one to go to.
function menu.draw()
  backdrop.shade()
  if box then
    box = dialog.run(box)
    return nil
  end
  local x, y = layout.center(WIDTH, HEIGHT)
  draw_heading(x, y)
  local chosen = map.draw(pages, open, frontier(), x + 3, y + 68, WIDTH - 6)
  if chosen then
    turn_to(chosen)
  end
  local cell = layout.grid(x, y + 86 + map.HEIGHT, CARD_WIDTH, CARD_HEIGHT, COLUMNS, GAP)
  for place, entry in ipairs(pages[open].entries) do
    card.draw(entry, cell(place))
  end
  local wanted = draw_buttons(x, y + HEIGHT - 44)
  notice.draw()
  return wanted
end

return menu
