-- Each family's slow start at 1/4 and at 3/4, from Robert Penner's equations.
local VALUES = {
  sine = { 0.07612, 0.61732 },
  quad = { 0.0625, 0.5625 },
  cubic = { 0.01563, 0.42188 },
  quart = { 0.00391, 0.31641 },
  quint = { 0.00098, 0.2373 },
  expo = { 0.00552, 0.17678 },
  circ = { 0.03175, 0.33856 },
  back = { -0.06414, 0.18259 },
  elastic = { -0.00552, 0.08839 },
  bounce = { 0.02734, 0.52734 },
}

spec.test("each family of easings has its usual curve in three forms", function()
  for family, values in pairs(VALUES) do
    spec.near(timer.ease("in_" .. family, 0.25), values[1], 1e-4)
    spec.near(timer.ease("in_" .. family, 0.75), values[2], 1e-4)
    spec.near(timer.ease("out_" .. family, 0.25), 1 - values[2], 1e-4)
    spec.near(timer.ease("in_out_" .. family, 0.375), values[2] / 2, 1e-4)
    spec.near(timer.ease("in_out_" .. family, 0.875), 1 - values[1] / 2, 1e-4)
    spec.equal({ timer.ease("in_" .. family, -1), timer.ease("out_" .. family, 1) }, { 0, 1 })
  end
end)

spec.test("a tween takes any easing, and an unknown one lists the choices", function()
  local amounts = {}
  timer.tween(4 / 60, function(amount)
    amounts[#amounts + 1] = amount
  end, "in_quad")
  spec.tick(5)
  spec.equal(amounts, { 1 / 16, 1 / 4, 9 / 16, 1 })
  spec.fails(function()
    timer.ease("bounce", 0.5)
  end, "in_out_ before sine")
end)
