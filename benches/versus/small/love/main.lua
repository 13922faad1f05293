local frames = 0

function love.draw()
  love.graphics.rectangle("fill", 100, 100, 200, 200)
  love.graphics.print("Hello", 400, 100)
end

-- The second update follows the first frame.
function love.update()
  frames = frames + 1
  if frames == 2 then
    print("shown")
    io.flush()
    love.event.quit()
  end
end
