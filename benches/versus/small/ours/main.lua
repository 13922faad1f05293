events.on("draw", function()
  draw.rect(100, 100, 200, 200, "#fff")
  draw.text("Hello", 400, 100)
end)

-- The second tick follows the first frame.
events.on("tick", function()
  if game.tick() == 2 then
    print("shown")
  end
end)
