-- The garage: the pods, attachments and paints that ranks unlock. The pod turns beside it, in whatever has the focus.

local board = require("frontier.screens.board")
local career = require("frontier.career")
local layout = require("lib.layout")
local outfit = require("frontier.outfit")
local style = require("screens.style")
local texts = require("screens.texts")
local ui = require("lib.ui")

local shelves = data.space_cowboy.garage
local tuning = data.space_cowboy.frontier.showroom

local garage = {}

local LEFT, WIDTH, PADDING, GAP = 48, 560, 24, 6
local COLUMNS, BUTTON_HEIGHT, HEADING_HEIGHT = 4, 38, 32

---@type Entity?
local turntable = nil
---@type string? What is on the turntable.
local on_show = nil

---@class Item
---@field shelf Shelf
---@field id string
---@field entry table

---@param item Item? What to show in place of the player's choice from its shelf.
local function show(item)
  turntable = turntable or world.spawn(tuning.turntable)
  turntable:set_spin(game.reduced_motion() and vector.zero or vec(0, tuning.spin, 0))
  local wanted = item and item.shelf .. item.id or ""
  if wanted ~= on_show then
    on_show = wanted
    world.destroy_all("exhibit")
    for _, part in pairs(outfit.parts(data.space_cowboy.parts, item and { [item.shelf] = item.entry })) do
      local look = part.look or { model = part.model, shadow = false }
      world.spawn({ parent = turntable, tags = "exhibit", position = part.position, look = look })
    end
  end
end

local function close()
  assert(turntable):destroy()
  turntable, on_show = nil, nil
end

---@param item Item
---@param field? string
---@return string
local function text_of(item, field)
  return texts.of_data("garage-" .. item.shelf .. "-" .. item.id, item.entry, field)
end

---@param shelf Shelf
---@return number
local function height_of(shelf)
  return HEADING_HEIGHT + math.ceil(#career.stock(shelf) / COLUMNS) * (BUTTON_HEIGHT + GAP)
end

---@param shelf Shelf
---@param x number
---@param y number
---@param width number
---@return Item? focused
local function draw_shelf(shelf, x, y, width)
  style.label(locale.text("shelf-" .. shelf), x, y + 8, 14, style.colors.dim)
  local cell = layout.grid(x, y + HEADING_HEIGHT, (width + GAP) / COLUMNS - GAP, BUTTON_HEIGHT, COLUMNS, GAP)
  local _, chosen = career.chosen(shelf)
  local rank, focused = career.rank(), nil
  for place, id in ipairs(career.stock(shelf)) do
    local item = { shelf = shelf, id = id, entry = shelves[shelf][id] }
    local left, top, cell_width, height = cell(place)
    local is_locked = item.entry.rank > rank
    -- A locked one still takes the focus, so that the player can see what is to come.
    local label = is_locked and locale.text("rank", { rank = item.entry.rank }) or text_of(item)
    local options = { id = shelf .. id, selected = id == chosen, size = 16 }
    if ui.button(label, left, top, cell_width, height, options) and not is_locked then
      career.choose(shelf, id)
    end
    if item.entry.color then
      draw.rect(left + 10, top + height - 7, cell_width - 20, 3, item.entry.color)
    end
    if is_locked then
      draw.rect(left, top, cell_width, height, draw.alpha(style.colors.shadow, 0.7), { radius = 8 })
    end
    focused = ui.focused() == options.id and item or focused
  end
  return focused
end

---@param item Item
---@param x number
---@param y number
---@param width number
local function draw_caption(item, x, y, width)
  style.label(text_of(item), x, y, 22, style.colors.gold, nil, width * 0.4)
  style.label(text_of(item, "description"), x, y + 30, 16, style.colors.cream, nil, width)
  if item.entry.rank > career.rank() and shelves.ranks[item.entry.rank] then
    local note = locale.text("unlocks-at", { rank = board.rank_name(item.entry.rank) })
    style.label(note, x + width, y + 5, 15, style.colors.teal, "right", width * 0.58)
  end
end

---@return boolean is_open
function garage.draw()
  local height = 210
  for _, shelf in ipairs(career.shelves) do
    height = height + height_of(shelf)
  end
  local _, top = layout.center(WIDTH, height)
  ui.panel(LEFT, top, WIDTH, height)
  local column = layout.column(LEFT + PADDING, top + 16, WIDTH - 2 * PADDING)
  local x, y, width = column(52)
  style.heading(locale.text("garage"), x, y, 36, style.colors.gold, nil, width / 2)
  style.label(board.rank_name(career.rank()), x + width, y + 14, 18, style.colors.cream, "right", width / 2)

  local focused = nil
  for _, shelf in ipairs(career.shelves) do
    x, y = column(height_of(shelf))
    focused = draw_shelf(shelf, x, y, width) or focused
  end
  x, y = column(80)
  if focused then
    draw_caption(focused, x, y + 10, width)
  end
  show(focused)
  if ui.button(locale.text("back"), column(40)) or ui.back() then
    close()
    return false
  end
  return true
end

rules.wrap("space_cowboy.camera", function(inner, view, phase)
  return inner(turntable and table.clone(tuning.view) or view, phase)
end)

return garage
