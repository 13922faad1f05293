-- A skinned arm with a rigid hand, in ten poses. Each animation takes two seconds. It is drawn in 3D and in 2D.

local BENT = { animation = "bend", time = 9, loops = false }
local POSES = {
  {},
  { animation = "bend", time = 1 },
  BENT,
  { animation = "bend", time = 2.5 },
  { animation = "snap", time = 1.9 },
  { animation = "swell", time = 1 },
  { animation = "hop", time = 1 },
  { BENT, { animation = "swell", time = 2, loops = false, weight = 0.5 } },
  { node = "shoulder", rotation = 0.4 },
  { BENT, { node = "hand", scale = 2, position = vec(0, 0.2) } },
}

events.on("start", function()
  scene.set({ background = "#304050", sun = { direction = vec(0.3, -0.2, -1) }, shadows = {} })
  camera.set({ position = vec(0, 0, 8.5), height = 9, cut = true })
  world.spawn({ position = vec(0, 0, -1), look = { size = vec(15, 8, 0.1), color = "#6080a0" } })
  for index, pose in ipairs(POSES) do
    local position = vec((index - 1) % 5 * 2.6 - 5.5, index <= 5 and 0.5 or -3.3)
    local arm = world.spawn({ position = position, look = { model = "assets/arm.gltf" } })
    arm:set_pose(pose)
    assert(arm:animation_length("bend") == 2)
  end
end)
