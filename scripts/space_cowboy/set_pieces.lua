-- Frontier's set pieces. Each is an entry of data/set_pieces.json, and a function that builds it on a stage.
-- A mod may require this file in either mode.

local set_pieces = {}

---@type table<string, fun(stage: Stage, piece: table)>
local builders = {}

---@param id string A key of data/set_pieces.json.
---@param build fun(stage: Stage, piece: table) `piece` is its entry.
function set_pieces.define(id, build)
  builders[id] = build
end

---@param id string
---@return fun(stage: Stage, piece: table)
function set_pieces.builder(id)
  return builders[id] or error("data/set_pieces.json: " .. id .. ": no script calls set_pieces.define for it", 0)
end

--- Finds an entry with no builder at once, and not minutes into a ride.
function set_pieces.check()
  for id in pairs(data.space_cowboy.set_pieces) do
    set_pieces.builder(id)
  end
end

return set_pieces
