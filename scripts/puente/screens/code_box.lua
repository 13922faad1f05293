-- Takes a pasted code, shows what it holds or what is wrong with it, and opens it.

local bookmark = require("bookmark")
local codes = require("codes")
local cost = require("cost")
local dialog = require("screens.dialog")
local letters = require("lib.text")
local own_levels = require("own_levels")
local picture = require("screens.picture")
local session = require("session")
local text = require("text")
local ui = require("lib.ui")

local box = {}

local style = data.puente.view
local WIDTH, HEIGHT, PICTURE_WIDTH, PICTURE_HEIGHT = 760, 330, 300, 120
--- Room for a message around the longest code.
local MOST_PASTED = 4 * codes.LONGEST

local pasted = ""
---@type Shared?, string?
local shared, problem = nil, nil

---@param words string
local function set_text(words)
  pasted = string.sub(words, 1, letters.step(words, MOST_PASTED, 1))
  if pasted == "" then
    shared, problem = nil, nil
  else
    shared, problem = codes.read(pasted)
  end
  if shared then
    ui.focus("open code")
  end
end

---@return Dialog
function box.open()
  set_text("")
  return box
end

--- A paste replaces what is there, and a few letters at a time are someone typing.
local function take_typing()
  local typed = input.text()
  if typed ~= "" then
    set_text(#typed > #"PUENTE1-" and typed or pasted .. typed)
  elseif table.find(input.typed_keys(), "backspace") then
    set_text(string.sub(pasted, 1, letters.step(pasted, #pasted, -1)))
  end
end

--- A level that the player has already is not saved a second time.
---@param source table
---@return string id
local function keep_level(source)
  local code = codes.write(source)
  for _, id in ipairs(own_levels.list()) do
    local other = assert(levels.get(id)).data
    if type(other) == "table" and codes.write(other) == code then
      return id
    end
  end
  return own_levels.save(nil, source)
end

---@param found Shared
local function play(found)
  local id = found.id or keep_level(found.level.source)
  if found.beams then
    bookmark.leave_bridge(id, found.beams)
  end
  session.leave(id)
end

---@param found Shared
---@param x number
---@param y number
local function draw_contents(found, x, y)
  local left, room = x + PICTURE_WIDTH + 20, WIDTH - PICTURE_WIDTH - 20
  picture.draw(found.level, found.beams, x, y, PICTURE_WIDTH, PICTURE_HEIGHT)
  letters.line(found.level.title, left, y, room, { size = 24, color = style.interface.text })
  local lines = {}
  if found.beams then
    local price = text.money(cost.of_design(found.beams, found.level))
    table.insert(lines, locale.text("code-bridge", { count = #found.beams, cost = price }))
  end
  if not found.id then
    table.insert(lines, locale.text("code-level"))
  end
  draw.text(table.concat(lines, "\n"), left, y + 38, { size = 17, color = style.muted_text_color, wrap = room })
end

---@return boolean closed
function box.draw()
  take_typing()
  local x, y = dialog.begin(locale.text("enter-code"), WIDTH, HEIGHT)
  dialog.code(pasted, x, y, WIDTH)
  local below = y + dialog.CODE_HEIGHT + 16
  if shared then
    draw_contents(shared, x, below)
  else
    local color = problem and style.warning_text_color or style.interface.text
    local words = letters.fit(problem or locale.text("code-prompt"), 4 * WIDTH, { size = 18 })
    draw.text(words, x, below, { size = 18, color = color, wrap = WIDTH })
  end
  local bottom = y + HEIGHT - dialog.BUTTON
  local options = { id = "open code", size = 18, primary = true, disabled = not shared }
  if ui.button(locale.text("open"), x, bottom, 190, dialog.BUTTON, options) and shared then
    play(shared)
  end
  return dialog.back_button(locale.text("cancel"), x + WIDTH - 190, bottom, 190)
end

return box
