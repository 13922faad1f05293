-- The pod's parts, with the hull, the paint and the attachment that the player has chosen.

local career = require("frontier.career")

local garage = data.space_cowboy.garage

local outfit = {}

---@param models {trim: string, coat: string}
---@param color string
---@return table look
local function painted(models, color)
  return { { model = models.trim, shadow = false }, { model = models.coat, color = color, shadow = false } }
end

---@param stock table<string, table> As in data/parts.json.
---@param choices? table<string, table> The pod, attachment and paint, by shelf; the chosen ones by default.
---@return table<string, table>
function outfit.parts(stock, choices)
  choices = choices or {}
  local hull = (choices.pods or career.chosen("pods")).hull
  local paint = choices.paints or career.chosen("paints")
  local parts = table.clone(stock)
  -- The stock pod in its stock paint keeps its own models, which a mod may have replaced.
  if hull or not paint.is_stock then
    for id, models in pairs(garage.coats) do
      if parts[id] then
        parts[id] = table.clone(parts[id])
        parts[id].look = painted(id == "hull" and hull or models, paint.color)
      end
    end
  end
  parts.attachment = (choices.attachments or career.chosen("attachments")).part
  return parts
end

return outfit
