local course = require("tests.support.course")
local ghost = require("ghost")
local mode = require("mode")
local run = require("run")

-- Two seconds at x = 2, the same in both modes. In Frontier it stands 64 m along the track.
local PATHS = { classic = string.rep("Q0P", 21), frontier = string.rep("Q0800<0", 21) }

for id, path in pairs(PATHS) do
  spec.test("a " .. id .. " ride's recording has its ghost and its listing", function()
    spec.input({ down = "d" })
    course.crash(20)
    local seen = spec.observe()
    spec.equal(seen.ghost, { mode = id, path = store.get_record(mode.key("ghost 1")) })
    spec.equal({ seen.listing.details, seen.listing.seconds }, { "Seed 1", run.result.time })
  end, { level = id })

  spec.test("a rival from " .. id .. " sets the mode, is shown and is compared with", function()
    spec.tick(6)
    spec.equal({ mode.id, ghost.locate().x }, { id, 2 })
    assert(spec.find_text(id == "classic" and "RIVAL 0:02.00" or "RIVAL +60 m"))
    course.crash(20)
    assert(spec.find_text(5000 - run.result.score .. " short of your rival"))
  end, { rival = { ghost = { mode = id, path = path }, result = { score = 5000 } } })
end

for name, sent in pairs({
  ["no table"] = 7,
  ["an unknown mode"] = { mode = "other", path = PATHS.classic },
  ["half a sample"] = { mode = "frontier", path = "Q08" },
  ["other letters"] = { mode = "classic", path = "~~~~~~" },
}) do
  spec.test("a rival's ghost with " .. name .. " is left out", function()
    spec.tick(6)
    spec.equal({ ghost.duration(), run.phase }, { nil, "flying" })
  end, { rival = { ghost = sent } })
end
