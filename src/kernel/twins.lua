-- Finds, for each object of a new load, its twin from the old one: the object that the same source made.
-- Twins sit under the same key of twins. Where an object is held in several places, the places vote.

local host = require("host")
local order = require("order")
local origins = require("origins")

local twins = {}

---@class Twins
---@field old table<any, any> By new object.
---@field new table<any, any> By old object.
---@field found any[] The new objects that have something to merge, parents first.
---@field places table<table, table<integer, integer>> For a new list of another length, each item's old place.

--- A name that vanished from a table, with its starting value and the value that play had given it.
---@type table<table, table<any, {origin: any, value: any}>>
twins.vanished = {}

--- Carries over the starting values of what vanished, and forgets tables that are gone for good.
---@param starting table<any, table> The new starting values.
function twins.keep_vanished(starting)
  local kept, waiting = {}, {}
  local function keep_graves(owner)
    kept[owner] = twins.vanished[owner]
    for _, grave in pairs(kept[owner] or {}) do
      waiting[#waiting + 1] = grave.origin
    end
  end
  for owner in pairs(twins.vanished) do
    if starting[owner] then
      keep_graves(owner)
    end
  end
  while #waiting > 0 do
    local object = table.remove(waiting)
    if origins.of[object] and not starting[object] then
      starting[object] = origins.of[object]
      keep_graves(object)
      for _, value in pairs(starting[object]) do
        waiting[#waiting + 1] = value
      end
    end
  end
  twins.vanished = kept
end

---@param copy table
---@return boolean
local function is_list(copy)
  local count = copy[origins.METATABLE] and -1 or 0
  for _ in pairs(copy) do
    count = count + 1
  end
  return count == #copy
end
twins.is_list = is_list

--- How alike two starting values look, from 0 to 1, without following what they hold.
---@param old any
---@param new any
---@param copies table
---@return number
local function likeness(old, new, copies)
  if type(old) == "function" and type(new) == "function" then
    return host.same_name(old, new) and 1 or 0
  elseif not (type(old) == "table" and origins.of[old] and type(new) == "table" and copies[new]) then
    return rawequal(old, new) and 1 or 0
  end
  local before, same, total = origins.of[old], 1, 1
  for key, value in pairs(copies[new]) do
    local kind = type(value)
    local nested = (kind == "table" or kind == "function") and type(before[key]) == kind
    same, total = same + ((nested or rawequal(before[key], value)) and 1 or 0), total + 1
  end
  return same / total
end

--- Matches the ends of two lists of different lengths, so that an inserted item does not shift the rest.
---@param before any[]
---@param after any[]
---@param copies table
---@return table<integer, integer>
local function align(before, after, copies)
  local places, shift, shorter = {}, #before - #after, math.min(#before, #after)
  local head, tail = 0, 0
  while head < shorter and likeness(before[head + 1], after[head + 1], copies) == 1 do
    head = head + 1
  end
  while head + tail < shorter and likeness(before[#before - tail], after[#after - tail], copies) == 1 do
    places[#after - tail] = #after - tail + shift
    tail = tail + 1
  end
  for place = 1, shorter - tail do
    places[place] = place
  end
  return places
end

--- A file that vanished while one with much the same names appeared was renamed, and keeps its state.
---@param live table<string, Module>
---@param fresh table<string, Module>
function twins.follow_renames(live, fresh)
  local before, buried = origins.of[live], twins.vanished[live] or {}
  for path, module in pairs(fresh) do
    local best, best_share = nil, 0.5
    for old_path, old in pairs((before[path] or buried[path]) and {} or before) do
      if not fresh[old_path] then
        local shared, total = 0, 0
        for _, names in ipairs({ "variables", "hooks" }) do
          for name in pairs(module[names]) do
            shared, total = shared + (origins.of[old[names]][name] ~= nil and 1 or 0), total + 1
          end
        end
        local share = total == 0 and 1 or shared / total
        if share > best_share then
          best, best_share = old_path, share
        end
      end
    end
    if best then
      before[path], live[path], before[best], live[best] = before[best], live[best], nil, nil
    end
  end
end

---@param live table
---@param fresh table
---@param copies table<any, table> The contents of the new objects.
---@param holders table<any, integer>
---@return Twins
function twins.find(live, fresh, copies, holders)
  local olds, news, found, places = {}, {}, {}, {}
  local ballots, votes, keyed, cast = {}, {}, {}, 0

  local function match(old, new)
    olds[new], news[old] = old, new
    -- Most tables of data are as they were, and leave nothing to explore or merge.
    if copies[new] and not (type(new) == "table" and host.is_plain_twin(copies[new], origins.of[old])) then
      found[#found + 1] = new
    end
  end

  local function could_match(old, new)
    if type(new) ~= type(old) or rawequal(old, new) or olds[new] or news[old] then
      return false
    elseif type(new) == "table" then
      return copies[new] and origins.of[old]
    end
    return host.same_name(old, new) ~= nil
  end

  local function propose(old, new)
    if not could_match(old, new) then
      return
    end
    if not holders[new] and not origins.holders[old] then
      return match(old, new)
    end
    votes[new] = votes[new] or {}
    local ballot = votes[new][old]
    if not ballot then
      cast = cast + 1
      local voters = math.min(holders[new] or 1, origins.holders[old] or 1)
      ballot = { old = old, new = new, score = likeness(old, new, copies) * 2.5, missing = voters, place = cast }
      votes[new][old], ballots[#ballots + 1] = ballot, ballot
    end
    ballot.score, ballot.missing = ballot.score + 1, ballot.missing - 1
  end

  local function explore(new)
    local old, after = olds[new], copies[new]
    local before, buried = origins.of[old] or {}, twins.vanished[old]
    if #before ~= #after and is_list(before) and is_list(after) then
      places[new] = align(before, after, copies)
      for place, value in ipairs(after) do
        propose(before[places[new][place] or 0], value)
      end
      return
    end
    for key, value in order.pairs_like(new, after) do
      local kind = type(key)
      if (kind == "table" or kind == "function") and not olds[key] then
        if keyed[#keyed] ~= new then
          keyed[#keyed + 1] = new
        end
      elseif type(value) == "table" or type(value) == "function" then
        key = olds[key] or key
        propose(before[key] or buried and buried[key] and buried[key].origin, value)
      end
    end
  end

  ---@return any[]
  local function lone_keys(original, copy, twinned)
    local keys = {}
    for key in order.pairs_like(original, copy) do
      keys[#keys + 1] = (type(key) == "table" or type(key) == "function") and not twinned[key] and key or nil
    end
    return keys
  end

  --- Keys that nothing else holds, as in a set of timers, go by their order. Their values have waited for that.
  local function explore_keys(new)
    local before, after = origins.of[olds[new]], copies[new]
    local old_keys, new_keys = lone_keys(olds[new], before, news), lone_keys(new, after, olds)
    local old_places = align(old_keys, new_keys, copies)
    for place, key in ipairs(new_keys) do
      if could_match(old_keys[old_places[place] or 0], key) then
        match(old_keys[old_places[place]], key)
      end
    end
    for key, value in order.pairs_like(new, after) do
      propose(olds[key] and before[olds[key]], value)
    end
  end

  --- Settles the ballots in which every holder has voted or, if there are none, all of them.
  local function count_ballots()
    local complete, open = {}, {}
    for _, ballot in ipairs(ballots) do
      table.insert(ballot.missing <= 0 and complete or open, ballot)
    end
    if #complete == 0 then
      complete, open = open, complete
    end
    ballots = open
    table.sort(complete, function(a, b)
      return a.score > b.score or a.score == b.score and a.place < b.place
    end)
    for _, ballot in ipairs(complete) do
      if not olds[ballot.new] and not news[ballot.old] then
        match(ballot.old, ballot.new)
      end
    end
  end

  match(live, fresh)
  local explored = 0
  while explored < #found or #ballots > 0 or #keyed > 0 do
    if explored < #found then
      explored = explored + 1
      explore(found[explored])
    elseif #ballots > 0 then
      count_ballots()
    else
      explore_keys(table.remove(keyed))
    end
  end
  return { old = olds, new = news, found = found, places = places }
end

return twins
