-- Edit this file or patches/puente/rules.json while you play, and the game carries on.

local LOAD = 1.25

-- `inner` is the game's own rule: the train that a level sends.
rules.wrap("puente.train", function(inner, level)
  local train = inner(level)
  for _, car in ipairs(train.cars) do
    car.mass = car.mass * LOAD
  end
  return train
end)
