-- Sorting: sprites by depth, with a comparison function.
local dice = require("dice")

local sprites = {}
local sum = 0

return {
  start = function()
    for id = 1, 800 do
      sprites[id] = { id = id, layer = id % 3, y = dice() * 600 }
    end
  end,
  tick = function()
    local visible = {}
    for _, sprite in ipairs(sprites) do
      sprite.y = (sprite.y + dice() * 4) % 600
      table.insert(visible, sprite)
    end
    table.sort(visible, function(a, b)
      if a.layer ~= b.layer then
        return a.layer < b.layer
      end
      return a.y < b.y
    end)
    sum = sum + visible[1].id + visible[#visible].id
  end,
  check = function()
    return sum
  end,
}
