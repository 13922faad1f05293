local common = {}

--- A number from 0 to 1 that stands in for a random one, so that both engines get the same.
function common.scatter(index, salt)
  return (index * (0.6180339887 + salt * 0.1414213562)) % 1
end

function common.sprite(frame, size)
  return { image = "assets/sprites.png", grid = vec(8, 3), frame = frame, size = size, pixelated = true }
end

--- Updates each actor, and takes out those for which `update` returns false.
function common.update_all(actors, update, dt)
  for index = #actors, 1, -1 do
    local actor = actors[index]
    if not update(actor, dt) then
      actor.entity:destroy()
      actors[index] = actors[#actors]
      actors[#actors] = nil
    end
  end
end

return common
