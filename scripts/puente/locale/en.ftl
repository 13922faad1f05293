money = £{ $amount }
percent = { $amount }%
no-key = None

## The level menu

motto = Draw a bridge. Mind the budget. Send the train.
previous-page = Previous
next-page = More
page = Page { $page } of { $pages }
new-level = New level
leave = Leave
best = Best { $cost }
best-without-mods = No mods: { $cost }
best-with-mods = { $cost } with { $mods }
unplayable = Cannot be played
cannot-play = Cannot play { $problem }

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

## Why a beam is refused. The game capitalises these where they start a sentence.

bad-start = start at a yellow anchor or at the end of a beam
doubled = doubled: there is a beam there already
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

## The controls: what each does, how with the mouse, and how with the keys. A variable is the key of that action.

controls = Controls
close = Close
help-draw = Draw a beam
help-draw-mouse = Drag from an anchor or an end
help-draw-keys = Arrows, and { $place } at each end
help-remove = Remove
help-remove-mouse = Right-click or { $hold_to_remove }-click
help-remove-keys = Delete
help-move = Move a node
help-move-mouse = { $hold_to_move }-drag
help-move-keys = { $hold_to_move }+{ $place }, arrows, { $place }
help-read = Read a force
help-read-mouse = Point at a beam under test
help-read-keys = Arrows
help-pan = Pan
help-pan-mouse = Drag with the middle button
help-pan-keys = { $pan_up } { $pan_left } { $pan_down } { $pan_right }
help-zoom = Zoom
help-zoom-mouse = Wheel
help-zoom-keys = { $zoom_in } and { $zoom_out }; { $fit_view } fits the level

## The level editor

new-level-name = My level
tool-ground = Ground
tool-anchors = Anchors
tool-road = Road
hint-ground = Drag to shape the ground, or hold Enter and use the arrows.
hint-anchors = Click or press Enter to add or remove an anchor.
hint-road = Click or press Enter to set the road's level. The banks go with it.
save = Save
save-and-play = Save and play
saved-as = Saved in your levels as "{ $id }".
not-saved = Not saved: do that again to leave anyway
details = Name and budget
field-name = Name
field-hint = Hint
field-budget = Budget in £
field-theme = Landscape
field-train = Train
done = Done
no-anchor = There is no anchor to build from.
no-start = The train starts on the left, so the ground there must be level with the road.
no-goal = The ground at the flag should be level with the road.
