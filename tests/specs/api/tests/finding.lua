spec.test("nearest and within go by distance in the plane, and break ties alike", function()
  local function orc(x, y, z)
    return world.spawn({ position = vec(x, y, z), tags = "orc" })
  end
  local far, right, left, here = orc(3, 4, 0), orc(2, 0, 50), orc(-2, 0, 0), orc(0, 0, 0)
  world.spawn({ position = vec(1, 0) })
  spec.equal({ world.nearest("orc", vec(0, 0)) }, { here, 0 })
  spec.equal({ world.nearest("orc", vec(0, 0), { exclude = here }) }, { right, 2 })
  spec.equal(world.nearest("orc", vec(0, 0), { exclude = here, radius = 1.9 }), nil)
  spec.equal(world.nearest("elf", vec(0, 0)), nil)
  spec.equal(world.within("orc", vec(0, 0), 5), { here, right, left, far })
  spec.equal(world.within("orc", vec(3, 3), 2), { far })
end)

spec.test("a path goes round walls and dear cells", function()
  local rows = { ".~.", ".#.", "..." }
  spec.equal({ world.find_path(rows, vec(1, 1), vec(3, 1)) }, { { vec(1, 1), vec(2, 1), vec(3, 1) }, 2 })
  local cells, cost = world.find_path(rows, vec(1, 1), vec(3, 1), { costs = { ["~"] = 5.5 } })
  spec.equal({ cells[4], #cells, cost }, { vec(2, 3), 7, 6 })
  spec.equal({ world.find_path(rows, vec(1, 1), vec(1, 1)) }, { { vec(1, 1) }, 0 })
  spec.equal(select(2, world.find_path(rows, vec(2, 1), vec(2, 3), { costs = { ["#"] = 2 } })), 3)
end)

spec.test("a diagonal step cuts no corner", function()
  local diagonal = { diagonal = true }
  spec.equal({ world.find_path({ "..", ".." }, vec(1, 1), vec(2, 2), diagonal) }, { { vec(1, 1), vec(2, 2) }, 1.414 })
  spec.equal(#world.find_path({ ".#", ".." }, vec(1, 1), vec(2, 2), diagonal), 3)
  spec.equal(world.find_path({ ".#", "#." }, vec(1, 1), vec(2, 2), diagonal), nil)
end)

spec.test("no path leads into a wall or off the grid, and bad arguments are named", function()
  for _, goal in ipairs({ vec(2, 1), vec(0, 1), vec(2, 2), vec(1e11, -1e11) }) do
    spec.equal(world.find_path({ ".#", "." }, vec(1, 1), goal), nil)
  end
  local function fails(rows, to, options, text)
    spec.fails(function()
      world.find_path(rows, vec(1, 1), to, options)
    end, text)
  end
  fails({ ".", "é" }, vec(1, 1), nil, "rows[2]: expected only ASCII")
  fails({ "." }, vec(1.5, 1), nil, "whole numbers")
  fails({ "." }, vec(1, 1), { costs = { water = 2 } }, "one ASCII character")
  fails({ "." }, vec(1, 1), { costs = { w = 0.5 } }, "a cost from 1")
end)
