local codes = require("codes")
local design = require("design")
local drafts = require("level_editor.drafts")
local help = require("tests.support.help")
local level_file = require("level_file")
local session = require("session")

local function beams_of(entries)
  return design.sorted(assert(design.read({ beams = entries })))
end

local TRUSS = beams_of(help.warren(16, 24, 3))

local function problem_of(code)
  local shared, problem = codes.read(code)
  assert(not shared, "it was read")
  return problem
end

local function says(code, words)
  assert(string.find(problem_of(code), words, 1, true), problem_of(code))
end

local function paste(code)
  spec.tick()
  spec.click("Enter a code")
  spec.input({ text = code })
  spec.tick()
end

spec.test("every bundled level comes back whole from a code that fits in a short message", function()
  for _, id in ipairs(levels.list()) do
    local source = levels.get(id).data
    local code = codes.write(source)
    spec.equal(assert(codes.read(code)).level.source, source)
    assert(#code < 700, id .. ": " .. #code)
  end
end)

spec.test("a level's code keeps fields of mods, any number and any alphabet", function()
  local extra = { flags = { true, false }, tiny = 1e-9, huge = -1e300, third = 1 / 3, name = "Мост 橋", none = {} }
  local source = drafts.with(drafts.blank(), "extra", extra)
  spec.equal(assert(codes.read(codes.write(source))).level.source, source)
end)

spec.test("a bridge comes back with its materials and strokes, at about three letters a beam", function()
  local mixed = beams_of({
    { { 0, 0 }, { 39, 29 }, "cable" },
    { { 5, 9 }, { 8, 7 }, "ram", { -0.25, 0.5 } },
    { { 6, 9 }, { 8, 7 }, "ram" },
    { { 7, 9 }, { 8, 7 } },
    { { 8, 9 }, { 9, 7 }, "from a mod" },
  })
  spec.equal(assert(codes.read(codes.write("07-arch", mixed))).beams, mixed)
  local long = beams_of(help.warren(4, 36, 3))
  assert(#codes.write("07-arch", long) < 30 + 3.5 * #long)
end)

spec.test("codes that players already have keep opening", function()
  spec.equal(assert(codes.read("PUENTE1-HWQwMi1raW5nLXBvc3QH5Ac/AHh+OQB4cj8AeH45R43l")).beams, TRUSS)
  spec.equal(
    assert(codes.read("PUENTE1-LzZAFRXBAaECFcEDoQI4gfoBKKUGMc8CASlJXykBMc8CEERNeSBsZXZlbDChAhgg9f/T")).level.source,
    drafts.blank()
  )
end)

spec.test("a code is found inside a message, across line breaks and in a quotation", function()
  local code = codes.write("02-king-post", TRUSS)
  local message = "Try this: " .. string.sub(code, 1, 20) .. "\r\n " .. string.sub(code, 21) .. " and beat it!"
  spec.equal(assert(codes.read(message)).beams, TRUSS)
  local quoted = "> “PUENTE1–"
    .. string.sub(code, 9, 20)
    .. utf8.char(0x200B)
    .. "\n> "
    .. string.sub(code, 21)
    .. "”"
  spec.equal(assert(codes.read(quoted)).beams, TRUSS)
end)

spec.test("a bad code gets a message that says what is wrong", function()
  local code = codes.write("02-king-post", TRUSS)
  says("hello", "not a code")
  says("PUENTE1-", "cut short")
  says(string.sub(code, 1, -8), "cut short")
  says((string.gsub(code, "^PUENTE1", "PUENTE2")), "another version")
  says(codes.write("inspector:gone", TRUSS), 'needs the level "inspector:gone"')
  says(codes.write(drafts.with(drafts.blank(), "materials", { "jelly" })), 'got "jelly"')
  says(codes.write(drafts.with(drafts.blank(), "hint", string.rep("x", 5000))), "longer than any code")
  says(codes.write("07-arch", { design.beam(vec(38, 1), vec(41, 1), "beam") }), "off the grid")
  for place = 11, #code - 4 do
    local other = string.sub(code, place, place) == "A" and "B" or "A"
    says(string.sub(code, 1, place - 1) .. other .. string.sub(code, place + 1), "damaged")
  end
end)

spec.test("a code with any bytes changed and a right checksum is refused, or can be shown", function()
  local picture = require("screens.picture")
  local content, read = assert(codes.unseal(codes.write(levels.get("12-suspension").data, TRUSS))), {}
  for _ = 1, 400 do
    local changed = table.clone(content)
    for _ = 1, math.random(3) do
      changed[math.random(#changed)] = math.random(0, 255)
    end
    local shared, problem = codes.read(codes.seal(changed))
    assert(shared or type(problem) == "string")
    table.insert(read, shared)
  end
  local shown = 0
  events.on("draw", function()
    for _, shared in pairs(read) do
      picture.draw(shared.level, shared.beams, 0, 0, 300, 120)
      shown = shown + 1
    end
  end)
  spec.tick()
  assert(shown > 0 and shown < 400)
end)

spec.test("a pasted level is previewed, kept among the player's own, and played", function()
  paste(codes.write(drafts.with(drafts.blank(), "name", "From Ada")))
  help.shows("From Ada")
  spec.equal(help.asked("save_level"), nil)
  help.press("enter")
  spec.equal(help.asked("save_level").level.name, "From Ada")
  spec.equal(help.asked("restart").level, help.asked("save_level").id)
end)

spec.test("a bad paste shows its message, opens nothing, and the next paste replaces it", function()
  paste("os.exit() -- Мост " .. string.rep("ж", 20000))
  help.shows("That is not a code")
  spec.click("Open")
  spec.equal(help.last_request(), nil)
  spec.input({ text = codes.write("02-king-post", TRUSS) })
  help.shows("A bridge of 7 beams, for £700")
  spec.click("Open")
  spec.equal(help.asked("restart").level, "02-king-post")
  spec.equal(store.get("next-bridge/02-king-post"), design.write(TRUSS))
end)

local MINE = { beams = { { { 16, 18 }, { 20, 18 } } } }

spec.test("a received bridge opens beside the player's own design, and wins nothing until it is tested", function()
  spec.equal({ session.slot, session.beams }, { 2, TRUSS })
  spec.equal({ store.get("design/02-king-post"), store.get("next-bridge/02-king-post") }, { MINE })
  spec.equal(session.medals, {})
end, {
  level = "02-king-post",
  saved = { ["design/02-king-post"] = MINE, ["next-bridge/02-king-post"] = { beams = help.warren(16, 24, 3) } },
})

spec.test("sharing a bridge copies its code, which takes a level of the player's own along", function()
  help.drag(16, 18, 20, 18)
  help.press("b")
  spec.click("Share this bridge")
  help.shows("It is on the clipboard")
  local shared = assert(codes.read(help.asked("copy").text))
  spec.equal({ shared.beams, shared.level.source }, { session.beams, level_file.load(game.level()).source })
end, { level = "tests/support/span-8.json" })
