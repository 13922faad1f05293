-- The last runs and the best ones.

local catalog = require("catalog")
local layout = require("lib.layout")
local page = require("page")
local ui = require("lib.ui")

local colors = data.menu.colors

local ROW_HEIGHT, TAB_WIDTH, TAB_HEIGHT, TICKS_PER_SECOND = 60, 150, 40, 60

local showing_best = false
--- The id of the replay whose row is to get the focus.
---@type string?
local returning_to = nil

-- The menu starts afresh after a replay, so the place in the list is saved.
events.on("start", function()
  local place = app.catalog().after_replay and store.get("replays_place")
  if place then
    showing_best, returning_to = place.best, place.replay
  end
end)

--- Game by game, with the highest score first.
---@param a CatalogReplay
---@param b CatalogReplay
---@return boolean
local function best_order(a, b)
  if a.game ~= b.game then
    return a.game < b.game
  elseif a.score ~= b.score then
    return (a.score or -math.huge) > (b.score or -math.huge)
  end
  return a.id < b.id
end

---@return CatalogReplay[]
local function listed()
  if not showing_best then
    return catalog.get().replays
  end
  local best = {}
  for _, replay in ipairs(catalog.get().replays) do
    if replay.best then
      table.insert(best, replay)
    end
  end
  table.sort(best, best_order)
  return best
end

--- What the game says of a run or, if it says nothing, what Moonrail knows.
---@param replay CatalogReplay
---@return Listing
local function listing_of(replay)
  local listing = replay.listing and table.clone(replay.listing)
    or { title = replay.level, details = locale.text("replay-seed", { seed = string.format("%d", replay.seed) }) }
  listing.seconds = listing.seconds or replay.ticks / TICKS_PER_SECOND
  if replay.score and not listing.score then
    listing.score = locale.text("replay-score", { score = string.format("%.9g", replay.score) })
  end
  return listing
end

---@param first string
---@param second string?
---@return string
local function joined(first, second)
  return second and first .. " · " .. second or first
end

---@param replay CatalogReplay
---@param x number
---@param y number
---@param width number
---@param height number
local function replay_row(replay, x, y, width, height)
  if ui.button("", x, y, width, height) then
    store.set("replays_place", { best = showing_best, replay = replay.id })
    app.watch(replay.id)
  end
  local all, listing, right = catalog.get(), listing_of(replay), x + width - 16
  page.line(joined(catalog.names(all.games, { replay.game }), listing.title), x + 16, y + 7, width - 480, { size = 20 })
  local mods = #replay.mods > 0 and locale.text("replay-mods", { mods = catalog.names(all.mods, replay.mods) }) or nil
  local details = joined(joined(replay.date, listing.details), mods)
  page.excerpt(details, x + 16, y + 34, width - 480, { size = 14, color = colors.muted })

  local outcome_color = replay.outcome == "won" and colors.good or colors.muted
  local outcome = locale.text("outcome-" .. replay.outcome)
  page.line(outcome, right - 330, y + 19, 110, { size = 18, color = outcome_color, align = "right" })
  local seconds = math.floor(listing.seconds or 0)
  local length = string.format("%d:%02d", math.floor(seconds / 60), seconds % 60)
  page.line(length, right - 245, y + 19, 75, { size = 18, align = "right" })
  if listing.score then
    local style = { size = 20, color = replay.best and colors.accent or colors.text, align = "right" }
    page.line(listing.score, right, y + 17, 225, style)
  end
end

local function replays_page()
  local x, y, width, height = page.begin(locale.text("page-replays"))
  local tabs = layout.row(x, y, TAB_HEIGHT, 6)
  for _, tab in ipairs({ "last", "best" }) do
    local options = { selected = showing_best == (tab == "best"), size = 18 }
    if ui.button(locale.text("tab-" .. tab), (tabs(TAB_WIDTH)), y, TAB_WIDTH, TAB_HEIGHT, options) then
      showing_best = tab == "best"
    end
  end

  local replays, top = listed(), TAB_HEIGHT + 12
  local id = showing_best and "best" or "last"
  local focus_row = table.find(replays, catalog.find(replays, returning_to))
  returning_to = nil
  ui.list(id, replays, x, y + top, width, height - top, replay_row, { row_height = ROW_HEIGHT, focus_row = focus_row })
  if #replays == 0 then
    local words = locale.text(showing_best and "no-scores" or "no-replays")
    page.empty(words, x, y, width, height)
  end
  if page.back_button() or ui.back() then
    page.go_home(locale.text("page-replays"))
  end
end

return replays_page
