local layout = require("layout")
local screen = require("tests.helpers.screen")
local strokes = require("widgets.strokes")
local ui = require("ui")

--- A B C over D E F. Returns the list of clicks.
local function show_grid(options)
  local clicks, cell = {}, layout.grid(100, 100, 120, 40, 3, 10)
  screen.show(function()
    for index, label in ipairs({ "A", "B", "C", "D", "E", "F" }) do
      local x, y, width, height = cell(index)
      clicks[#clicks + 1] = ui.button(label, x, y, width, height, options and options[label]) and label or nil
    end
  end)
  return clicks
end

spec.test("a click and Enter each act once, with a sound", function()
  local clicks = show_grid()
  screen.press("enter")
  spec.click("E")
  spec.equal(clicks, { "A", "E" })
  assert(string.find(spec.observe().sounds[1], "ui_click"))
end)

spec.test("the arrows move by place, and a column wraps around", function()
  show_grid()
  local path = {}
  for index, key in ipairs({ "right", "down", "right", "right", "down", "left", "up" }) do
    screen.press(key)
    path[index] = ui.focused()
  end
  spec.equal(path, { "B", "E", "F", "F", "C", "B", "E" })
end)

spec.test("Tab goes by order, past what is disabled or not focusable", function()
  local clicks = show_grid({ B = { disabled = true }, C = { focusable = false } })
  screen.press("tab")
  spec.equal(ui.focused(), "D")
  spec.input({ down = "shift" })
  screen.press("tab", "tab")
  spec.equal(ui.focused(), "F")
  spec.click("B")
  spec.click("C")
  spec.equal(clicks, { "C" })
end)

--- What the next tick draws for a button.
local function painting_of(id)
  local draw_widget, painting = strokes.draw, nil
  strokes.draw = function(widget, ...)
    draw_widget(widget, ...)
    painting = widget.id == id and widget.last_painting or painting
  end
  spec.tick()
  strokes.draw = draw_widget
  return painting
end

--- Whether the next tick fills a button with the accent colour.
local function is_filled(label)
  return painting_of(label).rects[1].color == draw.alpha(data.lib.theme.accent, 0.5)
end

spec.test("a primary button is filled only while Enter would press it", function()
  show_grid({ A = { primary = true }, C = { primary = true, focusable = false } })
  spec.equal({ is_filled("A"), is_filled("C") }, { true, false })
  screen.press("down")
  assert(not is_filled("A"))
  screen.press("up")
  assert(is_filled("A"))
end)

spec.test("a toolbar's primary button is filled while nothing has the focus", function()
  screen.show(function()
    ui.button("Run", 0, 0, 100, 40, { primary = true, focusable = false })
  end)
  assert(is_filled("Run"))
end)

spec.test("the highlight fades in under the pointer", function()
  local glow = 0
  screen.show(function()
    ui.button("First", 0, 0, 100, 40)
    glow = select(2, ui.area("second", 0, 50, 100, 40))
  end)
  spec.equal(glow, 0)
  spec.input({ pointer = { 50, 70 } })
  assert(glow > 0 and glow < 1)
  spec.tick(30)
  spec.equal(glow, 1)
end)

spec.test("a new screen starts at its first widget, and does not take the key that opened it", function()
  local second, quit = false, false
  screen.show(function()
    if not second then
      ui.button("Play", 0, 0, 100, 40)
      second = ui.button("Quit", 0, 50, 100, 40)
    else
      quit = ui.button("Stay", 0, 0, 100, 40) or quit
      quit = ui.button("Quit", 0, 50, 100, 40) or quit
    end
  end)
  screen.press("down", "enter")
  spec.tick()
  spec.equal({ second, quit, (ui.focused()) }, { true, false, "Stay" })
end)

spec.test("a panel hides what is under it from the pointer, until it goes", function()
  local covered, clicked = true, false
  screen.show(function()
    clicked = ui.button("Under", 100, 100, 100, 40) or clicked
    if covered then
      ui.panel(50, 50, 300, 300)
    end
  end)
  spec.click("Under")
  spec.input({ pointer = { 300, 300 } })
  spec.equal({ clicked, ui.pointer_is_over() }, { false, true })
  covered = false
  spec.tick(2)
  assert(not ui.pointer_is_over())
end)

spec.test("buttons with one label are told apart", function()
  local clicked = nil
  screen.show(function()
    for index = 1, 3 do
      clicked = ui.button("Buy", 0, index * 50, 100, 40) and index or clicked
    end
  end)
  screen.press("down", "down", "enter")
  spec.equal(clicked, 3)
end)

spec.test("a wrong option or theme field is named", function()
  spec.fails(function()
    ui.button("Play", 0, 0, 100, 40, { primery = true })
  end, 'unknown option "primery"')
  spec.fails(function()
    ui.set_theme({ acent = "#fff" })
  end, 'unknown field "acent"')
end)

spec.test("a button at rest is not painted again, and follows its label, its place and the theme", function()
  local label, x = "One", 0
  screen.show(function()
    ui.button(label, x, 0, 200, 40, { id = "it", focusable = false })
  end)
  assert(painting_of("it") == painting_of("it"))
  label = "Two"
  spec.equal(painting_of("it").texts[1].words, "Two")
  x = 30
  spec.equal(painting_of("it").rects[1].x, 30)
  data.lib.theme.radius = 3
  spec.equal(painting_of("it").rects[1].style.radius, 3)
  ui.set_theme({ radius = 5 })
  spec.equal(painting_of("it").rects[1].style.radius, 5)
end)
