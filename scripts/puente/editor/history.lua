-- Undo and redo, over values that are never changed in place.

local history = {}

---@class History
---@field past any[]
---@field future any[]

---@return History
function history.new()
  return { past = {}, future = {} }
end

--- Call it with the value that is about to be replaced.
---@param of History
---@param value any
function history.record(of, value)
  table.insert(of.past, value)
  if #of.past > data.puente.view.undo_steps then
    table.remove(of.past, 1)
  end
  of.future = {}
end

---@generic T
---@param from T[]
---@param to T[]
---@param value T
---@return T
local function swap(from, to, value)
  if #from == 0 then
    return value
  end
  table.insert(to, value)
  return table.remove(from)
end

---@generic T
---@param of History
---@param value T The present one.
---@return T
function history.undo(of, value)
  return swap(of.past, of.future, value)
end

---@generic T
---@param of History
---@param value T The present one.
---@return T
function history.redo(of, value)
  return swap(of.future, of.past, value)
end

return history
