spec.test("it greets the player and counts seconds", function()
  spec.tick(120)
  assert(spec.find_text("Howdy! You have played for 2 s."))
end, { settings = { greeting = "Howdy" } })
