language-name = English
press-a-key = Press a key

## Keys. Letters, digits and F1 to F12 go by their own names.

key-left = Left
key-right = Right
key-up = Up
key-down = Down
key-space = Space
key-enter = Enter
key-escape = Escape
# On a button, where there is little room.
key-escape-short = Esc
key-tab = Tab
key-backspace = Backspace
key-delete = Delete
key-insert = Insert
key-home = Home
key-end = End
key-page_up = Page up
key-page_down = Page down
key-shift = Shift
key-ctrl = Ctrl
key-alt = Alt
key-super = Super
key-minus = Minus
key-equal = Equal
key-comma = Comma
key-period = Period
key-slash = Slash
key-backslash = Backslash
key-semicolon = Semicolon
key-apostrophe = Apostrophe
key-grave = Grave
key-left_bracket = Left bracket
key-right_bracket = Right bracket
key-mouse_left = Mouse left
key-mouse_right = Mouse right
key-mouse_middle = Mouse middle
key-pad_south = Pad south
key-pad_east = Pad east
key-pad_west = Pad west
key-pad_north = Pad north
key-pad_left = Pad ←
key-pad_right = Pad →
key-pad_up = Pad ↑
key-pad_down = Pad ↓
key-pad_left_shoulder = L1
key-pad_right_shoulder = R1
key-pad_left_trigger = L2
key-pad_right_trigger = R2
key-pad_select = Select
key-pad_start = Start
key-pad_left_stick = L3
key-pad_right_stick = R3
key-pad_left_stick_left = L stick ←
key-pad_left_stick_right = L stick →
key-pad_left_stick_up = L stick ↑
key-pad_left_stick_down = L stick ↓
key-pad_right_stick_left = R stick ←
key-pad_right_stick_right = R stick →
key-pad_right_stick_up = R stick ↑
key-pad_right_stick_down = R stick ↓

## Numbers

# Between groups of three digits.
digit-group-mark = ,
decimal-mark = .

## Actions

action-ui_click = Click
action-ui_accept = Accept
action-ui_back = Back
action-ui_clear = Clear
action-ui_up = Up
action-ui_down = Down
action-ui_left = Left
action-ui_right = Right
action-ui_next = Next
action-ui_reverse = Reverse
action-ui_shortcut = Shortcut key
action-ui_page_up = Page up
action-ui_page_down = Page down
action-ui_first = First
action-ui_last = Last

## Settings

settings = Settings
back = Back
after-restart = Reduced motion and the game's own settings count from the next restart.
preference-volume = Volume
preference-music_volume = Music
preference-effects_volume = Sound effects
preference-fullscreen = Full screen
preference-quality = Quality
preference-reduced_motion = Reduced motion
preference-language = Language
quality-auto = Automatic
quality-low = Low
quality-medium = Medium
quality-high = High
system-language = The system's
keys = KEYS
clear-key-hint = { $key } clears the highlighted key
shares-key = Shares a key with { $action }
reset = Reset to defaults
key-clash = { $key } is also { $action } in { $owner }

## The pause menu

paused = Paused
resume = Resume
restart = Restart
quit = Quit
