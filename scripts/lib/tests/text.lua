local text = require("text")

spec.test("numbers and keys are written as in English", function()
  spec.equal({ text.number(999), text.number(-1234567.891, 2), text.number(-123) }, { "999", "-1,234,567.89", "-123" })
  spec.equal({ text.key("mouse_left"), text.key("escape"), text.key("f2") }, { "Mouse left", "Esc", "F2" })
end)

spec.test("numbers and keys follow the language", function()
  spec.equal({ text.number(12345.5, 1), text.key("space") }, { "12.345,5", "Espacio" })
end, { language = "es" })

spec.test("a line that is half as wide again as its room shrinks and stays whole", function()
  local words, style = "A rather long label", { size = 20 }
  local room = draw.measure(words, style) / 1.5
  local shown, size = text.shrink(words, room, style)
  spec.equal(shown, words)
  assert(draw.measure(shown, { size = size }) <= room)
  assert(string.find(text.shrink(words, room / 2, style), "…", 1, true))
end)

spec.test("a line's width is the measured one", function()
  spec.equal(text.width("Line", 13), (draw.measure("Line", { size = 13 })))
end)
