-- What is installed, in the order in which the menu shows it.

local text = require("lib.text")

local catalog = {}

--- More than any page shows. A stranger's manifest may hold more than can be drawn.
local MOST_BYTES = 1000
local TEXTS =
  { "name", "description", "problem", "label", "labels", "author", "homepage", "owner", "beaten_by", "wraps" }

---@type Catalog
local current

--- Games that data/menu.json names come first.
---@param a CatalogPackage
---@param b CatalogPackage
---@return boolean
local function game_order(a, b)
  local first = data.menu.menu.first_games
  local place_a, place_b = table.find(first, a.id) or math.huge, table.find(first, b.id) or math.huge
  if place_a ~= place_b then
    return place_a < place_b
  end
  return a.id < b.id
end

--- Cuts every text that is only shown, and puts it on one line.
---@param fields table
---@param is_list_of_texts? boolean
local function tidy(fields, is_list_of_texts)
  for key, value in pairs(fields) do
    if type(value) == "table" then
      tidy(value, table.find(TEXTS, key) ~= nil)
    elseif is_list_of_texts or table.find(TEXTS, key) then
      fields[key] = string.gsub(string.sub(value, 1, text.step(value, MOST_BYTES, 1)), "%c+", " ")
    end
  end
end

function catalog.refresh()
  current = app.catalog()
  tidy(current)
  table.sort(current.games, game_order)
end

--- Pages write a player's change here as well as asking for it, so that it shows before the next refresh.
---@return Catalog
function catalog.get()
  return current
end

---@param packages CatalogPackage[]
---@param id string?
---@return CatalogPackage?
function catalog.find(packages, id)
  for _, package in ipairs(packages) do
    if package.id == id then
      return package
    end
  end
  return nil
end

--- The names of packages, with commas between them. One that is not installed goes by its id.
---@param packages CatalogPackage[]
---@param ids string[]
---@return string
function catalog.names(packages, ids)
  local names = {}
  for index, id in ipairs(ids) do
    local package = catalog.find(packages, id)
    names[index] = package and package.name or id
  end
  return table.concat(names, ", ")
end

return catalog
