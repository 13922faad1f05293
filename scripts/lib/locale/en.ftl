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
action-ui_page_up = Page up
action-ui_page_down = Page down
action-ui_first = First
action-ui_last = Last
