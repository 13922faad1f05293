-- The map of the player's progress: a railway through one region for each page, with a halt for each level. The line
-- is laid as far as levels are won, and the gorge after a region gets its bridge when the exam is passed.

local entries = require("menu.entries")
local letters = require("lib.text")
local medal = require("screens.medal")
local ui = require("lib.ui")

local map = { HEIGHT = 184 }

local style = data.puente.view
local MOST_REGIONS, STRIPS = 7, 16
--- From the top of the map.
local PEAK, HORIZON, RAIL, CAPTION = 12, 104, 116, 146
--- Half the width of the gorge between two regions.
local GORGE = 11

---@class Region
---@field page MenuPage
---@field theme table
---@field x number
---@field y number
---@field width number

---@param page MenuPage
---@return table
local function theme_of(page)
  return data.puente.themes[page.theme] or data.puente.themes.meadow
end

--- The sky blends into those of the regions on either side.
---@param region Region
---@param before table A theme.
---@param after table
local function draw_sky(region, before, after)
  local theme, strip = region.theme, region.width / STRIPS
  for place = 0, STRIPS - 1 do
    local offset = (place + 0.5) / STRIPS - 0.5
    local other, share = offset < 0 and before or after, 2 * offset * offset
    local top, bottom = draw.mix(theme.sky, other.sky, share), draw.mix(theme.horizon, other.horizon, share)
    draw.rect(region.x + place * strip, region.y, strip + 0.5, CAPTION, top, { fade = bottom })
  end
end

---@param region Region
local function draw_land(region)
  local theme, x, y, width = region.theme, region.x, region.y, region.width
  local outline = { vec(x + width, y + RAIL), vec(x, y + RAIL) }
  for _, point in ipairs(data.puente.map.skylines[region.page.theme] or data.puente.map.skylines.meadow) do
    table.insert(outline, vec(x + point[1] * width, y + math.lerp(HORIZON, PEAK, point[2])))
  end
  draw.polygon(outline, draw.mix(theme.peaks, theme.hills, 0.35), { fade = theme.hills })
  draw.rect(x, y + RAIL, width, CAPTION - RAIL, draw.mix(theme.water, theme.horizon, 0.5), { fade = theme.water })
  local west, east = x + GORGE, x + width - GORGE
  local bank = { vec(west, y + RAIL), vec(east, y + RAIL), vec(east + 6, y + CAPTION), vec(west - 6, y + CAPTION) }
  draw.polygon(bank, theme.rock, { fade = theme.deep_rock })
  draw.rect(west, y + RAIL, east - west, 6, theme.grass)
end

---@param from number
---@param to number
---@param y number
---@param is_laid boolean?
local function draw_track(from, to, y, is_laid)
  if is_laid then
    draw.line(from, y, to, y, style.outline_color, 5)
    draw.line(from, y, to, y, style.interface.accent, 2.5)
    return
  end
  for x = from, to - 3, 6 do
    draw.line(x, y, x + 3, y, draw.alpha(style.outline_color, 0.7), 2)
  end
end

---@param x number Its middle.
---@param y number
local function draw_bridge(x, y)
  local half = GORGE + 3
  local corners = { vec(-half, 0), vec(-half / 2, -12), vec(0, 0), vec(half / 2, -12), vec(-half / 2, -12) }
  for place = 2, #corners do
    local from, to = corners[place - 1], corners[place]
    draw.line(x + from.x, y + from.y, x + to.x, y + to.y, style.outline_color, 2)
  end
  draw.line(x + half / 2, y - 12, x + half, y, style.outline_color, 2)
end

---@param x number
---@param y number The rails.
local function draw_locomotive(x, y)
  local top = y - 10 - (game.reduced_motion() and 0 or 1.5 + 1.5 * math.sin(game.time() * 4))
  draw.rect(x + 6, top - 20, 4, 8, style.outline_color)
  draw.rect(x - 13, top - 13, 26, 10, "#1f9a6c", { radius = 3 })
  draw.rect(x - 13, top - 20, 11, 12, "#1f7a5c")
  draw.rect(x - 10.5, top - 17.5, 6, 5, "#ffe9a8")
  draw.rect(x - 15, top - 22, 15, 2.5, style.outline_color)
  for wheel = -8, 8, 8 do
    draw.circle(x + wheel, top - 3, 3.8, style.outline_color)
    draw.circle(x + wheel, top - 3, 2.4, "#d8392f")
  end
end

--- A halt has the colour of the bronze, silver or gold medal for one, two or all of its level's medals.
---@param entry MenuEntry
---@return Color
local function halt_color(entry)
  local tally, colors = entries.tally({ entry }), style.medal_colors
  if tally.held == 0 then
    return style.card_color
  end
  return tally.held == tally.medals and colors.sound or tally.held > 1 and colors.par or colors.won
end

---@param region Region
---@param frontier MenuEntry? The first level that is not won.
local function draw_line(region, frontier)
  local listed, y = region.page.entries, region.y + RAIL - 1
  local first, pitch = region.x + GORGE + 14, (region.width - 2 * GORGE - 28) / (entries.PER_PAGE - 1)
  for place, entry in ipairs(listed) do
    local x, is_last = first + (place - 1) * pitch, place == #listed
    draw_track(x, is_last and first + region.width - 7 or x + pitch, y, entry.medals.won)
    if is_last and entry.medals.won then
      draw_bridge(region.x + region.width, y - 2)
    end
    local radius = entry.role == "exam" and 8.5 or 6.5
    draw.circle(x, y, radius + 1.5, entry.medals.won and style.outline_color or style.interface.text)
    draw.circle(x, y, radius, halt_color(entry))
    if entry == frontier then
      draw_locomotive(x, y)
    end
  end
end

---@param region Region
---@param number integer
---@param is_open boolean
---@return boolean chosen
local function draw_caption(region, number, is_open)
  local x, y, width, tally = region.x, region.y, region.width, entries.tally(region.page.entries)
  local chosen, glow = ui.area("region " .. number, x, y, width, map.HEIGHT)
  local accent = style.interface.accent
  draw.rect(x, y, width, CAPTION, draw.alpha("#101420", is_open and 0 or 0.3 * (1 - glow)))
  draw.rect(x, y + CAPTION, width, map.HEIGHT - CAPTION, is_open and accent or style.card_color)
  draw.rect(x, y, width, map.HEIGHT, draw.alpha(style.interface.text, glow), { outline = 3 })
  local ink = is_open and style.outline_color or style.interface.text
  letters.line(
    region.page.title,
    x + width / 2,
    y + CAPTION + 8,
    width - 12,
    { size = 17, color = ink, align = "center" }
  )
  local count, font = tally.held .. " / " .. tally.medals, { size = 13, color = style.interface.text }
  draw.rect(x + 6, y + 6, draw.measure(count, font) + 28, 20, style.interface.panel, { radius = 10 })
  medal.draw("sound", tally.held > 0, x + 16, y + 16, 7)
  draw.text(count, x + 27, y + 8, font)
  return chosen
end

---@param pages MenuPage[]
---@param open integer
---@param frontier MenuEntry?
---@param x number
---@param y number
---@param width number
---@return integer? chosen
function map.draw(pages, open, frontier, x, y, width)
  local count, regions, chosen = math.min(#pages, MOST_REGIONS), {}, nil
  local skipped = math.clamp(open - math.ceil(count / 2), 0, #pages - count)
  draw.rect(x - 3, y - 3, width + 6, map.HEIGHT + 6, style.card_color, { radius = 5 })
  draw.clip(x, y, width, map.HEIGHT)
  for place = 1, count do
    local number = skipped + place
    local page = pages[number]
    local left = x + (place - 1) * width / count
    regions[place] = { page = page, theme = theme_of(page), x = left, y = y, width = width / count }
    draw_sky(regions[place], theme_of(pages[number - 1] or page), theme_of(pages[number + 1] or page))
    draw_land(regions[place])
  end
  for _, region in ipairs(regions) do
    draw_line(region, frontier)
  end
  for place, region in ipairs(regions) do
    chosen = draw_caption(region, skipped + place, skipped + place == open) and skipped + place or chosen
  end
  draw.unclip()
  return chosen
end

return map
