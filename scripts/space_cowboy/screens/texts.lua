-- Texts that the screens share, or draw in every tick.

local texts = {}

---@type table<string, {value: any, text: string}>
local last = {}

--- A message with at most one variable. It is made again only when the value changes.
---@param id string
---@param name? string The variable's.
---@param value? any
---@return string
function texts.steady(id, name, value)
  local known = last[id]
  if not known or known.value ~= value then
    known = { value = value, text = locale.text(id, name and { [name] = value }) }
    last[id] = known
  end
  return known.text
end

--- A text of an entry in a data file, in the player's language.
---@param path string The file's name and the keys down to the entry, with `-` between them.
---@param entry table
---@param field? string `name` by default.
---@return string
function texts.of_data(path, entry, field)
  field = field or "name"
  return locale.find("data-" .. path .. "-" .. field) or entry[field] or ""
end

events.on("reload", function()
  last = {}
end)

return texts
