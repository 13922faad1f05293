-- Arguments for every binding. One that is not listed takes none.

local bodies, joint, hook, canvas
local function nothing() end
rules.define("rule", nothing)

events.on("start", function()
  bodies = {}
  for index = 1, settings.size do
    local blueprint = { tags = "all", body = {}, collider = {}, look = {}, children = { { tags = "part" } } }
    bodies[index] = world.spawn(blueprint, { position = vec(index % 100 * 2, math.floor(index / 100) * 2) })
  end
  joint, hook = physics.join({ kind = "hinge", a = bodies[1] }), timer.after(9, nothing)
  canvas = draw.new_canvas("map")
  physics.overlap({})
end)

local V, IMAGE, BEEP = vec(1, 2), "assets/dot.png", "assets/beep.wav"

local function arguments()
  local by_names = {
    ["events.on"] = { "a.b", nothing },
    ["events.off"] = { hook },
    ["events.emit"] = { "a.b" },
    ["timer.after timer.every timer.tween"] = { 1, nothing },
    ["timer.run"] = { nothing },
    ["rules.wrap"] = { "bindings.rule", nothing },
    ["rules.call"] = { "bindings.rule" },
    ["random.number random.integer"] = { 1, 9 },
    ["random.chance world.set_speed draw.in_world Entity:set_rotation Entity:set_scale Entity:set_spin"] = { 1 },
    ["Entity:apply_torque Entity:set_frame"] = { 1 },
    ["random.choice"] = { bodies },
    ["store.get store.get_record levels.get levels.delete app.play app.watch draw.measure"] = { "some text" },
    ["store.set store.set_record levels.save"] = { "key", { a = 1, b = { 2, 3 } } },
    ["world.spawn"] = { { body = {}, collider = {}, look = { color = "#fff" }, tags = "new" } },
    ["world.tagged world.count world.destroy_all Entity:has_tag Entity:add_tag Entity:remove_tag"] = { "all" },
    ["world.set_velocity_all world.accelerate_all"] = { "all", V },
    ["world.steer_all world.confine_all"] = { "all", {} },
    ["Entity:set_position Entity:teleport Entity:set_velocity Entity:apply_force Entity:apply_impulse"] = { V },
    ["camera.to_world camera.to_screen"] = { V },
    ["camera.show_on draw.on_canvas"] = { canvas },
    ["draw.new_canvas"] = { "map" },
    ["Entity:set_body_kind"] = { "kinematic" },
    ["Entity:set_motor Entity:set_look physics.configure physics.overlap camera.set scene.set particles.emit"] = { {} },
    ["game.set_result game.set_ghost"] = { { time = 1.5, score = 20 } },
    ["game.set_listing"] = { { title = "Level", seconds = 3 } },
    ["Entity:set_tint draw.channels"] = { "#fff" },
    ["Entity:set_visible"] = { true },
    ["Entity:child"] = { "part" },
    ["physics.join"] = { { a = bodies[1], b = bodies[2] } },
    ["physics.raycast"] = { vec(1, 1), V, 50 },
    ["physics.sweep"] = { { position = vec(-9, 1) }, vec(50, 0) },
    ["input.down input.pressed input.repeated input.released input.keys"] = { "jump" },
    ["input.axis"] = { "jump", "jump" },
    ["input.set_cursor"] = { "hand" },
    ["draw.rect draw.clip"] = { 0, 0, 9, 9, "#fff" },
    ["draw.line"] = { 0, 0, 9, 9, "#fff", 1 },
    ["draw.circle"] = { 0, 0, 9, "#fff" },
    ["draw.polygon"] = { { V, -V, vec(0, 3) }, "#fff" },
    ["draw.image draw.image_size draw.text"] = { IMAGE, 0, 0 },
    ["draw.mix"] = { "#fff", "#000", 0.5 },
    ["draw.alpha"] = { "#fff", 0.5 },
    ["sound.play sound.repeating sound.stop sound.is_playing"] = { BEEP },
    ["sound.change"] = { BEEP, { volume = 0.5 } },
    ["files.read_xml"] = { "files/notes.xml" },
    ["files.unpack"] = { "AQAAAA==" },
    ["timer.ease"] = { "out", 0.5 },
    ["store.other_records locale.find"] = { "key" },
    ["world.nearest"] = { "all", V },
    ["world.within"] = { "all", V, 5 },
    ["world.find_path"] = { { "...", ".#.", "..." }, vec(1, 1), vec(3, 3) },
    ["Entity:move_and_slide"] = { V },
    ["Entity:set_collider"] = { {} },
    ["Entity:set_colliding"] = { true },
    ["Entity:set_flash"] = { 1 },
    ["input.strength"] = { "jump" },
    ["input.key_label input.copy"] = { "a" },
    ["draw.panel"] = { IMAGE, 0, 0, 9, 9 },
    ["files.read files.read_json"] = { "files/notes.json" },
    ["game.set_outcome"] = { "won" },
    ["app.set_mod app.set_preference"] = { "name", true },
    ["app.set_setting app.set_keys"] = { "package", "name" },
  }
  local all = {}
  for names, values in pairs(by_names) do
    for name in names:gmatch("%S+") do
      all[name] = values
    end
  end
  return all
end

local function call(name, times)
  local values = arguments()[name] or {}
  local module, method = name:match("(%w+)[.:](.+)")
  local binding = module == "Entity" and joint[method] or getfenv()[module][method]
  for _, body in ipairs(method == "move_and_slide" and bodies or {}) do
    body:set_body_kind("kinematic")
  end
  for index = 1, times do
    if module == "Entity" then
      binding((method == "force" or method == "set_motor") and joint or bodies[index], unpack(values))
    elseif name == "rules.define" then
      binding("rule" .. index, nothing)
    elseif name == "timer.wait" then
      coroutine.wrap(binding)(1)
    else
      binding(unpack(values))
    end
  end
end

return { call = call }
