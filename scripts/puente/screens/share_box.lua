-- Shows the code of a level or a bridge, which it has put on the clipboard.

local codes = require("codes")
local dialog = require("screens.dialog")
local notice = require("screens.notice")

local box = {}

local style = data.puente.view
local WIDTH = 760

local code, kind = "", "level"

--- Others do not have the player's own levels, so a bridge on one of those takes the level along.
---@param id string? Nil for a draft.
---@param level PuenteLevel
---@param beams Beam[]?
---@return Dialog? box Nil if it cannot be shared.
function box.open(id, level, beams)
  local entry = id and levels.get(id)
  code = codes.write(entry and not entry.own and id or level.source, beams)
  kind = beams and "bridge" or "level"
  if not codes.read(code) then
    notice.refuse(locale.text("too-big-to-share"))
    return nil
  end
  input.copy(code)
  return box
end

---@return boolean closed
function box.draw()
  local x, y = dialog.begin(locale.text("share-" .. kind), WIDTH, 250)
  draw.text(locale.text("code-copied"), x, y, { size = 18, color = style.interface.text, wrap = WIDTH })
  dialog.code(code, x, y + 58, WIDTH)
  return dialog.back_button(locale.text("close"), x + WIDTH - 190, y + 250 - dialog.BUTTON, 190)
end

return box
