-- The keys of a package's actions.

local layout = require("layout")
local text = require("text")
local theme = require("widgets.theme")
local ui = require("ui")

local bindings = {}

local KEYS_SHARE, GAP, FEWEST_SLOTS = 0.6, 6, 3

---@param action CatalogAction|CatalogClash
---@return string
local function title(action)
  return action.label or text.title(action.name)
end

--- Says which action of another package is on one of this action's keys, if any is.
---@param action CatalogAction
---@return string?
function bindings.clash(action)
  local clash = action.clashes[1]
  return clash
    and locale.text("key-clash", { key = text.key_name(clash.key), action = title(clash), owner = clash.owner })
end

--- Another action that is on a key which the player gave this one. Defaults may share a key on purpose.
---@param package CatalogPackage
---@param action CatalogAction
---@return CatalogAction?
local function rival(package, action)
  for _, key in ipairs(action.keys) do
    for _, other in ipairs(table.find(action.default, key) and {} or package.actions) do
      if other ~= action and table.find(other.keys, key) then
        return other
      end
    end
  end
  return nil
end

---@param action CatalogAction
---@return boolean
local function is_changed(action)
  return table.concat(action.keys, " ") ~= table.concat(action.default, " ")
end

---@param package CatalogPackage
---@return boolean
function bindings.are_changed(package)
  for _, action in ipairs(package.actions) do
    if is_changed(action) then
      return true
    end
  end
  return false
end

---@param package CatalogPackage
function bindings.reset(package)
  for _, action in ipairs(package.actions) do
    if is_changed(action) then
      action.keys = table.clone(action.default)
      app.set_keys(package.id, action.name, nil)
    end
  end
end

--- The keys with one of them replaced or removed, and none twice.
---@param keys string[]
---@param slot integer
---@param key string?
---@return string[]
local function replaced(keys, slot, key)
  local result = {}
  for index = 1, math.max(#keys, slot) do
    if index == slot then
      result[#result + 1] = key
    elseif keys[index] ~= key then
      result[#result + 1] = keys[index]
    end
  end
  return result
end

---@param keys string[]
---@return boolean
local function works_without_a_pad(keys)
  for _, key in ipairs(keys) do
    if not string.find(key, "^pad_") then
      return true
    end
  end
  return false
end

--- One action's row.
---@param package CatalogPackage
---@param action CatalogAction
---@param x number
---@param y number
---@param width number
---@param height number
function bindings.draw(package, action, x, y, width, height)
  local name_width = width * (1 - KEYS_SHARE)
  local slots = math.max(FEWEST_SLOTS, #action.default, #action.keys)
  -- The menu itself runs on lib's actions: with no key to accept or to click, nobody could bind one again.
  local must_keep_a_key = package.id == "lib"
  local other = rival(package, action)
  local warning = other and locale.text("shares-key", { action = title(other) }) or bindings.clash(action)
  local name_style = { size = 20, color = theme.text, font = theme.font }
  text.line(title(action), x + 16, y + (height - (warning and 42 or 25)) / 2, name_width - 24, name_style)
  if warning then
    local warning_style = { size = 14, color = theme.warning, font = theme.font }
    text.line(warning, x + 16, y + height / 2 + 3, name_width - 24, warning_style)
  end
  local row = layout.row(x + name_width, y, height, GAP)
  local slot_width = (width - name_width + GAP) / slots - GAP
  for slot = 1, slots do
    local id = string.format("key %s.%s %d", package.id, action.name, slot)
    local key = ui.key_field("+", action.keys[slot], (row(slot_width)), y, slot_width, height, { id = id, size = 17 })
    local keys = key ~= action.keys[slot] and replaced(action.keys, slot, key)
    if keys and (not must_keep_a_key or works_without_a_pad(keys)) then
      action.keys = keys
      app.set_keys(package.id, action.name, action.keys)
    end
  end
end

return bindings
