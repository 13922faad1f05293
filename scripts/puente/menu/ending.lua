-- The end of the campaign: trains cross the player's last bridge under fireworks, and all the others pass in review.

local backdrop = require("menu.backdrop")
local depth = require("view.depth")
local entries = require("menu.entries")
local faults = require("faults")
local letters = require("lib.text")
local medal = require("screens.medal")
local picture = require("screens.picture")
local progress = require("progress")
local session = require("session")
local text = require("text")
local ui = require("lib.ui")
local viewport = require("view.viewport")

local ending = {}

local style = data.puente.view
local show = style.ending
local HEADER, FOOTER = 150, 200
local CARD_WIDTH, CARD_HEIGHT, GAP = 210, 116, 10

--- The levels that are won.
---@type MenuEntry[]
local gallery = {}
---@type Tally
local tally
---@type MenuEntry?
local finale = nil
local spent, opened_at = 0, 0

---@return PuenteLevel
function ending.level()
  return finale and finale.level or backdrop.level()
end

local function send_train()
  if finale then
    session.exhibit(assert(finale.level), assert(finale.best).beams)
  end
end

function ending.reload()
  local campaign = entries.campaign(entries.pages())
  tally = entries.tally(campaign)
  gallery = {}
  finale = nil
  spent = 0
  for _, entry in ipairs(campaign) do
    if entry.level and entry.medals.won then
      table.insert(gallery, entry)
      spent = spent + (progress.cheapest_win(entry.id) or 0)
      finale = entry.best and not faults.first(entry.best.beams, entry.level) and entry or finale
    end
  end
  backdrop.set("dusk")
  send_train()
end

function ending.open()
  opened_at = game.tick()
  ending.reload()
  sound.play("assets/won.wav", { volume = 0.6 })
end

---@param low vector
---@param high vector
local function firework(low, high)
  local spark = table.clone(show.spark)
  local x = random.number(low.x - 10, high.x + 10, "fireworks")
  spark.position = vec(x, high.y + random.number(-3, 3, "fireworks"), depth.TRACKSIDE - 1)
  spark.color = show.colors[math.floor(game.tick() / show.firework_ticks) % #show.colors + 1]
  for ray = 1, show.rays do
    local angle = 2 * math.pi * ray / show.rays
    spark.velocity = vec(math.cos(angle), math.sin(angle)) * show.ray_speed
    particles.emit(spark)
  end
end

function ending.tick()
  local _, height = draw.size()
  local low, high = viewport.bounds(ending.level(), finale and assert(finale.best).beams or {})
  viewport.update(viewport.framing(low - vec(8, 0), high + vec(8, 2), HEADER, height - FOOTER))
  if game.tick() % show.firework_ticks == 0 and not game.reduced_motion() then
    firework(low, high)
  end
  if session.shown and session.shown.time > show.phase_seconds * #session.level.phases then
    send_train()
  end
end

---@param y number
local function draw_gallery(y)
  local width, pitch = draw.size(), CARD_WIDTH + GAP
  local fits = #gallery * pitch <= width
  local moved = (game.tick() - opened_at) / 60 * show.gallery_speed
  local scroll = fits and (#gallery * pitch - GAP - width) / 2
    or game.reduced_motion() and math.floor(moved / (5 * pitch)) * 5 * pitch
    or moved
  local first = fits and 0 or math.floor(scroll / pitch)
  for place = first, fits and #gallery - 1 or first + math.ceil(width / pitch) do
    local entry, x = gallery[place % #gallery + 1], place * pitch - scroll
    local level = assert(entry.level)
    draw.rect(x, y, CARD_WIDTH, CARD_HEIGHT, style.card_color, { radius = 8 })
    picture.draw(level, entry.best and entry.best.beams, x + 5, y + 5, CARD_WIDTH - 10, CARD_HEIGHT - 34)
    local taken = medal.row(level, entry.medals, x + CARD_WIDTH - 6, y + CARD_HEIGHT - 15, 8)
    local font = { size = 15, color = style.interface.text }
    letters.line(level.title, x + 8, y + CARD_HEIGHT - 25, CARD_WIDTH - 18 - taken, font)
  end
end

---@return string? screen
function ending.draw()
  local width, height = draw.size()
  draw.rect(0, 0, width, HEADER + 60, "#141826e0", { fade = "#14182600" })
  draw.rect(0, height - FOOTER - 40, width, FOOTER + 40, "#14182600", { fade = "#141826f0" })
  local heading = { size = 52, color = style.interface.accent, align = "center" }
  letters.line(locale.text("ending-title"), width / 2, 22, width - 80, heading)
  local story = tally.won < tally.levels and "ending-gaps" or tally.held < tally.medals and "ending-won" or "ending-all"
  local font = { size = 20, color = style.interface.text, align = "center", wrap = 900 }
  draw.text(locale.text(story, { left = tally.levels - tally.won }), width / 2, 94, font)
  draw_gallery(height - FOOTER + 10)
  local totals = locale.text("tally", tally) .. " · " .. locale.text("ending-spent", { cost = text.money(spent) })
  letters.line(totals, 40, height - 50, width - 320, { size = 20, color = style.interface.text })
  local options = { size = 18, primary = true, hint = text.hint("ui_back") }
  if ui.button(locale.text("map"), width - 220, height - 60, 180, 44, options) or ui.back() then
    game.restart()
  end
  return nil
end

return ending
