-- Plays the tune of the landscape that is on screen.

local music = {}

---@type string?
local playing = nil

---@param theme table
function music.play(theme)
  if theme.music == playing then
    return
  end
  if playing then
    sound.stop(playing)
  end
  playing = theme.music
  if playing then
    sound.repeating(playing, { volume = data.puente.view.music_volume, music = true })
  end
end

return music
