-- Checks the names that data refers to. A misspelt perk would do nothing, and a misspelt bounty could never be met.

local game_data = data.space_cowboy

local spelling = {}

---@param place string The file and the field.
---@param value any
---@param choices table<string, any>
function spelling.expect(place, value, choices)
  if not choices[value] then
    local names = {}
    for name in pairs(choices) do
      table.insert(names, name)
    end
    table.sort(names)
    error(string.format("%s: expected one of %s, got %s", place, table.concat(names, ", "), tostring(value)), 0)
  end
end

---@param words string With spaces between them.
---@return table<string, boolean>
local function set_of(words)
  local set = {}
  for word in string.gmatch(words, "%S+") do
    set[word] = true
  end
  return set
end

local PERKS = "strafe drag shave reach graze tank burn surge charge luck plough"
--- Frontier names these, and does without one that a mod for Classic has removed.
local CLASSIC_OBSTACLES = "spire boulder cactus wreck wagon crystal"
local WEATHER_FIELDS = { "emitter", "share_of_speed", "max_speed" }
local STATS = [[
  gate clean_gates boosted_gate region speed score multiplier boost_seconds boosted_shave scrape daily visit clear
]]

local function check_perks()
  local perks = set_of(PERKS)
  for _, source in ipairs(game_data.frontier.score.sources) do
    perks[source] = true
  end
  for _, feat in pairs(game_data.frontier.feats) do
    perks[feat.source] = true
  end
  for place, entries in pairs({
    ["data/frontier_regions.json: "] = game_data.frontier_regions,
    ["data/garage.json: pods."] = game_data.garage.pods,
    ["data/garage.json: attachments."] = game_data.garage.attachments,
  }) do
    for id, entry in pairs(entries) do
      for perk in pairs(entry.perks or {}) do
        spelling.expect(place .. id .. ".perks", perk, perks)
      end
    end
  end
end

local function check_bounties()
  local stats = set_of(STATS)
  for id in pairs(game_data.frontier.feats) do
    stats[id] = true
  end
  local subjects = { visit = game_data.frontier_regions, clear = game_data.set_pieces }
  for id, bounty in pairs(game_data.bounties) do
    local place = "data/bounties.json: " .. id
    spelling.expect(place .. ".stat", bounty.stat, stats)
    if subjects[bounty.stat] then
      spelling.expect(place .. ".of", bounty.of, subjects[bounty.stat])
    end
  end
end

---@param place string
---@param id any
function spelling.expect_obstacle(place, id)
  local kinds = set_of(CLASSIC_OBSTACLES)
  for _, entries in ipairs({ game_data.obstacles.kinds, game_data.frontier_obstacles }) do
    for other in pairs(entries) do
      kinds[other] = true
    end
  end
  spelling.expect(place, id, kinds)
end

local function check_set_pieces()
  for id, piece in pairs(game_data.set_pieces) do
    local place = "data/set_pieces.json: " .. id
    if not (0 <= piece.from and piece.from <= piece.to and piece.to <= 1) then
      local complaint = "%s: expected shares of the section with 0 <= from <= to <= 1, got %s and %s"
      error(string.format(complaint, place, piece.from, piece.to), 0)
    end
    if piece.lane then
      spelling.expect(place .. ".lane", piece.lane, set_of("straight weave"))
    end
    if piece.cue then
      spelling.expect(place .. ".cue", piece.cue, game_data.cues)
    end
  end
end

local function check_regions()
  for _, file in ipairs({ "regions", "frontier_regions" }) do
    for id, region in pairs(game_data[file]) do
      local place = string.format("data/%s.json: %s", file, id)
      if region.brush then
        spelling.expect_obstacle(place .. ".brush", region.brush)
      end
      for _, field in ipairs(region.weather and WEATHER_FIELDS or {}) do
        if region.weather[field] == nil then
          error(string.format('%s.weather: "%s" is missing', place, field), 0)
        end
      end
    end
  end
end

--- Classic calls this too, because that is the mode in which `moonrail check` starts the game.
function spelling.check_frontier()
  check_perks()
  check_bounties()
  check_regions()
  check_set_pieces()
end

return spelling
