-- One line above the toolbar: a passing message or, failing that, whatever the screen has to say.

local text = require("text")

local notice = {}

local style = data.puente.view
local message, color, ends_at = "", "#ffffff", 0

---@param words string
function notice.show(words)
  message, color, ends_at = words, style.interface.text, game.time() + style.notice_seconds
end

---@param reason string? Nil when nothing was refused.
function notice.refuse(reason)
  if reason then
    message, color, ends_at = text.sentence(reason), style.warning_text_color, game.time() + style.notice_seconds
    sound.play("assets/refuse.wav", { volume = 0.5 })
  end
end

---@param otherwise string?
---@param is_warning boolean?
---@param margin number? More room to leave at each side.
function notice.draw(otherwise, is_warning, margin)
  local passing, width, height = game.time() < ends_at, draw.size()
  local words = passing and message or otherwise
  if words then
    local ink = passing and color or is_warning and style.warning_text_color or style.interface.text
    local font = { size = 18, color = ink, align = "center", wrap = width - 160 - 2 * (margin or 0) }
    local across, down = draw.measure(words, font)
    local top = height - 84 - down
    draw.rect((width - across) / 2 - 16, top - 7, across + 32, down + 14, style.interface.panel, { radius = 10 })
    draw.text(words, width / 2, top, font)
  end
end

-- A message about building would otherwise hang over the test, and be in its GIF.
events.on("puente.trial_began", function()
  ends_at = 0
end)

return notice
