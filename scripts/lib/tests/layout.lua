local layout = require("layout")
local text = require("text")

spec.test("columns and rows leave a gap between items", function()
  local column, row = layout.column(10, 20, 200, 5), layout.row(10, 20, 40, 5)
  spec.equal({ { column(30) }, { column(50) } }, { { 10, 20, 200, 30 }, { 10, 55, 200, 50 } })
  spec.equal({ { row(30) }, { row(50) } }, { { 10, 20, 30, 40 }, { 45, 20, 50, 40 } })
end)

spec.test("a grid fills row by row", function()
  local cell = layout.grid(10, 20, 100, 50, 3, 5)
  spec.equal({ { cell(3) }, { cell(4) } }, { { 220, 20, 100, 50 }, { 10, 75, 100, 50 } })
end)

spec.test("a box is centred on the canvas", function()
  spec.equal({ layout.center(280, 120) }, { 500, 300 })
end)

spec.test("a text is cut between letters, at every width", function()
  local words = "Ångström, Ωμέγα и щука"
  for width = 30, 200, 7 do
    local cut = text.fit(words, width)
    assert(utf8.len(cut) and draw.measure(cut) <= width and string.find(cut, "…$"), cut)
  end
  spec.equal(text.fit(words, 1000), words)
end)

spec.test("a key's name reads as it does on the keyboard", function()
  spec.equal({ text.key("escape"), text.key("page_up"), text.key("r"), text.key(nil) }, { "Esc", "Page up", "R" })
end)
