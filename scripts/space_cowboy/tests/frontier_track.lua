-- `python3 tools/space_cowboy/fairness.py` flies a hundred seeds, and a thousand with a pilot who errs.

local course = require("tests.support.course")
local frontier = require("tests.support.frontier")
local pod = require("pod")
local regions = require("regions")
local run = require("run")
local scenery = require("scenery")
local track = require("track")

local all_pieces = data.space_cowboy.set_pieces
local test = frontier.test

local AUTOPILOT = { settings = { autopilot = true } }

local function sorted_keys(entries)
  local ids = {}
  for id in pairs(entries) do
    table.insert(ids, id)
  end
  table.sort(ids)
  return ids
end

spec.test("with no level, and with the one that `run` takes, the setting picks the mode", function()
  spec.tick()
  spec.equal({ levels.list()[1], spec.observe().result.regions }, { "auto", 1 })
end, { level = "auto", settings = { mode = "frontier" } })

spec.test("Classic has nothing of Frontier's", function()
  spec.tick()
  spec.equal(sorted_keys(spec.observe().result), { "peak_speed", "score", "sections", "speed", "time" })
  spec.equal({ #sorted_keys(data.space_cowboy.obstacles.kinds), world.count("pickup") }, { 6, 0 })
end, { level = "classic", settings = { mode = "frontier" } })

test("every region comes before any comes again, five gates apart, and each gate adds 5 m/s", function()
  local entered, gates = { scenery.region }, {}
  events.on("space_cowboy.region_entered", function(id)
    table.insert(entered, id)
    table.insert(gates, track.crossed)
  end)
  frontier.skip_to(31)
  spec.tick()
  assert(spec.find_text(regions.get(entered[#entered]).name))
  table.sort(entered)
  spec.equal({ entered, gates }, { sorted_keys(data.space_cowboy.frontier_regions), { 4, 9, 14, 19, 24, 29 } })
  spec.equal({ spec.observe().result.regions, spec.observe().result.speed }, { 7, 195 })
end)

test("the track gets no emptier as it gets faster, and what the pod has passed goes", function()
  local counts, lengths = { 0, 0, 0 }, { 0, 0, 0 }
  frontier.skip_to(61, function(section)
    local third = math.ceil((section.index - 1) / 20)
    lengths[third] = lengths[third] + section.length
    for _, obstacle in ipairs(course.obstacles_of(section)) do
      counts[third] = counts[third] + (obstacle:has_tag("set_piece") and 0 or 1)
    end
  end)
  assert(counts[2] / lengths[2] >= counts[1] / lengths[1] and counts[3] / lengths[3] >= counts[1] / lengths[1])
  assert(#track.sections <= 4 and world.count() < 1000)
end)

test("the track ahead is built the same again after a boost", function()
  local section = track.sections[#track.sections]
  local layout, piece = course.layout(section), section.set_piece
  spec.input({ down = "w" })
  spec.tick(30)
  track.rebuild_ahead()
  assert(piece and not section.entity:exists())
  spec.equal({ course.layout(track.section(section.index)), track.section(section.index).set_piece }, { layout, piece })
end)

test("the autopilot flies every set piece untouched at 200 m/s, and each is announced two seconds ahead", function()
  local ids, announced, cleared, first = sorted_keys(all_pieces), {}, {}, 30
  assert(#ids >= 20)
  rules.wrap("space_cowboy.next_section", function(inner, index, speed)
    local plan = inner(index, speed)
    plan.set_piece, plan.obstacles = ids[index - first], 0
    return plan
  end)
  rules.wrap("space_cowboy.speed_step", function(inner, index, speed)
    return speed < 200 and inner(index, speed) or 0
  end)
  frontier.skip_to(first)
  events.on("space_cowboy.set_piece_ahead", function(id, section)
    assert(section.start + section.length * all_pieces[id].from - run.distance() > 2 * section.speed, id)
    table.insert(announced, id)
  end)
  events.on("space_cowboy.set_piece_cleared", function(id)
    table.insert(cleared, id)
  end)
  events.on("space_cowboy.scraped", function()
    error("a scrape in " .. announced[#announced])
  end)
  while #cleared < #ids and not course.crashed() do
    spec.tick(60)
  end
  spec.equal({ announced, cleared }, { ids, ids })
end, AUTOPILOT)

for _, speed in ipairs({ 0, 40 }) do
  test("the train's gap is on the lane for a pod that boosts by " .. speed .. " m/s", function()
    data.space_cowboy.frontier.boost.braking = 0
    frontier.skip_to(3)
    track.surge = speed
    pod.entity:teleport(vec(track.lane_at(track.travelled), 2, 0))
    spec.tick_until(function()
      return track.crossed == 3 or course.crashed()
    end, 400)
    spec.equal(run.phase, "flying")
  end, { level = "tests/levels/train.json", settings = { autopilot = true } })
end

test("a pod that leaves the lane hits the train", function()
  frontier.skip_to(3)
  local section, hit = track.section(3), nil
  for _, obstacle in ipairs(course.obstacles_of(section)) do
    obstacle:destroy()
  end
  local gap = track.lane_at(section.start + section.length * all_pieces.train.from)
  pod.entity:teleport(vec(gap - 16 * (gap < 0 and -1 or 1), 2, 0))
  events.on("space_cowboy.crashed", function(_, obstacle)
    hit = obstacle
  end)
  spec.tick_until(course.crashed, 400)
  assert(hit:has_tag("boxcar"))
end, { level = "tests/levels/train.json" })

test("a region that a mod made for Classic keeps its place, and its kind of obstacle is in every region", function()
  local kinds = data.space_cowboy.obstacles.kinds
  kinds.monolith = table.clone(kinds.spire)
  kinds.monolith.weight = 20
  data.space_cowboy.regions.grove = { first_section = 6, sections = 1 }
  frontier.skip_to(6)
  spec.equal(scenery.region, "grove")
  frontier.skip_to(10)
  assert(world.count("monolith") > 3)
end)

test("a region's script dresses its sections, and runs while the pod is in it", function()
  local calls = {}
  local function note(name)
    return function()
      calls[#calls + 1] = calls[#calls] ~= name and name or nil
    end
  end
  regions.define("grove", { dress = note("dress"), enter = note("enter"), tick = note("tick"), leave = note("leave") })
  data.space_cowboy.regions.grove = { first_section = 6, sections = 1 }
  frontier.skip_to(6)
  spec.tick(2)
  frontier.skip_to(7)
  spec.equal(calls, { "dress", "enter", "tick", "leave" })
end)

test("speed brings in layers of the music, and a region brings its own", function()
  local volumes = require("frontier.music").volumes
  frontier.clear()
  spec.tick(8)
  local first = regions.get(scenery.region).music
  assert(volumes[first] > 0 and volumes["assets/music/gallop.ogg"] > 0 and volumes["assets/music/tune.ogg"] == 0)
  frontier.skip_to(20)
  spec.tick(10)
  assert(
    volumes[first] == 0 and volumes[regions.get(scenery.region).music] > 0 and volumes["assets/music/tune.ogg"] > 0
  )
end)
