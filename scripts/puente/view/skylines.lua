-- The far distance. A theme's `skyline` names one of these, and each draws one range of it.

local mesh = require("view.mesh")

---@type table<string, fun(level: PuenteLevel, range: table, salt: number): Mesh[]>
local skylines = {}

local EXTENT = 70
--- How far below the running surface a range fades into the haze.
local FOOT = 3.5

---@param level PuenteLevel
---@param range table
---@return vector rock
---@return vector cap The colour of snow, lava or lit windows.
---@return vector haze
local function palette(level, range)
  local haze = mesh.rgb(level.theme.horizon)
  local rock = vector.lerp(mesh.rgb(level.theme.peaks), haze, range.haze)
  return rock, vector.lerp(mesh.rgb(level.theme.snow), haze, range.haze), haze
end

--- A four-sided shape, whose first two corners are at its foot and fade into the haze.
---@param look Mesh
---@param color vector
---@param haze vector
---@param corners vector[]
local function rising(look, color, haze, corners)
  mesh.fan(look, color, corners)
  look.colors[#look.colors - 3] = haze
  look.colors[#look.colors - 2] = haze
end

--- Rounded land, as high above its foot as `profile` says.
---@param level PuenteLevel
---@param range table
---@param profile fun(x: number): number
---@return Mesh
local function rolling(level, range, profile)
  local look, xs, foot = mesh.new(), {}, level.surface - FOOT
  local rock, _, haze = palette(level, range)
  for x = -EXTENT, EXTENT, 0.8 do
    table.insert(xs, x)
  end
  mesh.band(look, xs, function(x)
    local rise = math.max(0, profile(x))
    return foot + rise, foot, vector.lerp(haze, rock, math.min(1, 0.4 + rise / 4)), haze
  end)
  return look
end

function skylines.peaks(level, range, salt)
  local layers, foot = {}, level.surface - FOOT
  local rock, snow, haze = palette(level, range)
  for x = -EXTENT, EXTENT, range.spacing do
    local top = vec(
      x + range.spacing * 0.7 * mesh.scatter(x, salt),
      level.surface + range.height + range.variety * (mesh.scatter(x, salt + 1) - 0.3)
    )
    local rise = top.y - foot
    local left, right = vec(-1.25, -1) * rise, vec(1.35, -1) * rise
    local spur = vec(mesh.scatter(x, salt + 2) * 0.6 - 0.5, -1) * rise
    local look, snowcap = mesh.new(), mesh.new()
    for face, edge in ipairs({ left, right }) do
      local light = face == 1 and 0.92 or 1
      mesh.fan(look, haze, { top, top + edge, top + spur })
      look.colors[#look.colors - 2] = rock * light
      local cap = math.max(0, top.y - level.surface - 4) * 0.42 / rise
      local notch = (edge + spur) / 2
      local hem = { top, top + edge * cap, top + vector.lerp(edge, notch, 0.5) * cap * 1.25, top + notch * cap * 0.8 }
      table.insert(hem, top + spur * cap * 1.3)
      mesh.fan(snowcap, snow * light, hem)
    end
    table.insert(layers, look)
    table.insert(layers, snowcap)
  end
  return layers
end

function skylines.downs(level, range, salt)
  return {
    rolling(level, range, function(x)
      return FOOT + range.height * 0.75 + range.variety * math.noise(x * 0.07, salt + 0.5)
    end),
  }
end

function skylines.islands(level, range, salt)
  local sea, foot = mesh.new(), level.surface - FOOT
  local _, shallows, haze = palette(level, range)
  local color = vector.lerp(mesh.rgb(level.theme.water), haze, 0.3 + range.haze)
  mesh.band(sea, { -2 * EXTENT, 2 * EXTENT }, function()
    return foot + 0.4 + range.haze * 2, foot - 14, vector.lerp(color, shallows, 0.4), color
  end)
  local land = rolling(level, range, function(x)
    return range.height * (2.4 * math.noise(x * 0.08, salt + 0.5) + 0.4 * math.noise(x * 0.35, salt + 2.5) + 0.25)
  end)
  return { land, sea }
end

function skylines.mesas(level, range, salt)
  local layers, foot = {}, level.surface - FOOT
  local rock, cap, haze = palette(level, range)
  for place = -EXTENT, EXTENT, range.spacing * 1.2 do
    local look, x = mesh.new(), place + range.spacing * 0.6 * mesh.scatter(place, salt)
    local half = 0.5 + 2.6 * mesh.scatter(place, salt + 2)
    local top = level.surface + range.height * 0.8 + range.variety * 0.7 * (mesh.scatter(place, salt + 1) - 0.3)
    local scree = math.lerp(foot, top, 0.62)
    local left, right, spread = x - half - 0.35, x + half + 0.35, (scree - foot) * 1.3
    rising(
      look,
      rock,
      haze,
      { vec(left - spread, foot), vec(right + spread, foot), vec(right, scree), vec(left, scree) }
    )
    mesh.fan(look, rock * 0.95, { vec(left, scree), vec(right, scree), vec(x + half, top), vec(x - half, top) })
    mesh.fan(look, rock, { vec(left, scree), vec(x - half * 0.3, scree), vec(x - half * 0.5, top), vec(x - half, top) })
    mesh.box(look, cap, x - half, top - 0.22, x + half, top)
    table.insert(layers, look)
  end
  return layers
end

function skylines.volcanoes(level, range, salt)
  local layers, foot = {}, level.surface - FOOT
  local rock, lava, haze = palette(level, range)
  for place = -EXTENT, EXTENT, range.spacing * 2.3 do
    local look, x = mesh.new(), place + range.spacing * mesh.scatter(place, salt)
    local top = level.surface + range.height + range.variety * (mesh.scatter(place, salt + 1) - 0.2)
    local rise = top - foot
    local left, right = vec(x - rise * 0.1, top), vec(x + rise * 0.1, top)
    for puff = 1, 5 do
      local smoke = draw.alpha(level.theme.cloud, 0.4 - 0.06 * puff)
      mesh.oval(look, smoke, vec(x + puff * puff * 0.14, top + puff * 0.75 - 0.4), vec(1.3, 1) * (0.35 + 0.2 * puff))
    end
    rising(look, rock, haze, { vec(x - rise * 1.5, foot), vec(x + rise * 0.3, foot), right, left })
    rising(look, rock * 0.9, haze, { vec(x + rise * 0.3, foot), vec(x + rise * 1.5, foot), right, vec(x, top) })
    for flow = 0, 2 do
      local lip = vector.lerp(left, right, flow / 3)
      local reach = vec((flow - 1) * 0.6, -1) * rise * (0.12 + 0.2 * mesh.scatter(place, flow))
      mesh.fan(look, lava, { lip, lip + reach, vector.lerp(left, right, (flow + 1) / 3) })
    end
    table.insert(layers, look)
  end
  return layers
end

function skylines.city(level, range, salt)
  local layers, foot = {}, level.surface - FOOT
  local stone, lamp, haze = palette(level, range)
  for x = -EXTENT, EXTENT, range.spacing / 4 do
    local look, width = mesh.section(layers, x), range.spacing * (0.17 + 0.1 * mesh.scatter(x, salt))
    local top = level.surface + range.height * 0.55 + range.variety * (mesh.scatter(x, salt + 1) ^ 2 - 0.15)
    local color, right, roof = stone * (0.93 + 0.1 * mesh.scatter(x, salt + 2)), x + width, mesh.scatter(x, salt + 3)
    if roof > 0.85 then
      mesh.oval(look, color, vec(x + width / 2, top), vec(0.42, 0.55) * width)
    elseif roof > 0.5 then
      mesh.fan(look, color, { vec(x, top), vec(right, top), vec(x + width / 2, top + (roof - 0.4) * 4) })
    end
    rising(look, color, haze, { vec(x, foot), vec(right, foot), vec(right, top), vec(x, top) })
    for window = 0, 11 do
      local left, y = x + width * (0.17 + window % 3 * 0.26), top - 0.5 - math.floor(window / 3) * 0.6
      if mesh.scatter(x, window) > 0.6 then
        mesh.box(look, lamp, left, y - 0.28, left + width * 0.13, y)
      end
    end
  end
  return layers
end

return skylines
