-- Joined and right-to-left scripts, combining marks and Chinese line breaks, each over the box that it measures.

local function sample(text, x, y, wrap)
  local style = { size = 56, wrap = wrap }
  local width, height = draw.measure(text, style)
  draw.rect(x, y, width, height, "#304060")
  draw.text(text, x, y, style)
end

events.on("draw", function()
  sample("باب بَببَا ب", 40, 30)
  sample("Left דוד 12 דו right", 40, 130)
  sample("דוד (Latin) דו!", 40, 230)
  sample("Cafe\204\129 Café", 40, 330)
  sample("باب ببب باب بَا ب", 40, 430, 260)
  sample("一二十日。一二十日一二。Mixed 十日", 800, 30, 4 * 56)
end)
