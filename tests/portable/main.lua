-- Prints what processors, compilers and C libraries tend to disagree on. Every system must print `expected.txt`.

local bits = buffer.create(8)

local function fold(sum, value)
  if type(value) == "number" then
    buffer.writef64(bits, 0, value == value and value or 0)
    return bit32.bxor(bit32.lrotate(sum, 5), buffer.readu32(bits, 0), bit32.lrotate(buffer.readu32(bits, 4), 11))
  elseif type(value) == "string" then
    for index = 1, #value do
      sum = fold(sum, string.byte(value, index))
    end
    return sum
  end
  return fold(fold(fold(sum, value.x), value.y), value.z)
end

-- Each is tried on many numbers, and what it returns is summed up.
-- stylua: ignore
local SAMPLED = {
  { "%", function(a, b) return a * 1000 % b end },
  { "^", function(a, b) return math.abs(a) ^ b + a ^ 2 + a ^ 3 + math.abs(b) ^ 0.5 end },
  { "fmod", function(a, b) return math.fmod(a * 1000, b) + math.modf(a) + math.ldexp(math.frexp(b), 3) end },
  { "rounding", function(a, b) return math.round(a) + math.floor(a / b) + math.ceil(b) end },
  { "trigonometry", function(a, b) return math.sin(a) + math.cos(b) + math.tan(a) + math.atan2(a, b) end },
  { "inverses", function(a, b) return math.asin(a / 10) + math.acos(b / 10) + math.atan(a) end },
  { "exponents", function(a, b) return math.exp(a) + math.sinh(b) + math.cosh(a) + math.tanh(b) end },
  { "logarithms", function(a, b) return math.log(a * a) + math.log10(b * b) + math.log(a * a, 3) end },
  { "angles", function(a, b) return math.deg(a) + math.rad(b) end },
  { "lerp", function(a, b, c) return math.lerp(a, b, c) + math.map(a, -10, 10, b, c) end },
  { "noise", function(a, b, c) return math.noise(a, b, c) end },
  { "dot", function(a, b, c) return vector.dot(vec(a, b, c), vec(c, a, b)) end },
  { "cross", function(a, b, c) return vector.cross(vec(a, b, c), vec(c, a, b)) end },
  { "magnitude", function(a, b, c) return vector.magnitude(vec(a, b, c)) end },
  { "normalize", function(a, b, c) return vector.normalize(vec(a, b, c)) end },
  { "vector lerp", function(a, b, c) return vector.lerp(vec(a, b, c), vec(c, a, b), a) end },
  { "vector angle", function(a, b, c) return vector.angle(vec(a, b, c), vec(c, a, b)) end },
  { "vector arithmetic", function(a, b, c) return vec(a, b, c) * b + vec(c, a, b) / c end },
  { "format", function(a, b, c) return string.format("%g %.3f %e %.17g", a * 1e30, b, c, a) .. tostring(vec(a, b)) end },
  { "tonumber", function(a) return tonumber(tostring(a * 1e-200)) end },
}

local function show(name, ...)
  local texts = {}
  for index = 1, select("#", ...) do
    texts[index] = tostring((select(index, ...)))
  end
  print(name .. ": " .. table.concat(texts, " "))
end

local function sample(action)
  local sum = 0
  for _ = 1, 300 do
    sum = fold(sum, action(random.number(-10, 10), random.number(-10, 10), random.number(-10, 10)))
  end
  return sum
end

local function attempt(action, ...)
  local ok, value = pcall(action, ...)
  return ok and value or "refused"
end

-- The arguments come from a table, so that the compiler cannot work the answers out.
local function show_edges(zero, huge)
  local nan = zero / zero
  show("not a number", nan, string.format("%f %g %e", nan, -nan, nan), string.format("%f %g", 1 / zero, -1 / zero))
  show("halves", string.format("%.0f %.0f %.1f %.2f", zero + 0.5, zero + 2.5, zero + 0.25, zero + 0.125))
  show("zeros", math.min(zero, -zero), math.max(-zero, zero), math.round(zero - 0.2), -zero % 1, math.abs(-zero))
  show("extremes of nan", math.min(nan, 1), math.min(1, nan), math.max(nan, 1), math.max(1, nan), math.sign(nan))
  show("texts", tonumber("0x1p4"), tonumber("0xffffffffff"), tonumber("1e400"), tonumber("1e-320"), tonumber("z", 36))
  for _, number in ipairs({ nan, huge, -huge, 1 / zero, 2 ^ 63 + zero, 2 ^ 40 + zero, zero - 5 }) do
    show("integer " .. tostring(number), attempt(string.format, "%d %x", number, number))
    show("bits " .. tostring(number), bit32.bor(number), bit32.lshift(1, number), attempt(require("bit").tobit, number))
    show("index " .. tostring(number), attempt(string.sub, "abc", number), attempt(string.sub, "abc", 1, number))
  end
end

events.on("start", function()
  for index = 1, 12 do
    local blueprint = { body = {}, collider = {}, rotation = index }
    world.spawn(blueprint, { position = vec(math.sin(index) / 2, index * 1.1) })
  end
  world.spawn({ collider = {}, position = vec(0, -1) })
end)

events.on("tick", function()
  local case = SAMPLED[game.tick()]
  if case then
    show(case[1], sample(case[2]))
  elseif game.tick() == 120 then
    show_edges(unpack({ 0, 1e300 }))
    game.set_outcome("won")
  end
end)
