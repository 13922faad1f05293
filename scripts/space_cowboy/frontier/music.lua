-- The music is layers of one length, which all play from the start so that they keep in step. Speed brings in the
-- common ones, one after another, and each region has its own.

local audio = require("audio")
local regions = require("regions")
local run = require("run")
local scenery = require("scenery")

local tuning = data.space_cowboy.frontier.music

local music = {
  ---@type table<string, number> What each file is fading to.
  volumes = {},
}

local TICKS_PER_UPDATE = 10

---@param file string
---@param wanted number
local function fade(file, wanted)
  if music.volumes[file] ~= wanted then
    music.volumes[file] = wanted
    sound.repeating(file, { volume = wanted, music = true, fade = tuning.fade_seconds })
  end
end

local function update()
  local master, speed = audio.music_volume(), run.phase == "flying" and run.speed() or 0
  for _, layer in ipairs(tuning.layers) do
    fade(layer.file, master * layer.volume * math.clamp((speed - layer.from_speed) / tuning.speed_to_full, 0, 1))
  end
  local own = regions.get(scenery.region).music or tuning.usual_layer
  for _, region in pairs(data.space_cowboy.frontier_regions) do
    if region.music and region.music ~= own then
      fade(region.music, 0)
    end
  end
  fade(own, master * tuning.region_volume)
end

events.on("tick", function()
  if game.tick() % TICKS_PER_UPDATE == 1 then
    update()
  end
end)

return music
