-- Which page is open.

local route = {
  page = "home",
  opened_at = 0,
  --- The id of the mod whose row the list of mods should open at, or whose settings are open.
  ---@type string?
  mod = nil,
}

---@param page string
function route.open(page)
  route.page, route.opened_at = page, game.tick()
end

return route
