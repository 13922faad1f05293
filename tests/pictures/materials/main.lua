-- A quad for each feature of glTF. The model's nodes name them, row by row. It is drawn in 3D and in 2D.

events.on("start", function()
  scene.set({ background = "#304050", ambient = "#606060", sun = { direction = vec(0, 0, -1), color = "#a0a0a0" } })
  camera.set({ position = vec(0, 0, 8.5), height = 9, cut = true })
  world.spawn({ look = { model = "assets/quads.gltf" } })
end)
