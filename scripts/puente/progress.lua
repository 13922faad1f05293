-- What is saved for each level: the design as it stands, and the cheapest win.

local design = require("design")

local progress = {}

---@param id string
---@return Beam[]
function progress.design(id)
  return design.sorted(design.read(store.get("design/" .. id)) or {})
end

--- A run with `--load` shows someone else's bridge, and saves nothing.
---@param id string
---@param beams Beam[]
function progress.save_design(id, beams)
  if not game.loaded() then
    store.set("design/" .. id, design.write(beams))
  end
end

---@param id string
---@return number?
function progress.cheapest_win(id)
  return tonumber(store.get_record("cheapest/" .. id))
end

---@param id string
---@param cost number
---@return boolean cheapest Whether no win so far cost as little.
function progress.save_win(id, cost)
  local cheapest = not game.loaded() and cost < (progress.cheapest_win(id) or math.huge)
  return cheapest and store.set_record("cheapest/" .. id, cost)
end

return progress
