-- A second camera looks down on the island, with marks over its view for the keeper and the lamps.

local island = require("island")
local view = require("view")

local SIZE, METRES, ALTITUDE, MIDDLE = 180, 64, 300, vec(3, 0, 3)
-- The camera stands a little to the south, so that north is up.
local FROM_ABOVE = { position = MIDDLE + vec(0, ALTITUDE, 1), target = MIDDLE, fov = METRES / ALTITUDE }

local canvas = draw.new_canvas("minimap", { size = vec(SIZE, SIZE), scene = { ambient = "#707888" } })

---@param entity Entity
---@return vector
local function place_of(entity)
  local offset = (entity:position() - MIDDLE) * SIZE / METRES
  return vec(SIZE / 2 + offset.x, SIZE / 2 + offset.z)
end

local function draw_marks()
  for _, lamp in ipairs(world.tagged("lamp")) do
    local place = place_of(lamp)
    draw.circle(place.x, place.y, 6, "#11162a")
    draw.circle(place.x, place.y, 4.5, "#ffd080", { outline = lamp:has_tag("unlit") and 1.5 or nil })
  end
  draw.push({ position = place_of(island.keeper), angle = -view.yaw })
  draw.polygon({ vec(0, -11), vec(8, 8), vec(0, 5), vec(-8, 8) }, "#11162a")
  draw.polygon({ vec(0, -7), vec(5, 5), vec(0, 3), vec(-5, 5) }, "#ffffff")
  draw.pop()
end

events.on("start", function()
  camera.show_on(canvas, FROM_ABOVE)
end)

events.on("draw", function()
  draw.on_canvas(canvas)
  draw_marks()
  draw.on_screen()
  local left = draw.size() - SIZE - 24
  draw.rect(left - 4, 20, SIZE + 8, SIZE + 8, "#11162ae6", { radius = 6 })
  draw.image(canvas, left + SIZE / 2, 24 + SIZE / 2)
end)
