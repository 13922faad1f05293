-- A page is a screen that opens over the title or the game-over screen, and goes back to it.

local pages = {}

---@class Page
---@field draw fun(): boolean Returns whether it stays open.

---@type Page?
local current = nil

---@param page Page
function pages.open(page)
  current = page
end

---@return boolean drew Whether one is open.
function pages.draw()
  if not current then
    return false
  end
  if not current.draw() then
    current = nil
  end
  return true
end

return pages
