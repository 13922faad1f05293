local screen = require("tests.helpers.screen")
local ui = require("ui")

--- A thousand rows or `count`, of which six fit, over a button. Rows 5, 15 and so on are headings.
local function show_list(count)
  local state = { drawn = 0 }
  local items = table.create(count or 1000, true)
  local function row(_, x, y, width, height, index)
    state.drawn = state.drawn + 1
    if index % 10 ~= 5 and ui.button("Row " .. index .. ".", x, y, width, height) then
      state.clicked = index
    end
  end
  screen.show(function()
    state.drawn = 0
    ui.list("rows", items, 100, 100, 300, 294, row)
    ui.button("Below", 100, 500, 300, 40)
  end)
  return state
end

local function in_sight(index)
  local at = spec.find_text("Row " .. index .. ".")
  return at ~= nil and at.y > 100 and at.y < 394
end

spec.test("the list follows the keys past headings, and draws few rows", function()
  local state = show_list()
  for _ = 1, 20 do
    screen.press("down")
  end
  screen.press("enter")
  spec.tick(40)
  spec.equal(state.clicked, 23)
  assert(in_sight(23) and state.drawn < 15)
end)

spec.test("End, Page Up and Home jump, and the last row leads out", function()
  show_list()
  screen.press("end", "down")
  spec.equal(ui.focused(), "Below")
  spec.tick(60)
  screen.press("up", "page_up")
  spec.equal(select(3, ui.focused()), 996)
  screen.press("home")
  spec.equal(select(3, ui.focused()), 1)
end)

spec.test("End goes to the last widget of a list that ends in a heading", function()
  show_list(15)
  screen.press("end")
  spec.tick(40)
  spec.equal(select(3, ui.focused()), 14)
  assert(in_sight(14))
end)

spec.test("the wheel scrolls, and a row out of sight takes no click", function()
  local state = show_list()
  spec.input({ pointer = { 200, 120 }, wheel = -1 })
  spec.tick(40)
  assert(in_sight(8) and not in_sight(2))
  spec.click("Row 2.")
  spec.equal(state.clicked, nil)
end)

spec.test("the bar drags to the end", function()
  show_list()
  spec.input({ pointer = { 396, 110 }, down = "mouse_left" })
  spec.input({ pointer = { 396, 700 } })
  spec.tick(60)
  assert(in_sight(1000))
end)
