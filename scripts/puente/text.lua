-- Numbers and values, as players read them.

local changes = require("lib.changes")
local letters = require("lib.text")

local text = {}

---@param pounds number
---@return string
function text.money(pounds)
  return locale.text("money", { amount = letters.number(pounds, pounds % 1 == 0 and 0 or 2) })
end

---@param share number
---@return string
function text.percent(share)
  return locale.text("percent", { amount = letters.number(share * 100) })
end

--- The name of an entry in one of the game's collections, such as a material.
---@param file string
---@param id string
---@return string
function text.name(file, id)
  local entry = data.puente[file][id]
  return locale.find("data-" .. file .. "-" .. id .. "-name") or entry and entry.name or id
end

--- What a JSON value is, for a message.
---@param value any
---@return string
function text.describe(value)
  if type(value) == "string" then
    return '"' .. value .. '"'
  elseif type(value) == "table" then
    return (#value > 0 or next(value) == nil) and "a list of " .. #value or "an object"
  end
  return value == nil and "nothing" or tostring(value)
end

--- The keys of a collection, in order.
---@param collection table<string, any>
---@return string[]
function text.ids(collection)
  local ids = {}
  for id in pairs(collection) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  return ids
end

---@param words string
---@return string
function text.sentence(words)
  return (string.gsub(words, "^%l", string.upper))
end

--- The first key that an action is bound to.
---@param action string
---@return string
function text.key(action)
  return letters.key(input.keys(action)[1]) or locale.text("no-key")
end

--- An action's first key on each kind of device. New bindings come with a reload or a `catalog` event.
local first_keys = changes.remember(function(action)
  local first = {}
  for _, key in ipairs(input.keys(action)) do
    local device = string.find(key, "^pad_") and "pad" or "keyboard"
    first[device] = first[device] or key
  end
  return first
end)

--- The key for a button's key cap: nil if the action has no key on the device in use.
---@param action string
---@return string?
function text.hint(action)
  return letters.key(first_keys(action)[input.uses_pad() and "pad" or "keyboard"])
end

return text
