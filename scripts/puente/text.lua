-- Numbers and values, as players read them.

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

--- The same for a button's key cap: nil if the action has no key on the device in use.
---@param action string
---@return string?
function text.hint(action)
  local key = input.keys(action)[1]
  local is_on_pad = key ~= nil and string.find(key, "^pad_") ~= nil
  return is_on_pad == input.uses_pad() and letters.key(key) or nil
end

return text
