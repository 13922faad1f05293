function love.run()
  love.filesystem.load("host.lua")(unpack(arg, 2))
  return function()
    return 0
  end
end
