local help = require("tests.support.help")

spec.test("the play screen, its level and its refusals are in Spanish", function()
  spec.tick()
  for _, words in ipairs({ "Acero", "Presupuesto £", "Probar puente", "El acero cuesta el doble" }) do
    help.shows(words)
  end
  help.drag(20, 27, 21, 27)
  help.shows("Empieza en un anclaje amarillo")
end, { level = "10-steel", language = "es" })

spec.test("no text is cut short when all are half as long again", function()
  for _, key in ipairs({ "0", "h", "h", "b", "b", "q", "q", "t", "r", "e" }) do
    help.press(key)
    assert(not spec.find_text("…"), "after " .. key)
  end
end, { level = "10-steel", language = "en-XA" })
