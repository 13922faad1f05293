local codes = require("codes")
local help = require("tests.support.help")
local my_levels = require("menu.my_levels")

local ID = "07-arch"
local OPEN = { saved = { ["next-screen"] = "my_levels" } }

--- A spec has no player's folder, so a bundled level is passed off as the player's.
local function own_one()
  local own_levels = require("own_levels")
  function own_levels.list()
    return { ID }
  end
  function own_levels.can_change(id)
    return id == ID
  end
  my_levels.reload()
  spec.tick(2)
end

spec.test("with no levels of the player's own, the page says how to get one", function()
  spec.tick()
  help.shows("You have no levels of your own yet")
  help.press("escape")
  help.shows("Green Valley")
end, OPEN)

spec.test("renaming changes the name and nothing else, and Escape changes nothing", function()
  own_one()
  spec.click("Rename")
  spec.input({ text = "x" })
  help.press("escape")
  spec.equal(help.asked("restart"), nil)
  spec.click("Rename")
  spec.input({ text = " II" })
  help.press("enter")
  local expected = table.clone(levels.get(ID).data)
  expected.name = "Arch II"
  spec.equal(help.asked("save_level"), { id = ID, level = expected })
  spec.equal(store.get("next-screen"), "my_levels")
end, OPEN)

spec.test("a pad renames with the keyboard on the screen", function()
  own_one()
  help.press("pad_right", "pad_right", "pad_south", "pad_west", "pad_right", "pad_south")
  help.press("pad_up", "pad_south")
  spec.equal(help.asked("save_level").level.name, "Arcb")
end, OPEN)

spec.test("a duplicate is a new level", function()
  own_one()
  spec.click("Duplicate")
  spec.equal({ help.asked("save_level").id, help.asked("save_level").level.name }, { "my-level-1", "Arch (copy)" })
end, OPEN)

spec.test("deleting asks first, and Enter keeps the level", function()
  own_one()
  spec.click("Delete")
  help.shows('Delete "Arch"?')
  help.press("enter")
  spec.equal(help.asked("restart"), nil)
  spec.click("Delete")
  spec.click("Yes, delete it")
  spec.equal(help.asked("delete_level").id, ID)
end, OPEN)

spec.test("editing saves over the level", function()
  own_one()
  spec.click("Edit")
  help.press("f2")
  spec.equal(help.asked("save_level").id, ID)
end, OPEN)

spec.test("sharing copies the level's code", function()
  own_one()
  spec.click("Share")
  spec.equal(assert(codes.read(help.asked("copy").text)).level.name, "Arch")
end, OPEN)
