-- Only what the work needs, as a user who cares about speed would set it.
function love.conf(settings)
  settings.window.width, settings.window.height, settings.window.vsync = 1280, 720, 0
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
  settings.modules.video, settings.modules.touch = false, false
end
