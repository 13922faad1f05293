-- The campaign: the chapters of data/chapters.json, and the order of their levels.

local text = require("text")

local chapters = {}

---@class Chapter
---@field id string
---@field title string Its name in the player's language.
---@field order number
---@field theme string
---@field levels string[] Ids. The last is the exam.
---@field lessons integer How many of the first levels are lessons.

---@return Chapter[]
function chapters.list()
  local list = {}
  for place, id in ipairs(text.ids(data.puente.chapters)) do
    list[place] = table.clone(data.puente.chapters[id])
    list[place].id = id
    list[place].title = text.name("chapters", id)
  end
  table.sort(list, function(a, b)
    return a.order < b.order or a.order == b.order and a.id < b.id
  end)
  return list
end

--- The ids of the campaign's levels, in the order of play.
---@return string[]
function chapters.levels()
  local ids = {}
  for _, chapter in ipairs(chapters.list()) do
    table.move(chapter.levels, 1, #chapter.levels, #ids + 1, ids)
  end
  return ids
end

--- What a level is in its chapter.
---@param chapter Chapter
---@param place integer
---@return "lesson"|"puzzle"|"exam"
function chapters.role(chapter, place)
  if place == #chapter.levels then
    return "exam"
  end
  return place <= chapter.lessons and "lesson" or "puzzle"
end

return chapters
