-- The rows for the player's choices that hold in every game.

local ui = require("ui")

local preferences = {
  NAMES = { "volume", "music_volume", "effects_volume", "fullscreen", "quality", "reduced_motion", "language" },
}

local QUALITIES = { "auto", "low", "medium", "high" }

---@return WidgetOptions
local function quality_choices()
  local labels = {}
  for place, quality in ipairs(QUALITIES) do
    labels[place] = locale.text("quality-" .. quality)
  end
  return { choices = QUALITIES, labels = labels }
end

--- It has an id, since its label changes with the choice.
---@param catalog Catalog
---@return WidgetOptions
local function language_choices(catalog)
  local codes, labels = { "auto" }, { locale.text("system-language") }
  for _, language in ipairs(catalog.languages) do
    table.insert(codes, language.code)
    table.insert(labels, language.name)
  end
  return { id = "language", choices = codes, labels = labels }
end

---@param catalog Catalog
---@param name string
---@param x number
---@param y number
---@param width number
---@param height number
function preferences.draw_row(catalog, name, x, y, width, height)
  local chosen = catalog.preferences
  local label, value = locale.text("preference-" .. name), chosen[name]
  if string.find(name, "volume$") then
    local shown = math.round(value * 100)
    local percent = ui.slider(label, shown, x, y, width, height, { max = 100, step = 5, format = "%d%%" })
    value = percent ~= shown and percent / 100 or value
  elseif name == "quality" then
    value = ui.choice(label, value, x, y, width, height, quality_choices())
  elseif name == "language" then
    value = ui.choice(label, value, x, y, width, height, language_choices(catalog))
  else
    value = ui.toggle(label, value, x, y, width, height)
  end
  if value ~= chosen[name] then
    chosen[name] = value
    app.set_preference(name, value)
  end
end

return preferences
