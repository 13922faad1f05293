-- A list that scrolls. It draws only the rows in sight and those around the focus, so its length costs nothing.

local base = require("widgets.base")
local feel = require("widgets.feel")
local focus = require("widgets.focus")
local navigate = require("widgets.navigate")
local paint = require("widgets.paint")
local theme = require("widgets.theme")

---@class ListOptions
---@field row_height? number 44 by default.
---@field gap? number 6 by default.
---@field focus_row? integer Moves the focus to this row.

local ROW_HEIGHT, GAP, ROWS_PER_NOTCH = 44, 6, 2
local BAR_WIDTH, SHORTEST_THUMB = 14, 32
--- The arrows can step over this many rows that hold no widget, less one.
local REACH = 4

--- The row that Page Up, Page Down, Home or End asks for.
---@param row integer
---@param count integer
---@param page integer
---@return integer?
local function jump(row, count, page)
  local target = input.repeated("ui_page_down") and row + page
    or input.repeated("ui_page_up") and row - page
    or input.pressed("ui_first") and 1
    or input.pressed("ui_last") and count
  return target and math.clamp(target, 1, count) or nil
end

---@param view Widget
---@param overflow number
local function scroll_bar(view, overflow)
  local x, y, height = view.x + view.width - BAR_WIDTH, view.y, view.height
  local bar = base.place(view.id .. "/bar", x, y, BAR_WIDTH, height, { focusable = false })
  local thumb = math.max(SHORTEST_THUMB, height * height / (height + overflow))
  if base.drag(bar, bar.clicked) and height > thumb then
    view.target = math.clamp((input.pointer().y - y - thumb / 2) / (height - thumb), 0, 1) * overflow
  end
  local color = draw.mix(paint.shade(0.45), theme.accent, focus.held == bar and 1 or bar.glow)
  draw.rect(x + BAR_WIDTH - 5, y, 5, height, draw.alpha(theme.text, 0.07), { radius = 2.5 })
  draw.rect(x + BAR_WIDTH - 5, y + (height - thumb) * view.scroll / overflow, 5, thumb, color, { radius = 2.5 })
end

--- Follows the wheel, or else the row with the focus.
---@param view Widget
---@param row integer?
---@param pitch number
---@param overflow number
local function scroll(view, row, pitch, overflow)
  local target = view.target or 0
  if focus.hovered and input.wheel() ~= 0 and navigate.contains(view, input.pointer()) then
    target = target - input.wheel() * ROWS_PER_NOTCH * pitch
  elseif row and not focus.by_pointer then
    -- A row's room on either side shows what comes next, and the heading above a first row.
    local margin = math.clamp((view.height - pitch) / 2, 0, pitch)
    target = math.min(math.max(target, row * pitch + margin - view.height), (row - 1) * pitch - margin)
  end
  view.target = math.clamp(target, 0, overflow)
  view.scroll = math.min(feel.ease(view.scroll or view.target, view.target), overflow)
end

--- Calls `draw_row` for the items in sight. A row may hold any widgets but another list.
---@generic T
---@param id string
---@param items T[]
---@param x number
---@param y number
---@param width number
---@param height number
---@param draw_row fun(item: T, x: number, y: number, width: number, height: number, index: integer)
---@param options? ListOptions
local function list(id, items, x, y, width, height, draw_row, options)
  options = options or {}
  local view, count = focus.add(id, x, y, width, height, false), #items
  local row_height, gap = options.row_height or ROW_HEIGHT, options.gap or GAP
  local pitch = row_height + gap
  local overflow = math.max(0, count * pitch - gap - height)
  local row = count > 0 and focus.widget and focus.widget.list == view and math.min(focus.widget.row, count) or nil
  local wanted = options.focus_row or row and not focus.typing and jump(row, count, math.floor(height / pitch))
  if wanted then
    -- A jump does not glide, so that the next key starts from where the row ends up.
    row, focus.by_pointer, view.scroll = wanted, false, nil
  end
  scroll(view, row, pitch, overflow)

  local first, last = math.floor(view.scroll / pitch) + 1, math.ceil((view.scroll + height) / pitch)
  local near = row or first
  focus.list = view
  draw.clip(x, y, width, height)
  for index = math.max(1, math.min(first, near - REACH)), math.min(count, math.max(last, near + REACH)) do
    if index >= first and index <= last or row and math.abs(index - row) <= REACH then
      focus.wanted = index == wanted or focus.wanted
      focus.scope, focus.row = id .. "/" .. index .. "/", index
      local top = y + (index - 1) * pitch - view.scroll
      draw_row(items[index], x, top, overflow > 0 and width - BAR_WIDTH or width, row_height, index)
    end
  end
  draw.unclip()
  focus.end_list()
  if overflow > 0 then
    scroll_bar(view, overflow)
  end
end

return list
