-- The level editor's form, for all that is not drawn.

local dialog = require("screens.dialog")
local drafts = require("level_editor.drafts")
local letters = require("lib.text")
local materials = require("materials")
local name_box = require("screens.name_box")
local problems = require("problems.fields")
local text = require("text")
local ui = require("lib.ui")

local details = {}

local style = data.puente.view
local WIDTH, LIST_HEIGHT, ROW = 760, 500, 40
local HIGHEST_BUDGET, LONGEST_HINT, MOST_STOCK = 12000, 160, 60

---@alias FormRow fun(x: number, y: number, width: number, height: number)

---@type table
local draft
--- The keyboard on the screen, and the row to come back to from it.
---@type Dialog?, integer?
local box, focus_row = nil, nil

--- A field with its default value is left out of the level.
---@param field string
---@param value any
---@param default any
local function set(field, value, default)
  if value ~= (draft[field] or default) then
    draft = drafts.with(draft, field, value ~= default and value or nil)
  end
end

---@param id string
---@return FormRow
local function heading(id)
  return function(x, y, width)
    letters.line(locale.text(id), x + 4, y + 12, width, { size = 18, color = style.interface.accent })
  end
end

---@param field string
---@param max_length integer
---@param default string?
---@return FormRow
local function words(field, max_length, default)
  return function(x, y, width, height)
    local label, before = locale.text("field-" .. field), draft[field] or ""
    local function answer(after)
      set(field, after, default)
    end
    if not input.uses_pad() then
      answer((ui.text_field(label, before, x, y, width, height, { id = field, max_length = max_length })))
    elseif ui.button(label .. ": " .. before, x, y, width, height, { id = field, align = "left" }) then
      focus_row = select(3, ui.focused())
      box = name_box.open({ title = label, words = before, max_length = max_length, answer = answer })
    end
  end
end

---@param field string
---@param default number?
---@param options WidgetOptions
---@param scale number? What the slider shows for 1.
---@return FormRow
local function number(field, default, options, scale)
  return function(x, y, width, height)
    local before = (draft[field] or default) * (scale or 1)
    options.max = math.max(options.max, before)
    local after = ui.slider(locale.text("field-" .. field), before, x, y, width, height, options)
    if after ~= before then
      set(field, after / (scale or 1), default)
    end
  end
end

---@param field string
---@param file string One of the game's collections.
---@param default string|false False for a field that may be none.
---@return FormRow
local function entry_of(field, file, default)
  local options = { choices = text.ids(data.puente[file]), labels = {} }
  for place, id in ipairs(options.choices) do
    options.labels[place] = text.name(file, id)
  end
  if not default then
    table.insert(options.choices, 1, false)
    table.insert(options.labels, 1, locale.text("none"))
  end
  return function(x, y, width, height)
    set(
      field,
      ui.choice(locale.text("field-" .. field), draft[field] or default, x, y, width, height, options),
      default
    )
  end
end

---@type FormRow
local function phases(x, y, width, height)
  local options = { choices = {}, labels = {} }
  for place, order in ipairs(drafts.phase_orders(draft)) do
    local names = {}
    for step, phase in ipairs(order) do
      names[step] = locale.text("phase-" .. phase)
    end
    options.choices[place] = table.concat(order, " ")
    options.labels[place] = table.concat(names, " → ")
  end
  options.disabled = #options.choices == 1
  local before = table.concat(draft.phases or { "train" }, " ")
  local after = ui.choice(locale.text("field-phases"), before, x, y, width, height, options)
  if after ~= before then
    draft = drafts.with(draft, "phases", after ~= "train" and string.split(after, " ") or nil)
  end
end

--- One choice says whether a material is on offer, and how much of it.
---@param id string
---@return FormRow
local function material(id)
  local everywhere = materials.get(id).everywhere
  local options = { choices = { "unlimited" }, labels = { locale.text("stock-unlimited") } }
  for count = 1, MOST_STOCK do
    table.insert(options.choices, count)
    table.insert(options.labels, locale.text("stock-count", { count = count }))
  end
  table.insert(options.choices, 0)
  table.insert(options.labels, locale.text("stock-none"))
  return function(x, y, width, height)
    local is_offered = everywhere or table.find(draft.materials or {}, id)
    local before = is_offered and (draft.stock and draft.stock[id] or "unlimited") or 0
    local after = ui.choice(text.name("materials", id), before, x, y, width, height, options)
    if after ~= before then
      local is_limited = after ~= "unlimited" and (after ~= 0 or everywhere)
      draft = drafts.offer(draft, id, after ~= 0 and not everywhere, is_limited and tonumber(after) or nil)
    end
  end
end

---@return FormRow[]
local function form()
  local rows = {
    words("name", drafts.LONGEST_NAME),
    words("hint", LONGEST_HINT, ""),
    number("budget", nil, { max = HIGHEST_BUDGET, step = 100 }),
    entry_of("theme", "themes", "meadow"),
    words("version", 16),
    heading("heading-medals"),
    number("par", 0, { max = draft.budget, step = 100, format = draft.par and "%g" or "–" }),
    number("low_stress", data.puente.rules.low_stress, { min = 1, max = 100, step = 1, format = "%.0f%%" }, 100),
    heading("heading-traffic"),
    entry_of("train", "trains", "local"),
    entry_of("oncoming", "trains", false),
    phases,
    heading("heading-weather"),
    number("wind", 0, { min = -problems.STRONGEST_WIND, max = problems.STRONGEST_WIND, step = 1 }),
    number("earthquake", 0, { max = problems.STRONGEST_EARTHQUAKE, step = 0.05 }),
    heading("heading-materials"),
  }
  for _, id in ipairs(text.ids(data.puente.materials)) do
    table.insert(rows, material(id))
  end
  return rows
end

---@param row FormRow
local function draw_row(row, x, y, width, height)
  row(x, y, width, height)
end

---@param shown table
---@return table draft The same one, unless it was changed.
---@return boolean closed
function details.draw(shown)
  draft = shown
  if box then
    box = dialog.run(box)
    return draft, false
  end
  local x, y = dialog.begin(locale.text("details"), WIDTH, LIST_HEIGHT + 12 + dialog.BUTTON)
  local options = { row_height = ROW, focus_row = focus_row }
  focus_row = nil
  ui.list("details", form(), x, y, WIDTH, LIST_HEIGHT, draw_row, options)
  return draft, dialog.back_button(locale.text("done"), x + WIDTH - 190, y + LIST_HEIGHT + 12, 190)
end

return details
