-- The level editor's form: name, budget, landscape, train and materials.

local drafts = require("level_editor.drafts")
local layout = require("lib.layout")
local materials = require("materials")
local text = require("text")
local ui = require("lib.ui")

local details = {}

local WIDTH, ROW, GAP, HIGHEST_BUDGET = 600, 44, 8, 9900

---@return string[]
local function optional_materials()
  local ids = {}
  for _, id in ipairs(text.ids(data.puente.materials)) do
    if not materials.get(id).everywhere then
      table.insert(ids, id)
    end
  end
  return ids
end

---@param file string One of the game's collections.
---@return WidgetOptions
local function entries_of(file)
  local ids, names = text.ids(data.puente[file]), {}
  for place, id in ipairs(ids) do
    names[place] = text.name(file, id)
  end
  return { choices = ids, labels = names }
end

---@param draft table
---@return table draft The same one, unless it was changed.
---@return boolean closed
function details.draw(draft)
  local extras = optional_materials()
  local tall = (6 + #extras) * (ROW + GAP) + 40
  local left, top = layout.center(WIDTH, tall)
  local column = layout.column(left + 24, top + 24, WIDTH - 48, GAP)
  ui.panel(left, top, WIDTH, tall)

  local function edit(widget, field, default, options)
    local before, x, y, width, height = draft[field] or default, column(ROW)
    local after = widget(locale.text("field-" .. field), before, x, y, width, height, options)
    draft = after ~= before and drafts.with(draft, field, after) or draft
  end
  edit(ui.text_field, "name", "", { max_length = 40 })
  edit(ui.text_field, "hint", "", { max_length = 120 })
  edit(ui.slider, "budget", 0, { min = 0, max = HIGHEST_BUDGET, step = 100 })
  edit(ui.choice, "theme", "meadow", entries_of("themes"))
  edit(ui.choice, "train", "local", entries_of("trains"))
  for _, id in ipairs(extras) do
    local offered = table.clone(draft.materials or {})
    local place = table.find(offered, id)
    if ui.toggle(text.name("materials", id), place ~= nil, column(ROW)) ~= (place ~= nil) then
      if place then
        table.remove(offered, place)
      else
        table.insert(offered, id)
      end
      draft = drafts.with(draft, "materials", offered)
    end
  end
  local done = ui.button(locale.text("done"), column(ROW))
  return draft, done or ui.back()
end

return details
