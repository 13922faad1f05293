-- What lasts from ride to ride: bounties, the rank that they earn, and the choices in the garage.
-- It is saved with `store.set` and not as a record, so it is the same with any mods on.

local all_bounties = data.space_cowboy.bounties
local garage = data.space_cowboy.garage

local career = {}

---@alias Shelf "pods"|"attachments"|"paints"

---@type Shelf[]
career.shelves = { "pods", "attachments", "paints" }

--- The ids of a collection, by a number that each entry has, and then by id.
---@param entries table<string, table>
---@param field string
---@return string[]
local function sorted_by(entries, field)
  local ids = {}
  for id in pairs(entries) do
    table.insert(ids, id)
  end
  table.sort(ids, function(a, b)
    if entries[a][field] ~= entries[b][field] then
      return entries[a][field] < entries[b][field]
    end
    return a < b
  end)
  return ids
end

---@return table<string, boolean>
local function collected()
  return store.get("bounties collected") or {}
end

---@return integer
function career.bounties_collected()
  local count = 0
  for _ in pairs(collected()) do
    count = count + 1
  end
  return count
end

--- The first few that have not been collected.
---@return string[]
function career.open_bounties()
  local done, open = collected(), {}
  for _, id in ipairs(sorted_by(all_bounties, "order")) do
    if not done[id] and #open < garage.bounties_at_a_time then
      table.insert(open, id)
    end
  end
  return open
end

--- The most of a bounty that one ride has done or, if it goes by the total, all that rides have.
---@param id string
---@return number
function career.progress(id)
  return (store.get("bounty progress") or {})[id] or 0
end

---@param id string
---@param amount number? Nil forgets it.
function career.set_progress(id, amount)
  local progress = store.get("bounty progress") or {}
  progress[id] = amount
  store.set("bounty progress", progress)
end

---@param id string
function career.collect(id)
  local done = collected()
  done[id] = true
  store.set("bounties collected", done)
  career.set_progress(id, nil)
end

---@return integer From 1.
function career.rank()
  local count, rank = career.bounties_collected(), 1
  while garage.ranks[rank + 1] and count >= garage.ranks[rank + 1].bounties do
    rank = rank + 1
  end
  return rank
end

--- The ids of what is on a shelf of the garage, in the order in which ranks unlock it.
---@param shelf Shelf
---@return string[]
function career.stock(shelf)
  return sorted_by(garage[shelf], "rank")
end

--- The player's choice, unless that is gone with its mod or is still locked.
---@param shelf Shelf
---@return table entry
---@return string id
function career.chosen(shelf)
  local id = (store.get("garage") or {})[shelf]
  if not garage[shelf][id] or garage[shelf][id].rank > career.rank() then
    id = garage.stock[shelf]
  end
  return garage[shelf][id], id
end

---@param shelf Shelf
---@param id string
function career.choose(shelf, id)
  local choices = store.get("garage") or {}
  choices[shelf] = id
  store.set("garage", choices)
end

return career
