-- The motion and the sounds that all widgets share.

local theme = require("widgets.theme")

local feel = {}

local CLOSE_ENOUGH = 0.004

--- One tick of a glide toward `target`.
---@param value number
---@param target number
---@return number
function feel.ease(value, target)
  if math.abs(target - value) < CLOSE_ENOUGH or game.reduced_motion() then
    return target
  end
  return value + (target - value) * theme.ease_per_tick
end

---@param pitch? number
function feel.click(pitch)
  sound.play("assets/ui_click.wav", { volume = theme.volume, pitch = pitch })
end

---@param pitch? number
function feel.move(pitch)
  sound.play("assets/ui_move.wav", { volume = theme.volume, pitch = pitch })
end

return feel
