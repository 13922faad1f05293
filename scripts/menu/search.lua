-- Finds packages by part of their name, in any letter case.

local search = {}

--- The first and the last capital of a run, and how far on its small letters are: Latin, Greek and Cyrillic.
local CAPITALS = {
  { 0x41, 0x5A, 32 },
  { 0xC0, 0xDE, 32 },
  { 0x391, 0x3AB, 32 },
  { 0x400, 0x40F, 80 },
  { 0x410, 0x42F, 32 },
}

---@param letter string
---@return string
local function small(letter)
  local code = utf8.codepoint(letter)
  for _, run in ipairs(CAPITALS) do
    if code >= run[1] and code <= run[2] then
      return utf8.char(code + run[3])
    end
  end
  return letter
end

---@param words string
---@return string
local function lower(words)
  return (string.gsub(words, utf8.charpattern, small))
end

---@param packages CatalogPackage[]
---@param query string
---@return CatalogPackage[]
function search.filter(packages, query)
  local found, wanted = {}, lower(query)
  for _, package in ipairs(packages) do
    if query == "" or string.find(lower(package.name .. "\n" .. package.id), wanted, 1, true) then
      found[#found + 1] = package
    end
  end
  return found
end

return search
