-- A level's bridges: the slots that the player draws in, the winning ones, and their codes.

local code_box = require("screens.code_box")
local cost = require("cost")
local design = require("design")
local dialog = require("screens.dialog")
local layout = require("lib.layout")
local letters = require("lib.text")
local notice = require("screens.notice")
local picture = require("screens.picture")
local progress = require("progress")
local session = require("session")
local share_box = require("screens.share_box")
local text = require("text")
local tools = require("editor.tools")
local ui = require("lib.ui")

local shelf = {}

local style = data.puente.view
local COLUMNS, CARD_WIDTH, CARD_HEIGHT, GAP = 3, 320, 170, 14
local WIDTH = COLUMNS * (CARD_WIDTH + GAP) - GAP

---@class ShelfCard
---@field title string
---@field caption string
---@field beams Beam[]?
---@field slot integer? Nil for a winning bridge.

---@type ShelfCard[]
local cards = {}

---@param slot integer
---@return Beam[]
local function design_in(slot)
  return slot == session.slot and session.beams or progress.design(session.level_id(), slot)
end

--- The slot that has just these beams, or else an empty one.
---@param beams Beam[]
---@return integer?
local function slot_for(beams)
  local empty = #session.beams == 0 and session.slot or nil
  for slot = 1, style.design_slots do
    local held = design_in(slot)
    if design.same(held, beams) then
      return slot
    end
    empty = empty or #held == 0 and slot or nil
  end
  return empty
end

--- Opens a bridge to be worked on. Only when every slot is taken does it replace a design, which undo brings back.
---@param beams Beam[]
function shelf.take(beams)
  local slot = slot_for(beams)
  session.choose_slot(slot or session.slot)
  if not design.same(session.beams, beams) then
    tools.commit(beams)
  end
  notice.show(locale.text(slot and "opened-in-slot" or "replaced-in-slot", { number = session.slot }))
end

---@param id string A text's.
---@param trophy Trophy?
---@return ShelfCard
local function trophy_card(id, trophy)
  local caption = trophy and text.money(trophy.cost) or locale.text("no-win-yet")
  if trophy and trophy.peak_stress then
    caption = locale.text("cost-and-stress", { cost = caption, stress = text.percent(trophy.peak_stress) })
  end
  return { title = locale.text(id), caption = caption, beams = trophy and trophy.beams }
end

---@return Dialog
function shelf.open()
  cards = {}
  for slot = 1, style.design_slots do
    local beams = design_in(slot)
    local caption = #beams > 0 and text.money(cost.of_design(beams, session.level)) or locale.text("empty-slot")
    cards[slot] = { title = locale.text("slot", { number = slot }), caption = caption, beams = beams, slot = slot }
  end
  table.insert(cards, trophy_card("restore-best", progress.trophy(session.level_id(), "best")))
  table.insert(cards, trophy_card("restore-sturdiest", progress.trophy(session.level_id(), "sturdiest")))
  ui.focus(cards[session.slot].title)
  return shelf
end

---@param card ShelfCard
---@param x number
---@param y number
---@return boolean chosen
local function draw_card(card, x, y)
  local chosen, glow = ui.area(card.title, x, y, CARD_WIDTH, CARD_HEIGHT, { disabled = not card.beams })
  local is_open, top = card.slot == session.slot, y + CARD_HEIGHT - 32
  local plate = is_open and draw.alpha(style.interface.accent, 0.3) or "#ffffff14"
  dialog.card(x, y, CARD_WIDTH, CARD_HEIGHT, glow, plate)
  picture.draw(session.level, card.beams, x + 6, y + 6, CARD_WIDTH - 12, CARD_HEIGHT - 44)
  if not card.beams then
    draw.rect(x + 6, y + 6, CARD_WIDTH - 12, CARD_HEIGHT - 44, "#1b2130b0")
  end
  local color = not card.beams and style.muted_text_color
    or card.slot and style.interface.text
    or style.interface.accent
  letters.line(card.title, x + 12, top, CARD_WIDTH * 0.55, { size = 18, color = color })
  local small = { size = 15, color = style.muted_text_color, align = "right" }
  letters.line(card.caption, x + CARD_WIDTH - 12, top + 2, CARD_WIDTH * 0.36, small)
  return chosen
end

---@return boolean closed
---@return Dialog? next
function shelf.draw()
  local height = math.ceil(#cards / COLUMNS) * (CARD_HEIGHT + GAP) + 6 + dialog.BUTTON
  local x, y = dialog.begin(locale.text("bridges"), WIDTH, height)
  local cell, closed = layout.grid(x, y, CARD_WIDTH, CARD_HEIGHT, COLUMNS, GAP), false
  for place, card in ipairs(cards) do
    local left, top = cell(place)
    if draw_card(card, left, top) then
      closed = true
      if card.slot then
        session.choose_slot(card.slot)
      else
        shelf.take(card.beams)
      end
    end
  end
  local bottom = y + height - dialog.BUTTON
  local options = { size = 18, disabled = #session.beams == 0 }
  if ui.button(locale.text("share-this-bridge"), x, bottom, 240, dialog.BUTTON, options) then
    return true, share_box.open(session.level_id(), session.level, session.beams)
  elseif ui.button(locale.text("enter-code"), x + 252, bottom, 240, dialog.BUTTON, { size = 18 }) then
    return true, code_box.open()
  end
  return dialog.back_button(locale.text("close"), x + WIDTH - 190, bottom, 190) or closed or input.pressed("bridges")
end

return shelf
