local screen = {}

--- Draws with `widgets` from now on.
function screen.show(widgets)
  events.on("draw", widgets)
  spec.tick(2)
end

function screen.press(...)
  for _, key in ipairs({ ... }) do
    spec.input({ press = key })
  end
end

return screen
