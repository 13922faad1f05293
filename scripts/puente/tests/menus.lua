local chapters = require("chapters")
local help = require("tests.support.help")
local menu = require("menu")
local ui = require("lib.ui")

local FIRST_WON = {
  ["cheapest/01-first-triangle"] = 300,
  ["medals/01-first-triangle"] = { won = true, par = true, sound = true },
}

spec.test("the menu lists a chapter's levels with their cheapest wins, and a click plays one", function()
  spec.tick()
  help.shows("Lesson")
  help.shows("Best £1,100")
  spec.click(levels.get("03-zigzag").data.name)
  spec.equal(help.asked("restart").level, "03-zigzag")
end, { saved = { ["cheapest/03-zigzag"] = 1100 } })

spec.test("the map counts levels and medals, and the focus is on the first level that is not won", function()
  spec.tick(2)
  help.shows("1 of ")
  help.shows((require("level_file").load("01-first-triangle").par and 3 or 2) .. " / ")
  help.press("enter")
  spec.equal(help.asked("restart").level, "02-king-post")
end, { saved = FIRST_WON })

spec.test("the map leads to every level of the campaign, by keyboard", function()
  spec.tick()
  for _, chapter in ipairs(chapters.list()) do
    local shown = false
    for _, id in ipairs(chapter.levels) do
      if levels.get(id) then
        help.shows(levels.get(id).data.name)
        shown = true
      end
    end
    if shown then
      help.press("page_down")
    end
  end
end)

spec.test("a click on a region opens it, and that is remembered", function()
  spec.tick()
  spec.click("Red Canyon")
  help.shows("Deep Truss")
  spec.equal(store.get("bookmark"), "04-stepping-stone")
end)

spec.test("a level that is played is remembered", function()
  spec.equal(store.get("bookmark"), "08-trestle")
end, { level = "08-trestle" })

spec.test("the menu opens at the level that is remembered", function()
  spec.tick(3)
  help.shows(levels.get("08-trestle").data.name)
  spec.equal(ui.focused(), "level 08-trestle")
end, { saved = { bookmark = "08-trestle" } })

spec.test("levels that are in no chapter have a region of their own", function()
  table.remove(data.puente.chapters.valley.levels, 3)
  menu.reload()
  spec.tick()
  spec.equal(spec.find_text(levels.get("03-zigzag").data.name), nil)
  spec.click("More levels")
  help.shows(levels.get("03-zigzag").data.name)
end)

spec.test("a bad level shows its reason, cannot be chosen, and hides no other", function()
  levels.get("02-king-post").data.budget = nil
  levels.get("03-zigzag").data.name = "Γέφυρα Мост Ñandú"
  menu.reload()
  spec.tick()
  help.shows("02-king-post.json: budget: is missing")
  help.shows("First Triangle")
  help.shows("Γέφυρα Мост Ñandú")
  spec.click("Cannot be played")
  help.shows("Cannot play")
  spec.equal(help.last_request(), nil)
end)
