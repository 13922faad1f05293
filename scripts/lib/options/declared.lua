-- The rows for a package's declared settings and of its actions' keys.

local bindings = require("options.bindings")
local paint = require("widgets.paint")
local text = require("text")
local theme = require("widgets.theme")
local ui = require("ui")

local declared = {}

local SMALLEST_WHOLE_RANGE = 4

--- A row with only a package is the button that resets it.
---@class OptionRow
---@field package CatalogPackage
---@field heading? string
---@field setting? CatalogSetting
---@field action? CatalogAction

--- What is typed for a number may not be one yet, such as "-".
---@type {id: string, words: string}?
local draft = nil

---@param id string
---@param setting CatalogSetting
---@param x number
---@param y number
---@param width number
---@param height number
---@return number
local function number_field(id, setting, x, y, width, height)
  local before = draft and draft.id == id and ui.is_typing() and draft.words or tostring(setting.value)
  local words = ui.text_field(setting.label, before, x, y, width, height, { id = id })
  if words ~= before then
    draft = { id = id, words = words }
  elseif not ui.is_typing() then
    draft = nil
  end
  local number = words ~= before and tonumber(words)
  if
    number
    and math.abs(number) < math.huge
    and number >= (setting.min or number)
    and number <= (setting.max or number)
  then
    return number
  end
  return setting.value --[[@as number]]
end

--- A setting that gives no step, and whose numbers are all whole, stays whole unless its range is tiny.
---@param setting CatalogSetting
---@return number?
local function step_of(setting)
  local whole = setting.min % 1 == 0 and setting.max % 1 == 0 and setting.default % 1 == 0
  return setting.step or whole and setting.max - setting.min >= SMALLEST_WHOLE_RANGE and 1 or nil
end

--- The widget that suits a setting.
---@param id string
---@param setting CatalogSetting
---@param x number
---@param y number
---@param width number
---@param height number
---@return any value
local function edit(id, setting, x, y, width, height)
  local label, value = setting.label, setting.value
  if setting.choices and #setting.choices > 0 then
    return ui.choice(label, value, x, y, width, height, { id = id, choices = setting.choices, labels = setting.labels })
  elseif type(value) == "boolean" then
    return ui.toggle(label, value, x, y, width, height, { id = id })
  elseif type(value) == "string" then
    return (ui.text_field(label, value, x, y, width, height, { id = id }))
  elseif setting.min and setting.max then
    local range = { id = id, min = setting.min, max = setting.max, step = step_of(setting) }
    return ui.slider(label, value, x, y, width, height, range)
  end
  return number_field(id, setting, x, y, width, height)
end

---@param package CatalogPackage
---@return boolean
local function is_changed(package)
  for _, setting in ipairs(package.settings) do
    if setting.value ~= setting.default then
      return true
    end
  end
  return bindings.are_changed(package)
end

---@param package CatalogPackage
local function reset(package)
  for _, setting in ipairs(package.settings) do
    if setting.value ~= setting.default then
      setting.value = setting.default
      app.set_setting(package.id, setting.name, nil)
    end
  end
  bindings.reset(package)
end

---@param row OptionRow
---@param x number
---@param y number
---@param width number
---@param height number
function declared.draw_row(row, x, y, width, height)
  local package, setting = row.package, row.setting
  if setting then
    local value = edit("setting " .. package.id .. "." .. setting.name, setting, x, y, width, height)
    if value ~= setting.value then
      setting.value = value
      app.set_setting(package.id, setting.name, value)
    end
  elseif row.action then
    bindings.draw(package, row.action, x, y, width, height)
  elseif row.heading then
    local style = { size = 14, color = paint.shade(0.65), font = theme.font }
    draw.text(row.heading, x, y + height - 22, style)
    style.align = "right"
    local key = text.key(input.keys("ui_clear")[1]) or ""
    draw.text(locale.text("clear-key-hint", { key = key }), x + width, y + height - 22, style)
  elseif ui.button(locale.text("reset"), x, y, width, height, { size = 18, disabled = not is_changed(package) }) then
    reset(package)
  end
end

---@param package CatalogPackage
---@return OptionRow[]
function declared.rows(package)
  local rows = {}
  for _, setting in ipairs(package.settings) do
    rows[#rows + 1] = { package = package, setting = setting }
  end
  if #package.actions > 0 then
    rows[#rows + 1] = { package = package, heading = locale.text("keys") }
  end
  for _, action in ipairs(package.actions) do
    rows[#rows + 1] = { package = package, action = action }
  end
  rows[#rows + 1] = { package = package }
  return rows
end

return declared
