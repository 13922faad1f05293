-- The programs draw nothing, so they need no display.
function love.conf(settings)
  for _, name in ipairs({ "audio", "graphics", "joystick", "window" }) do
    settings.modules[name] = false
  end
end
