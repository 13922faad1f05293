-- A lift glides to and fro along the line that the map draws for it.

---@type {entity: Entity, from: vector, to: vector}[]
local lifts = {}
local seconds = 0

events.on("bramble.placed", function(entity, object)
  if object.class == "lift" then
    table.insert(lifts, { entity = entity, from = object.points[1], to = object.points[2] })
  end
end)

events.on("step", function()
  seconds = seconds + 1 / 60
  local amount = (1 - math.cos(2 * math.pi * seconds / data.bramble.tuning.lift_seconds)) / 2
  for _, lift in ipairs(lifts) do
    lift.entity:set_position(vector.lerp(lift.from, lift.to, amount))
  end
end)
