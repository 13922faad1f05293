-- Levels as the menus list them, each with what the player has done there.

local chapters = require("chapters")
local level_file = require("level_file")
local medals = require("medals")
local progress = require("progress")

local entries = { PER_PAGE = 6 }

---@class MenuEntry
---@field id string
---@field level PuenteLevel?
---@field problem string? Why it cannot be played.
---@field medals table<Medal, true?>
---@field best Trophy?
---@field role ("lesson"|"puzzle"|"exam")?

---@class MenuPage
---@field title string
---@field theme string
---@field entries MenuEntry[]
---@field in_campaign boolean

---@param id string
---@return MenuEntry
function entries.read(id)
  local level, problem = level_file.load(id)
  if not level then
    -- A file's name is enough to find it by.
    return { id = id, medals = {}, problem = (string.gsub(problem or "", "^.-([^/\\]+%.%a+:)", "%1")) }
  end
  return { id = id, level = level, medals = progress.medals(id, level), best = progress.best(id, level) }
end

---@param pages MenuPage[]
---@param title string
---@param theme string
---@param listed MenuEntry[]
---@param in_campaign boolean
local function add_pages(pages, title, theme, listed, in_campaign)
  for first = 1, #listed, entries.PER_PAGE do
    local part = table.move(listed, first, first + entries.PER_PAGE - 1, 1, {})
    table.insert(pages, { title = title, theme = theme, entries = part, in_campaign = in_campaign })
  end
end

--- The chapters, and then the levels that are in none and are not the player's own.
---@return MenuPage[]
function entries.pages()
  local pages, campaign, others = {}, chapters.levels(), {}
  for _, chapter in ipairs(chapters.list()) do
    local listed = {}
    for place, id in ipairs(chapter.levels) do
      if levels.get(id) then
        table.insert(listed, entries.read(id))
        listed[#listed].role = chapters.role(chapter, place)
      end
    end
    add_pages(pages, chapter.title, chapter.theme, listed, true)
  end
  for _, id in ipairs(levels.list()) do
    if not table.find(campaign, id) and not assert(levels.get(id)).own then
      table.insert(others, entries.read(id))
    end
  end
  add_pages(pages, locale.text("more-levels"), "meadow", others, false)
  return pages
end

--- The levels of the campaign, in order.
---@param pages MenuPage[]
---@return MenuEntry[]
function entries.campaign(pages)
  local listed = {}
  for _, page in ipairs(pages) do
    if page.in_campaign then
      table.move(page.entries, 1, #page.entries, #listed + 1, listed)
    end
  end
  return listed
end

---@class Tally
---@field levels integer
---@field won integer
---@field medals integer
---@field held integer

---@param listed MenuEntry[]
---@return Tally
function entries.tally(listed)
  local tally = { levels = #listed, won = 0, medals = 0, held = 0 }
  for _, entry in ipairs(listed) do
    tally.won = tally.won + (entry.medals.won and 1 or 0)
    for _, medal in ipairs(entry.level and medals.offered(entry.level) or {}) do
      tally.medals = tally.medals + 1
      tally.held = tally.held + (entry.medals[medal] and 1 or 0)
    end
  end
  return tally
end

--- How many of them have been won with another set of mods than is on now.
---@param listed MenuEntry[]
---@return integer
function entries.won_with_other_mods(listed)
  local count = 0
  for _, entry in ipairs(listed) do
    count = count + (progress.other_wins(entry.id)[1] and 1 or 0)
  end
  return count
end

return entries
