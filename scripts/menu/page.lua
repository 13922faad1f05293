-- The frame and the lettering that pages share.

local layout = require("lib.layout")
local route = require("route")
local text = require("lib.text")
local ui = require("lib.ui")

local colors = data.menu.colors

local page = {}

local WIDTH, TALLEST, MARGIN, PADDING, HEADER = 960, 900, 44, 32, 96
--- A page stands this far right of the middle, to leave the moon in sight.
local MOON_ROOM = 130
local BACK_WIDTH, RISE, RISE_TICKS = 130, 10, 10

--- One line, no wider than `width`.
---@param words string
---@param x number
---@param y number
---@param width number
---@param style TextStyle
function page.line(words, x, y, width, style)
  style.color = style.color or colors.text
  text.line(words, x, y, width, style)
end

--- One line of any length, which keeps its size and is cut short at `width`.
---@param words string
---@param x number
---@param y number
---@param width number
---@param style TextStyle
function page.excerpt(words, x, y, width, style)
  style.color = style.color or colors.text
  draw.text(text.fit(words, width, style), x, y, style)
end

--- Wrapped text that takes no more room than `lines` would. It shrinks a little before it is cut short.
---@param words string
---@param x number
---@param y number
---@param lines integer
---@param style TextStyle With `size` and `wrap`.
function page.paragraph(words, x, y, lines, style)
  local tallest = (lines + 0.25) * style.size * 1.25
  if select(2, draw.measure(words, style)) > tallest then
    style.size = math.floor(style.size * 0.82)
  end
  local shown, room = words, (lines + 1) * style.wrap
  while select(2, draw.measure(shown, style)) > tallest do
    shown, room = text.fit(shown, room, { size = style.size }), room * 0.95
  end
  draw.text(shown, x, y, style)
end

--- Says why a page has nothing to list.
---@param words string
---@param x number
---@param y number
---@param width number
---@param height number
function page.empty(words, x, y, width, height)
  local style = { size = 20, color = colors.muted, align = "center", wrap = width * 0.7 }
  draw.text(words, x + width / 2, y + height * 0.36, style)
end

---@return number x
---@return number y
---@return number height
local function place()
  local canvas_width, canvas_height = draw.size()
  local height = math.min(TALLEST, canvas_height - 2 * MARGIN)
  local x, y = layout.center(WIDTH, height)
  x = math.min(x + MOON_ROOM, canvas_width - WIDTH - MARGIN)
  local unopened = game.reduced_motion() and 0 or math.max(0, 1 - (game.tick() - route.opened_at) / RISE_TICKS)
  return x, y + RISE * unopened * unopened, height
end

--- Draws the panel and its title, and returns the room for the rest.
---@param title string
---@return number x
---@return number y
---@return number width
---@return number height
function page.begin(title)
  local x, y, height = place()
  ui.panel(x, y, WIDTH, height)
  page.line(title, x + PADDING, y + 20, WIDTH - 3 * PADDING - BACK_WIDTH, { size = 34 })
  draw.rect(x + PADDING, y + HEADER - 18, WIDTH - 2 * PADDING, 2, draw.alpha(colors.accent, 0.8))
  return x + PADDING, y + HEADER, WIDTH - 2 * PADDING, height - HEADER - PADDING
end

--- The Back button comes last, so that the page's own first widget has the focus.
---@return boolean clicked
function page.back_button()
  local x, y = place()
  local hint = text.key(input.keys("ui_back")[1])
  local options = { id = "back", hint = hint, size = 18 }
  return ui.button(locale.text("back"), x + WIDTH - PADDING - BACK_WIDTH, y + 22, BACK_WIDTH, 40, options)
end

--- Goes to the first page, with the focus on the button that led away from it.
---@param button string Its label.
function page.go_home(button)
  route.open("home")
  ui.focus(button)
end

return page
