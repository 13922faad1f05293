-- All that is known about one mod: who made it, and what it does to other packages.

local options = require("lib.options")
local page = require("page")

local colors = data.menu.colors

local details = { HEIGHT = 152 }

local PICTURE, LINE = 128, 19
--- More than fit on a line.
local MOST_LISTED = 12

--- What a player should know about a mod that is on beside others, if anything.
---@param mod CatalogPackage
---@return string?
function details.warning(mod)
  for _, action in ipairs(mod.actions) do
    if action.clashes[1] then
      return options.clash(action)
    end
  end
  local winner, count = nil, 0
  for _, override in ipairs(mod.overrides) do
    winner = winner or override.beaten_by
    count = count + (winner and override.beaten_by == winner and 1 or 0)
  end
  return winner and locale.text("beaten", { winner = winner, count = count })
end

---@param mod CatalogPackage
---@return string
local function credits(mod)
  local parts = { mod.id .. " " .. mod.version }
  parts[#parts + 1] = mod.author and locale.text("by-author", { author = mod.author })
  parts[#parts + 1] = mod.moonrail and locale.text("needs-moonrail", { version = mod.moonrail })
  parts[#parts + 1] = mod.homepage
  return table.concat(parts, " · ")
end

--- Those that another mod wins come first.
---@param mod CatalogPackage
---@return string[]
local function overridden(mod)
  local beaten, others = {}, {}
  for _, override in ipairs(mod.overrides) do
    local name = string.gsub(override.asset, "/assets/", ":")
    if not override.beaten_by then
      table.insert(others, name)
    elseif #beaten < MOST_LISTED then
      table.insert(beaten, locale.text("beaten-asset", { asset = name, winner = override.beaten_by }))
    end
  end
  return table.move(others, 1, #others, #beaten + 1, beaten)
end

---@param path string
---@param x number
---@param y number
local function draw_picture(path, x, y)
  local size = vec(draw.image_size(path))
  size = size * PICTURE / math.max(size.x, size.y)
  draw.image(path, x + PICTURE / 2, y + size.y / 2, { size = size })
end

---@param mod CatalogPackage
---@param x number
---@param y number
---@param width number
function details.draw(mod, x, y, width)
  draw.rect(x, y, width, 1, draw.alpha(colors.text, 0.12))
  if mod.thumbnail then
    draw_picture(mod.thumbnail, x, y + 12)
    x, width = x + PICTURE + 16, width - PICTURE - 16
  end
  page.line(credits(mod), x, y + 8, width, { size = 14, color = colors.muted })
  local style = { size = 16, wrap = width, color = mod.problem and colors.bad or colors.text }
  page.paragraph(mod.problem or mod.description, x, y + 28, mod.problem and 5 or 2, style)
  if mod.problem then
    return
  end
  local lists = { patches = mod.patches, overrides = overridden(mod), wraps = mod.wraps, translates = mod.translates }
  local top = y + 74
  for _, verb in ipairs({ "patches", "overrides", "wraps", "translates" }) do
    local items = lists[verb]
    if #items > 0 then
      local list = table.concat(items, ", ", 1, math.min(#items, MOST_LISTED))
      page.excerpt(locale.text(verb, { list = list }), x, top, width, { size = 14, color = colors.soft })
      top = top + LINE
    end
  end
end

return details
