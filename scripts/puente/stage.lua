-- Everything in the world but the bridge and the train.

local boats = require("view.boats")
local ground = require("view.ground")
local hills = require("view.hills")
local keep_out = require("view.keep_out")
local terrain = require("terrain")
local trackside = require("view.trackside")
local water = require("view.water")

local stage = {}

--- Replaces the ground and the scenery, and leaves whatever stands on them.
---@param level PuenteLevel
function stage.refresh(level)
  world.destroy_all("ground")
  world.destroy_all("scenery")
  physics.configure({ substeps = data.puente.physics.substeps })
  terrain.spawn(level)
  hills.spawn(level)
  water.spawn(level)
  ground.spawn(level)
  trackside.spawn(level)
  keep_out.spawn(level)
  boats.spawn(level)
end

--- Empties the world first.
---@param level PuenteLevel
function stage.set(level)
  world.clear()
  world.set_speed(1)
  physics.configure({ gravity = vec(0, -data.puente.physics.gravity) })
  stage.refresh(level)
end

return stage
