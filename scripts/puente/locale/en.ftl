money = £{ $amount }
percent = { $amount }%
no-key = None

## The level menu

motto = Draw a bridge. Mind the budget. Send the train.
previous-page = Previous
next-page = Next
new-level = New level
leave = Leave
best = Best { $cost }
best-without-mods = No mods: { $cost }
best-with-mods = { $cost } with { $mods }
unplayable = Cannot be played
cannot-play = Cannot play { $problem }
tally = { $won } of { $levels } levels · { $held } of { $medals } medals
won-with-other-mods = Each set of mods has its own medals. Levels won with other sets: { $count }
more-levels = More levels
role-lesson = Lesson
role-exam = Exam
map = Map

## My levels

my-levels = My levels
no-own-levels = You have no levels of your own yet. Make one, or enter a code that a friend sent you.
edit = Edit
rename = Rename
duplicate = Duplicate
share = Share
delete = Delete
copy-of = { $name } (copy)
delete-level = Delete a level
delete-question = Delete "{ $name }"?
keep-it = Keep it
delete-it = Yes, delete it
cancel = Cancel
# The keys of the keyboard on the screen, 13 to a row. Both must have as many.
keyboard = abcdefghijklmnopqrstuvwxyz1234567890.,'
keyboard-capitals = ABCDEFGHIJKLMNOPQRSTUVWXYZ!?-:;()£%&+/"
capitals = Capitals
space = Space
erase = Erase

## Codes

enter-code = Enter a code
open = Open
share-level = The level's code
share-bridge = The bridge's code
code-copied = It is on the clipboard. Paste it into a message, and a friend can open it with "{ enter-code }".
code-prompt = Paste the code of a level or a bridge with Ctrl+V, or Cmd+V on a Mac. It starts with PUENTE.
code-level = The level will be kept in { my-levels }.
code-bridge =
    { $count ->
        [one] A bridge of one beam, for { $cost }.
       *[other] A bridge of { $count } beams, for { $cost }.
    }
code-unknown = That is not a code. A code starts with PUENTE1- and goes on with letters and digits.
code-newer = This code was made by another version of Puente. Update Moonrail to open it.
code-cut-short = This code is cut short. Copy it again, all the way to its end.
code-damaged = This code is damaged: some of it has been changed. Ask for it again.
code-too-long = This is longer than any code that Puente makes.
code-no-level = This code needs the level "{ $id }", which you do not have. It may come with a mod.
code-bad-level = The level in this code cannot be played here, and may need a mod. { $problem }
code-bad-bridge = The bridge in this code cannot be read. { $problem }
too-big-to-share = this is too big for a code

## The ending

ending = The ending
ending-title = The line is open
ending-gaps =
    The first train has reached the capital.
    { $left ->
        [one] One gorge behind it still waits for your bridge.
       *[other] { $left } gorges behind it still wait for your bridges.
    }
ending-won = Trains run from the valley to the capital, and every bridge under them is yours. Thank you for playing. There are still medals to be won.
ending-all = Every bridge is yours, and so is every medal. No engineer could have built this line better. Thank you for playing.
ending-spent = built for { $cost }

## Building

cost = Cost { $cost }
budget = Budget { $budget }
levels = Levels
help = Help
edit-level = Edit level
undo = Undo
redo = Redo
clear = Clear
more-materials = More
reset = Reset
test-bridge = Test Bridge
run-train = Run Train
road = Road
move = Move
stroke = { $material } · { $length } m · { $cost }
tutorial-drag = Drag from here to the ring
tutorial-release = Let go on the ring
tutorial-test = Now click { test-bridge }, and then { run-train }
crossed-beams = The crossed beams do not fit this level. Point at one to see why.
tutorial-start = Move here, and press { $place }
tutorial-end = Now press { $place } on the ring
tutorial-click = Now click on the ring
tutorial-stop = Press { $ui_back }, and start again here
tutorial-test-keys = Now press { $test_bridge }, and then { $run_train }
stroke-splits = { $material } · { $length } m · { $cost } with the split
in-stock = { $material } ×{ $count }
commands = Commands
hint-chain-mouse = Each click lays the next beam. Right-click to stop.
hint-chain-keys = { $place } lays the next beam. { $ui_back } stops.
goal-won = Get across
goal-par = Par { $par }
goal-sound = Stress ≤ { $stress }
piston-title =
    { $count ->
        [one] This piston's length in each phase
       *[other] { $count } pistons' length in each phase
    }
piston-still = { $phase }: as drawn
piston-shrinks = { $phase }: pulls to { $length } m
piston-grows = { $phase }: pushes to { $length } m

## Selecting

select = Select
draw = Draw
copy = Copy
paste = Paste
mirror = Mirror
remove = Remove
hint-select-mouse = Drag a box around beams, or click them. With none selected, { copy } and { mirror } take the whole bridge.
hint-select-keys = Press { $place } at two corners of a box. With nothing selected, { copy } and { mirror } take the whole bridge.
hint-paste-mouse = Click to put the beams down. { mirror } turns them round.
hint-paste-keys = { $place } puts the beams down. { mirror } turns them round.
beams-copied =
    { $count ->
        [one] Copied one beam.
       *[other] Copied { $count } beams.
    }
stamp =
    { $count ->
        [one] One beam · { $cost }
       *[other] { $count } beams · { $cost }
    }

## A level's bridges

bridges = Bridges
slot = Design { $number }
empty-slot = Empty
restore-best = Restore my best
restore-sturdiest = Restore my sturdiest
no-win-yet = No win yet
cost-and-stress = { $cost } · { $stress }
opened-in-slot = The bridge is open as design { $number }.
replaced-in-slot = No design was empty, so the bridge replaced design { $number }. { undo } brings that back.
share-this-bridge = Share this bridge

## Why a beam is refused. The game capitalises these where they start a sentence.

bad-start = start at a yellow anchor or on a beam
doubled = doubled: there is a beam there already
in-rock = inside the rock: build in the open
off-the-grid = off the grid: part of it would be past the edge
nothing-new = nothing to add: those beams are there already
no-such-material = this level has no "{ $material }" (it offers { $offered })
no-length = no length: both ends are the same point
too-long = too long: { $length } m, and the longest is { $longest } m
in-zone = nothing may be built in the striped zone
out-of-stock = out of stock: this level has only { $count } of "{ $material }"
bad-stroke = a stroke of { $stroke } is out of reach (expected -{ $most } to { $most })
not-a-piston = only a piston has strokes
loose = not joined to any anchor: it will fall
over-budget = over budget: it would cost { $cost }, and the budget is { $budget }
faulty-beam = beam { $number }, { $ends }: { $cause }
faulty-design = beams: { $cause }

## Testing

pause = Pause
slow = Slow
fast = Fast
replay-collapse = Replay collapse
save-gif = Save GIF
tension = Tension
compression = Compression
peak-stress = Peak stress { $share }
joints-broken = Joints broken { $count }
broken = Broken
reading = { $kind } { $force } kN · { $share } of its limit
first-to-fail = First to fail: { $force } kN
point-at-beam = Point at a beam to read its force. Run the train when you are ready.
broke-by-itself = The bridge broke under its own weight.
rewinding = Rewinding…
slow-replay = Replay, in slow motion

## Phases

phase-train = Train
phase-oncoming = Oncoming train
phase-boats = Boats
gusts = Gusts of { $speed } m/s
tremors = Earthquake of { $strength } g
boat-hit = A boat hit the bridge.

## The verdict

level-won = Level won
level-lost = Level lost
train-fell = The train fell.
train-stalled = The train stalled.
train-arrived = The train reached the far side.
built-for = Built for { $cost }.
built-for-cheapest = Built for { $cost }: your cheapest yet.
next-level = Next level
keep-building = Keep building
try-again = Try again
choose-level = Choose a level
see-ending = Open the line
medal-new = New!
medal-held = Won before
listing-score = { $amount } under budget

## The controls: what each does, and how with the mouse, the keys and a pad. A variable is the key of that action.

controls = Controls
close = Close
help-draw = Draw a beam
help-draw-mouse = Drag from an anchor or an end
help-draw-keys = Arrows, and { $place } at each end
help-draw-pad = Direction pad or left stick, and { $place } at each end
help-chain = Draw a chain
help-chain-mouse = Click each point; right-click stops
help-chain-keys = { $place } at each point; { $ui_back } stops
help-chain-pad = { $place } at each point; { $ui_back } stops
help-split = Split a beam
help-split-mouse = Draw from a grid point along it
help-split-keys = The same
help-split-pad = Draw from a grid point along it
help-remove = Remove
help-remove-mouse = Right-click or { $hold_to_remove }-click
help-remove-keys = { $remove_selected }
help-remove-pad = { $remove }
help-move = Move a node
help-move-mouse = { $hold_to_move }-drag
help-move-keys = { $hold_to_move }+{ $place }, arrows, { $place }
help-move-pad = Hold { $hold_to_move } and press { $place }, move, { $place }
help-select = Copy and mirror
help-select-mouse = { select }, and drag a box; { $hold_to_move } adds
help-select-keys = { $select }, and { $place } at two corners
help-select-pad = { $commands } lists every command. Choose { select }, and press { $place } at two corners
help-read = Read a force
help-read-mouse = Point at a beam under test
help-read-keys = Arrows
help-read-pad = Move the cursor to a beam under test
help-pan = Pan
help-pan-mouse = Drag with the middle button
help-pan-keys = { $pan_up } { $pan_left } { $pan_down } { $pan_right }
help-pan-pad = Right stick
help-zoom = Zoom
help-zoom-mouse = Wheel
help-zoom-keys = { $zoom_in } and { $zoom_out }; { $fit_view } fits the level
help-zoom-pad = { $zoom_in } and { $zoom_out }; { $fit_view } fits the level

## The level editor

new-level-name = My level
tool-ground = Ground
tool-anchors = Anchors
tool-road = Road
tool-far-bank = Far bank
tool-water = Water
tool-zones = Zones
tool-boats = Boats
tool-tutorial = Tutorial
hint-ground = Shape the ground.
hint-anchors = Add or remove an anchor.
hint-road = Set the road's level, and the banks go with it.
hint-far-bank = Raise or lower the far bank, so that the road slopes.
hint-water = Set the river's height.
hint-zones = Mark where nothing may be built.
hint-boats = Mark the width and the height that a boat needs.
hint-tutorial = Draw the beams to suggest, in order.
gesture-brush-mouse = Drag along it.
gesture-brush-keys = Hold { $place } and move.
gesture-point-mouse = Click the place.
gesture-point-keys = Press { $place } at the place.
gesture-box-mouse = Drag a box.
gesture-box-keys = Press { $place } at two corners.
gesture-line-mouse = Drag each one.
gesture-line-keys = Press { $place } at each end.
gesture-remove-mouse = Right-click takes it back.
gesture-remove-keys = { $remove } takes it back.
flat-box = the box needs both a width and a height
save = Save
save-and-play = Save and play
saved-as = "{ $name }" is saved in { my-levels }.
draft-restored = Your unsaved changes are back. Undo drops them.
not-saved = Not saved: do that again to leave anyway
details = Name and rules
field-name = Name
field-hint = Hint
field-version = Version
field-budget = Budget in £
field-theme = Landscape
heading-medals = Medals
field-par = Par in £
field-low_stress = Highest stress for a medal
heading-traffic = Traffic
field-train = Train
field-oncoming = Oncoming train
field-phases = Phases
none = None
heading-weather = Wind and earthquakes
field-wind = Wind in m/s
field-earthquake = Earthquake in g
heading-materials = Materials
stock-unlimited = No limit
stock-count = At most { $count }
stock-none = Not on offer
done = Done
no-anchor = There is no anchor to build from.
no-start = The train starts on the left, so the ground there must be level with the road.
no-goal = The ground at the flag should be level with the road.
