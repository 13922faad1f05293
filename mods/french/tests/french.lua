spec.test("the title screen is in French", function()
  spec.tick()
  assert(spec.find_text("Frontière") and spec.find_text("MEILLEURES COURSES"))
end, { language = "fr", from_menu = true })

spec.test("Canadian French gets it too, with French plurals", function()
  spec.equal(locale.text("space_cowboy:short-of-best", { points = 1 }), "À 1 point de votre record")
  spec.equal(locale.text("space_cowboy:short-of-best", { points = 2 }), "À 2 points de votre record")
end, { language = "fr-CA" })

spec.test("other languages stay as they are", function()
  spec.tick()
  assert(spec.find_text("Daily ride"))
end, { from_menu = true })
