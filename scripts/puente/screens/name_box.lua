-- Asks for a line of text. With a pad it has a keyboard on the screen.

local dialog = require("screens.dialog")
local layout = require("lib.layout")
local letters = require("lib.text")
local ui = require("lib.ui")

local box = {}

local COLUMNS, KEY, GAP = 13, 44, 6
local WIDTH = COLUMNS * (KEY + GAP) - GAP

---@class Question
---@field title string
---@field words string
---@field max_length integer
---@field answer fun(words: string)

---@type Question
local question
local capitals = false

---@param asked Question
---@return Dialog
function box.open(asked)
  question = asked
  capitals = asked.words == ""
  return box
end

---@param letter string
local function add(letter)
  if (utf8.len(question.words) or 0) < question.max_length then
    question.words = question.words .. letter
  end
  capitals = false
end

---@return string[]
local function keys()
  local list = {}
  for letter in string.gmatch(locale.text(capitals and "keyboard-capitals" or "keyboard"), utf8.charpattern) do
    table.insert(list, letter)
  end
  return list
end

---@param x number
---@param y number
---@param rows integer
local function draw_keyboard(x, y, rows)
  local cell = layout.grid(x, y, KEY, KEY, COLUMNS, GAP)
  for place, letter in ipairs(keys()) do
    local left, top = cell(place)
    if ui.button(letter, left, top, KEY, KEY, { id = "key " .. place }) then
      add(letter)
    end
  end
  local wide = layout.grid(x, y + rows * (KEY + GAP), (WIDTH - 2 * GAP) / 3, KEY, 3, GAP)
  if ui.button(locale.text("capitals"), wide(1)) then
    capitals = not capitals
  end
  if ui.button(locale.text("space"), wide(2)) then
    add(" ")
  end
  if ui.button(locale.text("erase"), wide(3)) or input.repeated("ui_clear") then
    question.words = string.sub(question.words, 1, letters.step(question.words, #question.words, -1))
  end
end

---@return boolean closed
function box.draw()
  local by_pad, rows, entered = input.uses_pad(), math.ceil(#keys() / COLUMNS), false
  local height = 2 * dialog.BUTTON + 20 + (by_pad and (rows + 1) * (KEY + GAP) + 10 or 0)
  local x, y = dialog.begin(question.title, WIDTH, height)
  if by_pad then
    draw.rect(x, y, WIDTH, dialog.BUTTON, "#00000050", { radius = 8 })
    letters.line(question.words .. "_", x + 16, y + 8, WIDTH - 32, { size = 20 })
    draw_keyboard(x, y + dialog.BUTTON + 16, rows)
  else
    local options = { id = "answer", autofocus = true, max_length = question.max_length }
    question.words, entered = ui.text_field("", question.words, x, y, WIDTH, dialog.BUTTON, options)
  end
  local bottom = y + height - dialog.BUTTON
  if ui.button(locale.text("done"), x, bottom, 190, dialog.BUTTON, { size = 18, primary = true }) or entered then
    question.answer(question.words)
    return true
  end
  return dialog.back_button(locale.text("cancel"), x + WIDTH - 190, bottom, 190) or input.pressed("ui_back")
end

return box
