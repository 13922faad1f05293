-- The level menu.

local card = require("screens.level_card")
local drafts = require("level_editor.drafts")
local layout = require("lib.layout")
local letters = require("lib.text")
local level_file = require("level_file")
local notice = require("screens.notice")
local stage = require("stage")
local text = require("text")
local ui = require("lib.ui")
local viewport = require("view.viewport")

local menu = {}

local style = data.puente.view
local COLUMNS, PER_PAGE = 4, 12
local CARD_WIDTH, CARD_HEIGHT, GAP = 270, 150, 16
local WIDTH = COLUMNS * (CARD_WIDTH + GAP) - GAP

---@type MenuEntry[]
local entries = {}
local page = 1
---@type PuenteLevel
local landscape

function menu.open()
  entries = {}
  for place, id in ipairs(levels.list()) do
    local level, problem = level_file.load(id)
    entries[place] = { id = id, level = level, problem = problem }
  end
  landscape = assert(level_file.read(drafts.with(drafts.blank(), "theme", "dusk")))
  viewport.fit_grid()
  viewport.cut()
  stage.set(landscape)
end

menu.reload = menu.open

---@return PuenteLevel
function menu.level()
  return landscape
end

function menu.tick()
  viewport.update()
end

---@param x number
---@param y number
local function draw_pages(x, y)
  local pages = math.max(1, math.ceil(#entries / PER_PAGE))
  if pages > 1 then
    local back = ui.button(locale.text("previous-page"), x - 220, y, 140, 44) or input.pressed("ui_page_up")
    local on = ui.button(locale.text("next-page"), x + 80, y, 140, 44) or input.pressed("ui_page_down")
    page = page + (on and 1 or 0) - (back and 1 or 0)
    local caption = locale.text("page", { page = (page - 1) % pages + 1, pages = pages })
    letters.line(caption, x, y + 11, 150, { size = 18, color = style.interface.text, align = "center" })
  end
  page = (page - 1) % pages + 1
end

---@return string? screen The one to go to.
function menu.draw()
  local x, y = layout.center(WIDTH, 660)
  draw.rect(0, 0, draw.size(), y + 200, "#14182699", { fade = "#14182600" })
  draw.text("Puente", x, y, { size = 60, color = style.interface.text })
  local motto = locale.text("motto")
  draw.text(motto, x + WIDTH, y + 40, { size = 20, color = style.interface.text, align = "right" })
  local cell = layout.grid(x, y + 96, CARD_WIDTH, CARD_HEIGHT, COLUMNS, GAP)
  for place = 1, PER_PAGE do
    local entry = entries[(page - 1) * PER_PAGE + place]
    if entry and card.draw(entry, cell(place)) then
      if entry.level then
        game.restart({ level = entry.id })
      end
      notice.refuse(entry.problem and locale.text("cannot-play", { problem = entry.problem }))
    end
  end
  local bottom = y + 616
  local creates = ui.button(locale.text("new-level"), x, bottom, 180, 44)
  draw_pages(x + WIDTH / 2, bottom)
  local leaves = ui.button(locale.text("leave"), x + WIDTH - 180, bottom, 180, 44, { hint = text.key("ui_back") })
  if leaves or ui.back() then
    game.quit()
  end
  notice.draw()
  return creates and "level_editor" or nil
end

return menu
