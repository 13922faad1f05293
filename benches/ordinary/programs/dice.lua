-- The same numbers from 0 to 1 on every Lua.
local seed = 12345.0

return function()
  seed = seed * 48271 % 2147483647
  return seed / 2147483647
end
