-- The game that plays behind the menu. A curtain closes over each change, and the change waits for it, so
-- running down the list of games loads none of them.

local timing = data.menu.menu

local preview = {}

---@type string?, string?
local wanted, playing = nil, nil
local curtain = 1

---@param game_id string?
function preview.want(game_id)
  wanted = game_id
end

---@return boolean
function preview.is_playing()
  return playing ~= nil
end

function preview.draw_curtain()
  if curtain > 0 then
    local width, height = draw.size()
    draw.rect(0, 0, width, height, draw.alpha(data.menu.colors.night, curtain))
  end
end

events.on("tick", function(dt)
  if wanted == playing then
    curtain = math.max(0, curtain - dt / timing.fade_seconds)
  elseif curtain < 1 then
    curtain = math.min(1, curtain + dt / timing.preview_delay_seconds)
  else
    playing = wanted
    app.preview(playing)
  end
end)

return preview
