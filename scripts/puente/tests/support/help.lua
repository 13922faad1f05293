local grid = require("grid")
local session = require("session")

local help = {}

function help.chain(points, beams)
  beams = beams or {}
  for place = 2, #points do
    table.insert(beams, { points[place - 1], points[place] })
  end
  return beams
end

function help.deck(from, to, row, bay, beams)
  beams = beams or {}
  for column = from, to - 1, bay or 4 do
    table.insert(beams, { { column, row }, { math.min(to, column + (bay or 4)), row } })
  end
  return beams
end

function help.warren(from, to, height)
  local beams = help.deck(from + 2, to - 2, 18 + height, 4, help.deck(from, to, 18))
  for column = from, to - 4, 4 do
    help.chain({ { column, 18 }, { column + 2, 18 + height }, { column + 4, 18 } }, beams)
  end
  return beams
end

function help.outcome()
  spec.tick_until(function()
    return game.outcome() ~= "running"
  end, 3000)
  return game.outcome()
end

function help.fast_outcome()
  spec.input({ press = "f" })
  return help.outcome()
end

function help.shows(text)
  assert(spec.find_text(text), text .. " is not on screen")
end

function help.press(...)
  for _, key in ipairs({ ... }) do
    spec.input({ press = key })
  end
end

function help.point_at(column, row)
  local at = camera.to_screen(grid.to_world(vec(column, row)))
  spec.input({ pointer = { at.x, at.y } })
end

function help.drag(from_column, from_row, to_column, to_row)
  help.point_at(from_column, from_row)
  spec.input({ down = "mouse_left" })
  help.point_at(to_column, to_row)
  spec.input({ up = "mouse_left" })
end

function help.click_at(column, row)
  help.point_at(column, row)
  help.press("mouse_left")
end

--- The last request of a kind, such as "restart".
function help.asked(kind)
  local found = nil
  for _, request in ipairs(spec.observe().requests) do
    found = type(request) == "table" and request[kind] or found
  end
  return found
end

function help.beams()
  return require("design").write(session.beams).beams
end

function help.member(from, to)
  for _, member in ipairs(session.shown.members) do
    if member.beam.from == from and member.beam.to == to then
      return member
    end
  end
  error("no such beam")
end

function help.last_request()
  local requests = spec.observe().requests
  return requests[#requests]
end

function help.heard(name)
  for _, sound in ipairs(spec.observe().sounds) do
    if string.find(sound, name, 1, true) then
      return true
    end
  end
  return false
end

return help
