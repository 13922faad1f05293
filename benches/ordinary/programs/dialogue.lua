-- Strings: templates, word wrap, formatting and keys that are put together.
local dice = require("dice")

local TEMPLATE = "Well met, {name}! The road to {place} costs {gold} gold, and the wolves are hungry this winter."
local NAMES = { "Ada", "Brom", "Cinder", "Dagny", "Esk" }
local PLACES = { "Northwatch", "the old mill", "Saltmarsh" }
local visits = {}
local letters = 0

local function pick(list)
  return list[math.floor(dice() * #list) + 1]
end

local function wrap(text, width)
  local lines, line = {}, ""
  for word in text:gmatch("%S+") do
    if #line + #word >= width then
      lines[#lines + 1], line = line, word
    else
      line = line == "" and word or line .. " " .. word
    end
  end
  lines[#lines + 1] = line
  return table.concat(lines, "\n")
end

return {
  tick = function()
    for _ = 1, 100 do
      local gold = math.floor(dice() * 900)
      local values = { name = pick(NAMES):upper(), place = pick(PLACES), gold = string.format("%03d", gold) }
      local text = wrap(TEMPLATE:gsub("{(%w+)}", values), 30)
      local key = values.name .. ":" .. values.place
      visits[key] = (visits[key] or 0) + 1
      letters = letters + #text:sub(1, gold) + (text:find("wolves", 1, true) or 0) + visits[key] % 2
    end
  end,
  check = function()
    return letters
  end,
}
