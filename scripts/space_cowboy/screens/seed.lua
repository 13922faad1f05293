-- Riding a seed that a friend sent. It can be typed, pasted, or picked out with a pad.

local layout = require("lib.layout")
local mode = require("mode")
local style = require("screens.style")
local ui = require("lib.ui")

local seed = {}

local LEFT, WIDTH, HEIGHT, PADDING = 72, 440, 476, 24
local LARGEST, MOST_LETTERS = 2 ^ 53 - 1, 40

local typed = ""

--- A number is itself. Other words make a seed of their own, whatever their case.
---@param text string
---@return integer? seed Nil for no text, and for a number that no seed can be.
function seed.parse(text)
  local words = string.lower(string.match(text, "^%s*(.-)%s*$"))
  if string.find(words, "^%d+$") then
    local number = tonumber(words) --[[@as integer]]
    return number <= LARGEST and number or nil
  elseif words == "" or string.find(words, "^[%d%p%s]+$") then
    return nil
  end
  local hash = 0
  for place = 1, #words do
    hash = (hash * 257 + string.byte(words, place)) % 999999937
  end
  return hash
end

---@param x number
---@param y number
---@param width number
local function draw_keypad(x, y, width)
  local cell = layout.grid(x, y, (width - 4 * 8) / 5, 40, 5, 8)
  for place = 1, 10 do
    local digit = tostring(place % 10)
    if ui.button(digit, cell(place)) and #typed < MOST_LETTERS then
      typed = typed .. digit
    end
  end
end

---@return boolean is_open
function seed.draw()
  local _, top = layout.center(WIDTH, HEIGHT)
  local x, inner = LEFT + PADDING, WIDTH - 2 * PADDING
  ui.panel(LEFT, top, WIDTH, HEIGHT)
  style.heading(locale.text("ride-a-seed"), LEFT + WIDTH / 2, top + 18, 36, style.colors.gold, "center", inner)

  local field = {
    id = "seed",
    placeholder = locale.text("seed-placeholder"),
    max_length = MOST_LETTERS,
    autofocus = not input.uses_pad(),
  }
  local entered
  typed, entered = ui.text_field("", typed, x, top + 80, inner, 46, field)
  local chosen = seed.parse(typed)
  local note = chosen and locale.text("seed", { seed = string.format("%d", chosen) })
    or locale.text(string.find(typed, "%S") and "seed-invalid" or "seed-hint")
  style.label(note, x, top + 134, 15, style.colors.dim, nil, inner)
  draw_keypad(x, top + 166, inner)

  local column = layout.column(x, top + 262, inner, 8)
  if ui.button(locale.text("erase"), column(36)) then
    typed = string.sub(typed, 1, (utf8.offset(typed, -1) or 1) - 1)
  end
  for _, id in ipairs({ "frontier", "classic" }) do
    local left, y, width, height = column(44)
    local is_first = id == "frontier"
    local options = { primary = is_first, disabled = not chosen }
    if ui.button(locale.text("mode-" .. id), left, y, width, height, options) or entered and chosen and is_first then
      mode.start(id, chosen)
    end
  end
  return not (ui.button(locale.text("back"), column(36)) or ui.back())
end

return seed
