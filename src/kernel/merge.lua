-- The rule of a reload: code is replaced, a starting value that was edited wins, and everything else keeps the
-- value that play gave it. Old tables stay and take the edits; new functions take the old ones' places.

local hooks = require("hooks")
local host = require("host")
local order = require("order")
local origins = require("origins")
local twins = require("twins")

local merge = {}

local METATABLE = origins.METATABLE

---@param target table
---@param key any
---@return any
local function get(target, key)
  if key == METATABLE then
    return host.metatable(target)
  end
  return rawget(target, key)
end

---@param target table
---@param key any
---@param value any
local function put(target, key, value)
  if key == METATABLE then
    host.set_metatable(target, value)
  else
    order.note_key(target, key)
    host.put(target, key, value)
  end
end

---@param matched Twins
---@param old any
---@param new any
---@return boolean
local function unedited(matched, old, new)
  if rawequal(old, new) or type(old) == "number" and old ~= old and new ~= new then
    return true
  elseif type(old) == "thread" and type(new) == "thread" or type(old) == "buffer" and type(new) == "buffer" then
    return true
  elseif type(old) == "function" and type(new) == "function" and host.is_coroutine(old) then
    return host.is_coroutine(new)
  end
  return new ~= nil and old ~= nil and rawequal(matched.old[new], old)
end

--- Whether it is a function of a package that was set aside, which play may have put in the place of another.
---@param value any
---@return boolean
local function is_unloaded(value)
  local owner = host.origin(value)
  return owner ~= nil and not hooks.active[owner]
end

--- A list whose length was edited, or that play has resized. Items go by what they are, not by their place.
---@param matched Twins
---@param list any[]
---@param before any[]
---@param after any[]
---@param places table<integer, integer>?
local function merge_list(matched, list, before, after, places)
  local played, resized = host.clone(list), #list ~= #before
  -- Where each old item now is in the list, if play kept it.
  local now, spare = {}, {}
  for place = resized and #played or 0, 1, -1 do
    local item = played[place]
    if item == item and item ~= nil then
      spare[item] = spare[item] or {}
      table.insert(spare[item], place)
    end
  end
  for place, item in ipairs(before) do
    now[place] = not resized and place or spare[item] and table.remove(spare[item]) or nil
  end

  local kept, inserted, anchor = {}, {}, 0
  for place, item in ipairs(after) do
    local old_place = place
    if places then
      old_place = places[place]
    end
    if old_place and now[old_place] then
      anchor, kept[old_place] = now[old_place], true
      if not unedited(matched, before[old_place], item) then
        played[anchor] = item
      end
    elseif not (old_place and unedited(matched, before[old_place], item)) then
      inserted[anchor] = inserted[anchor] or {}
      table.insert(inserted[anchor], item)
    end
  end
  local dropped = {}
  for place = 1, #before do
    dropped[not kept[place] and now[place] or 0] = true
  end

  local length, count = #played, 0
  for place = 0, length do
    if place > 0 and not dropped[place] then
      count = count + 1
      host.put(list, count, played[place])
    end
    for _, item in ipairs(inserted[place] or {}) do
      count = count + 1
      host.put(list, count, item)
    end
  end
  for place = length, count + 1, -1 do
    host.put(list, place, nil)
  end
end

---@param matched Twins
---@param copies table<any, table>
---@param target table The table that play sees: the old twin, or what play put in its place.
---@param new table
---@param visited table<table, true>
local function merge_table(matched, copies, target, new, visited)
  local old, after = matched.old[new], copies[new]
  local before, buried = origins.of[old], twins.vanished[old]
  local resized = #after > 0 and rawlen(target) ~= #before
  if matched.places[new] or resized and twins.is_list(before) and twins.is_list(after) then
    return merge_list(matched, target, before, after, matched.places[new])
  end
  local is_twin = rawequal(target, old)
  for key, value in pairs(after) do
    key = matched.old[key] or key
    local origin = before[key]
    if origin == nil and is_twin and buried and buried[key] then
      origin = buried[key].origin
      put(target, key, buried[key].value)
      buried[key] = nil
    end
    if not unedited(matched, origin, value) or type(value) == "function" and is_unloaded(get(target, key)) then
      put(target, key, value)
    elseif type(value) == "table" and matched.old[value] then
      -- Play may have put a table of its own here, such as a fresh player after a death.
      local stand_in = get(target, key)
      if type(stand_in) == "table" and not origins.of[stand_in] and not copies[stand_in] and not visited[stand_in] then
        visited[stand_in] = true
        merge_table(matched, copies, stand_in, value, visited)
      end
    end
  end
  for key, origin in pairs(before) do
    if after[matched.new[key] or key] == nil then
      if is_twin then
        twins.vanished[old] = twins.vanished[old] or {}
        twins.vanished[old][key] = { origin = origin, value = get(target, key) }
      end
      put(target, key, nil)
    end
  end
end

---@param matched Twins
---@param new function
---@param after table
local function merge_upvalues(matched, new, after)
  local old = matched.old[new]
  local before, played = origins.of[old] or {}, host.upvalues(old) or {}
  for _, names in ipairs({ before, played }) do
    for name in pairs(names) do
      if unedited(matched, before[name], after[name]) then
        host.set_upvalue(new, name, played[name])
      end
    end
  end
end

--- A file-level local that vanished stays in its table: a coroutine that runs old code may still use it.
---@param universe Universe
local function keep_vanished_locals(universe)
  for _, package in pairs(universe.packages) do
    for _, module in pairs(package.modules) do
      for name, grave in pairs(twins.vanished[module.variables] or {}) do
        if module.variables[name] == nil then
          module.variables[name] = grave.value
        end
      end
    end
  end
end

--- Brings the edits in `fresh` into `live`.
---@param live Universe
---@param fresh Universe
---@param everything table What reaches all that scripts hold.
function merge.into(live, fresh, everything)
  for id, package in pairs(fresh.packages) do
    if live.packages[id] then
      twins.follow_renames(live.packages[id].modules, package.modules)
    end
  end
  local copies, holders = origins.capture(fresh, {})
  local matched, visited = twins.find(live, fresh, copies, holders), {}
  for _, new in ipairs(matched.found) do
    if type(new) == "table" then
      merge_table(matched, copies, matched.old[new], new, visited)
    else
      merge_upvalues(matched, new, copies[new])
    end
  end
  keep_vanished_locals(live)

  local replacements, starting, shared = {}, {}, {}
  for new, old in pairs(matched.old) do
    if type(new) == "table" then
      replacements[new] = old
    else
      replacements[old] = new
    end
  end
  for new, copy in pairs(copies) do
    starting[replacements[new] or new] = copy
  end
  for new, count in pairs(holders) do
    shared[replacements[new] or new] = count
  end
  twins.keep_vanished(starting)
  origins.of, origins.holders = starting, shared
  host.replace(everything, replacements)
end

return merge
