-- The Crystal Cave is lit by the pod's engines. The region's sun shines forward in their colour, its black fog is
-- the light running out, and a pool of glow follows the pod. That costs a software rasteriser far less than a lamp.

local pod = require("pod")
local regions = require("regions")
local track = require("track")

local tuning = data.space_cowboy.frontier_regions.crystal_cave

---@type Entity
local pool = nil

local function follow_pod()
  pool:set_position(pod.position * vec(1, 0, 1))
  pool:set_scale(1 + track.surge * tuning.pool_per_surge)
end

regions.define("crystal_cave", {
  enter = function()
    pool = world.spawn(tuning.pool, { position = pod.position * vec(1, 0, 1) })
  end,
  tick = follow_pod,
  leave = function()
    pool:destroy()
  end,
})
