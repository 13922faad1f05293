---@meta
-- Made by Moonrail from its bindings. Do not edit.

--- Events. Handlers run in the order in which they were registered. The runtime sends these:
---
--- | Event | When |
--- |---|---|
--- | `start` | Once, after every package has loaded. |
--- | `tick` (dt) | 60 times a second, after the timers. |
--- | `contact`, `separate` (a, b) | Two colliders began or ceased to touch, and one is a `sensor` or has `events`. When one is destroyed or expires, `separate` comes just before. |
--- | `break` (joint, force) | A joint broke. In one step, the most loaded comes first. |
--- | `step` | After each step of the world, and after those three. |
--- | `draw` | Last in each tick, with or without a display. |
--- | `reload` | Code, data or levels have changed: the time to rebuild what was spawned from them. |
--- | `catalog` | `app.catalog()` has changed. |
---@class moonrail.events
events = {}

--- Any other event's name has a dot, as in `"my_game.crashed"`, so that a misspelt `"tick"` is an error.
---@param event string
---@param handler function
---@return Hook
function events.on(event, handler) end

--- Ends a handler, a timer, a tween or the wrapper of a rule.
---@param hook Hook
function events.off(hook) end

--- Calls every handler now.
---@param event string
---@param ... any
function events.emit(event, ...) end

--- Timers and tweens. They count ticks, whatever the world's speed. `events.off` ends one.
---@class moonrail.timer
timer = {}

---@param seconds number
---@param action fun()
---@return Hook
function timer.after(seconds, action) end

---@param seconds number
---@param action fun()
---@return Hook
function timer.every(seconds, action) end

--- Calls `update` every tick with an amount that goes from 0 to exactly 1.
---@param seconds number
---@param update fun(amount: number)
---@param easing? "linear"|"in"|"out"|"in_out"|"overshoot"
---@return Hook
function timer.tween(seconds, update, easing) end

--- Runs a function that may call `timer.wait`, from the next tick on.
---@param script fun()
---@return Hook
function timer.run(script) end

--- Inside `timer.run`, pauses the function.
---@param seconds number
function timer.wait(seconds) end

--- Rules are the functions that a game lets mods change. A change survives reloads and comes off with its mod.
---@class moonrail.rules
rules = {}

--- Defines the rule `PACKAGE.name`, and returns the function that runs it with its wrappers.
---@generic F: function
---@param name string
---@param rule F
---@return F
function rules.define(name, rule) end

--- The full names of all rules.
---@return string[]
function rules.list() end

--- Puts `wrapper` around a rule. It gets the rule as it was, and then the rule's arguments. To replace the rule,
--- do not call `inner`. Mods that load later wrap those that load earlier.
---@param name string
---@param wrapper fun(inner: function, ...): any
---@return Hook
function rules.wrap(name, wrapper) end

--- Runs a rule by its full name.
---@param name string
---@param ... any
---@return any ...
function rules.call(name, ...) end

--- Seeded random numbers. Each package has a stream of its own, which `math.random` draws from too, so a mod's
--- dice never change the game's.
---@class moonrail.random
random = {}

--- A number from `low` up to `high`. Name a `stream` to keep one use of chance, such as a track, apart from others.
---@param low number
---@param high number
---@param stream? string
---@return number
function random.number(low, high, stream) end

--- A whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@param stream? string
---@return integer
function random.integer(low, high, stream) end

--- True with this probability.
---@param probability number
---@param stream? string
---@return boolean
function random.chance(probability, stream) end

--- One item of a list.
---@generic T
---@param list T[]
---@param stream? string
---@return T
function random.choice(list, stream) end

--- The package's saved data, which no other package can read. Values are what JSON can hold. `moonrail run` and
--- replays read it and never write the player's files.
---@class moonrail.store
store = {}

--- A new copy of what is saved under `key`.
---@param key string
---@return any
function store.get(key) end

--- Nil removes it.
---@param key string
---@param value any
function store.set(key, value) end

---@return string[]
function store.keys() end

--- Like `get`, for scores and wins. Each set of mods has records of its own.
---@param key string
---@return any
function store.get_record(key) end

--- Like `set`, unless `keeps_records` is false: then it does nothing. Returns whether the record was set.
---@param key string
---@param value any
---@return boolean
function store.set_record(key, value) end

--- False once the run has been rewound, edited or changed from the console, until `begin_attempt`.
---@return boolean
function store.keeps_records() end

--- Lets records count again. Call it where a game starts over without `game.restart`, and nothing that happened
--- before can help the player.
function store.begin_attempt() end

--- Entities. The core moves, interpolates and draws them, with no Lua call for each. Units are metres, seconds,
--- kilograms and radians, and y points up. `dimensions` in the game's `mod.json` chooses 2D or 3D.
---@class moonrail.world
world = {}

---@param blueprint Blueprint
---@param placement? Placement
---@return Entity
function world.spawn(blueprint, placement) end

--- A new list of the entities with a tag.
---@param tag string
---@return Entity[]
function world.tagged(tag) end

--- How many entities have a tag or, with none given, how many there are.
---@param tag? string
---@return integer
function world.count(tag) end

--- Destroys every entity and joint. The same spawns then give exactly the same motion again.
function world.clear() end

--- Sets the steps that the world takes each tick: 0 pauses it, 0.25 is smooth slow motion and 4 is fast
--- forward. A step is always 1/60 s, so results do not change. `tick` and timers go on; `step` follows this.
---@param speed number
function world.set_speed(speed) end

---@return number
function world.speed() end

---@param tag string
function world.destroy_all(tag) end

---@param tag string
---@param velocity Point
function world.set_velocity_all(tag, velocity) end

--- Changes their velocities by one tick of an acceleration, such as wind.
---@param tag string
---@param acceleration Point
function world.accelerate_all(tag, acceleration) end

--- Turns their velocities toward a target, by one tick's worth.
---@param tag string
---@param steering Steering
function world.steer_all(tag, steering) end

--- Deals with those that have left a region.
---@param tag string
---@param region Region
function world.confine_all(tag, region) end

--- A handle to an entity or a joint. It is a value, so it serves as a table key. Using one that was destroyed is
--- an error. Position, rotation and scale are within the parent, if there is one.
---@class Entity
local Entity = {}

---@return boolean
function Entity:exists() end

--- Destroys it with its children and its joints, after a `separate` event for each contact that they have.
--- Does nothing if it is gone already.
function Entity:destroy() end

---@return vector
function Entity:position() end

--- It glides there between two frames. A kinematic body carries what rests on it and pushes what is in its way.
---@param position Point
function Entity:set_position(position) end

--- It appears there with no glide, and carries and pushes nothing.
---@param position Point
function Entity:teleport(position) end

--- Where a point of the entity is in the world; by default, its origin.
---@param point? Point
---@return vector
function Entity:to_world(point) end

--- Pitch, yaw and roll. In 2D the angle is `z`.
---@return vector
function Entity:rotation() end

--- The same within the world.
---@return vector
function Entity:world_rotation() end

--- Like `set_position`, it glides, carries and pushes.
---@param rotation number|Point
function Entity:set_rotation(rotation) end

---@return vector
function Entity:scale() end

--- Scales its looks and its children, but not colliders.
---@param scale number|Point
function Entity:set_scale(scale) end

---@return vector
function Entity:velocity() end

--- A fixed body that is given one becomes kinematic.
---@param velocity Point
function Entity:set_velocity(velocity) end

--- Radians a second about each axis. In 2D it is `z`.
---@return vector
function Entity:spin() end

---@param spin number|Point
function Entity:set_spin(spin) end

--- Newtons during this tick's steps, at a point in the world or at the centre of mass.
---@param force Point
---@param point? Point
function Entity:apply_force(force, point) end

--- Newton-seconds, at once.
---@param impulse Point
---@param point? Point
function Entity:apply_impulse(impulse, point) end

--- Newton-metres during this tick's steps.
---@param torque number|Point
function Entity:apply_torque(torque) end

---@return number
function Entity:mass() end

---@param kind "dynamic"|"kinematic"|"fixed"
function Entity:set_body_kind(kind) end

--- For a joint: the force that it exerts on its body `a`, in newtons, in the step's last substep.
---@return vector
function Entity:force() end

--- For a hinge or a slider.
---@param motor Motor
function Entity:set_motor(motor) end

--- Nil removes it.
---@param look? Look|Look[]
function Entity:set_look(look) end

---@param tint Color
function Entity:set_tint(tint) end

--- Moves its sprites on through their sheets: 1 shows the cells that its looks name.
---@param frame integer
function Entity:set_frame(frame) end

--- Hides or shows it and its children. It still collides.
---@param visible boolean
function Entity:set_visible(visible) end

--- Nil stops it.
---@param emitter? Particles
function Entity:set_emitter(emitter) end

---@param tag string
---@return boolean
function Entity:has_tag(tag) end

---@param tag string
function Entity:add_tag(tag) end

---@param tag string
function Entity:remove_tag(tag) end

---@return Entity?
function Entity:parent() end

---@return Entity[]
function Entity:children() end

--- The first entity under it with a tag. It is an error if there is none.
---@param tag string
---@return Entity
function Entity:child(tag) end

--- Settings, joints and queries. A query sees an entity as soon as it is spawned or placed.
---@class moonrail.physics
physics = {}

---@param settings PhysicsSettings
function physics.configure(settings) end

--- The joint is an entity: it has `force`, `set_motor`, `exists` and `destroy`.
---@param joint Joint
---@return Entity
function physics.join(joint) end

--- The first collider along a ray.
---@param origin Point
---@param direction Point
---@param distance number
---@param filter? Filter
---@return Entity? entity
---@return number distance
---@return vector point
---@return vector normal
function physics.raycast(origin, direction, distance, filter) end

--- The first collider that a shape meets as it moves by `motion`. Nothing is too thin or too fast for it.
---@param volume Volume
---@param motion Point
---@param filter? Filter
---@return Entity? entity
---@return number distance
---@return vector point
---@return vector normal
function physics.sweep(volume, motion, filter) end

--- The entities whose colliders overlap a shape.
---@param volume Volume
---@param filter? Filter
---@return Entity[]
function physics.overlap(volume, filter) end

--- Named actions and the pointer. A package binds its actions in `data/input.json`, as in
--- `{"jump": ["space", "mouse_left"]}`, and players can bind them anew. `docs/formats.md` lists the keys.
---@class moonrail.input
input = {}

--- Whether it is held.
---@param action string
---@return boolean
function input.down(action) end

--- Whether it began in this tick.
---@param action string
---@return boolean
function input.pressed(action) end

--- Like `pressed`, but also while a held key repeats.
---@param action string
---@return boolean
function input.repeated(action) end

--- Whether it ended in this tick.
---@param action string
---@return boolean
function input.released(action) end

--- -1, 0 or 1, from two opposite actions.
---@param negative string
---@param positive string
---@return number
function input.axis(negative, positive) end

--- The names of the keys that an action is bound to, for hints.
---@param action string
---@return string[]
function input.keys(action) end

--- The keys and buttons that were pressed or repeated in this tick, for text fields and rebinding.
---@return string[]
function input.typed_keys() end

--- The keys that the window keeps for itself, and that no action ever gets.
---@return string[]
function input.reserved_keys() end

--- The text that was typed in this tick.
---@return string
function input.text() end

--- On the canvas. `camera.to_world` takes it from there.
---@return vector
function input.pointer() end

--- Notches turned in this tick; positive is away from the player.
---@return number
function input.wheel() end

--- Whether the window has the focus.
---@return boolean
function input.focused() end

---@param cursor "arrow"|"hand"|"crosshair"|"hidden"
function input.set_cursor(cursor) end

--- The camera. In 3D it sees from 0.3 m to 8 km.
---@class moonrail.camera
camera = {}

---@param view View
function camera.set(view) end

---@return vector
function camera.position() end

--- The world point under a canvas point. In 3D it is just in front of the camera, and the second result is
--- the direction of the ray from there.
---@param point Point
---@return vector
---@return vector
function camera.to_world(point) end

--- Where a world point is on the canvas, and whether it is in front of the camera.
---@param point Point
---@return vector
---@return boolean
function camera.to_screen(point) end

--- Light, sky and fog.
---@class moonrail.scene
scene = {}

--- What is left out returns to its default.
---@param environment Environment
function scene.set(environment) end

--- Immediate drawing, for the `draw` event: HUDs, menus and sketches. Each handler starts on the canvas, which
--- has its origin at the top left, y down, and at least 1280 by 720 units in any window.
---@class moonrail.draw
draw = {}

--- The canvas's width and height.
---@return number
---@return number
function draw.size() end

--- Draws what follows on the canvas, in front of everything.
function draw.on_screen() end

--- 2D: draws what follows on the canvas, behind the world.
function draw.on_backdrop() end

--- 2D: draws what follows in the world, in metres with y up, among the entities at `z`.
---@param z number
function draw.in_world(z) end

--- `x` and `y` are its lowest.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color Color
---@param style? FillStyle
function draw.rect(x, y, width, height, color, style) end

---@param x number
---@param y number
---@param radius number
---@param color Color
---@param style? FillStyle
function draw.circle(x, y, radius, color, style) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color Color
---@param width number
function draw.line(x1, y1, x2, y2, color, width) end

--- It may be concave.
---@param points Point[]
---@param color Color
---@param style? FillStyle
function draw.polygon(points, color, style) end

--- Centred on `x` and `y`.
---@param image string
---@param x number
---@param y number
---@param style? ImageStyle
function draw.image(image, x, y, style) end

--- Its width and height in pixels.
---@param image string
---@return number
---@return number
function draw.image_size(image) end

--- `y` is the top of its first line.
---@param text string|number
---@param x number
---@param y number
---@param style? TextStyle
function draw.text(text, x, y, style) end

--- The width and height that `draw.text` would cover.
---@param text string|number
---@param style? TextStyle
---@return number
---@return number
function draw.measure(text, style) end

--- Limits what follows on the screen to a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
function draw.clip(x, y, width, height) end

function draw.unclip() end

--- A colour's red, green, blue and alpha, each from 0 to 1.
---@param color Color
---@return number
---@return number
---@return number
---@return number
function draw.channels(color) end

--- The colour `amount` of the way from one to another.
---@param from Color
---@param to Color
---@param amount number
---@return string
function draw.mix(from, to, amount) end

--- The colour with its alpha multiplied.
---@param color Color
---@param alpha number
---@return string
function draw.alpha(color, alpha) end

--- Particles are for the eye only, and follow the world's speed. For a steady stream give an entity an `emitter`.
---@class moonrail.particles
particles = {}

---@param particles Particles
function particles.emit(particles) end

--- Sounds and music, from WAV, Ogg Vorbis, MP3 or FLAC files. A machine with no sound device plays in silence.
---@class moonrail.sound
sound = {}

---@param file string
---@param style? SoundStyle
function sound.play(file, style) end

--- Repeats a sound until `sound.stop`. Calling it again changes the style and does not restart the sound.
---@param file string
---@param style? SoundStyle
function sound.repeating(file, style) end

---@param file string
function sound.stop(file) end

--- The run.
---@class moonrail.game
game = {}

--- The running game's id.
---@return string
function game.id() end

---@return integer
function game.seed() end

--- Ticks since the start; there are 60 a second. It is 0 at file level, also in a reload.
---@return integer
function game.tick() end

--- The same in seconds.
---@return number
function game.time() end

--- The day on which the run began, in UTC, such as `"2031-12-24"`.
---@return string
function game.date() end

--- The id of the level that the run was started with.
---@return string?
function game.level() end

--- A new copy of the document given with `--load`, and the name of its file.
---@return any document
---@return string file
function game.loaded() end

--- Whether Moonrail's menu began this run, so that a title screen is in place. It is false after a restart.
---@return boolean
function game.from_menu() end

--- Whether the player asked for less shaking and flashing.
---@return boolean
function game.reduced_motion() end

--- The ids of the mods that are on.
---@return string[]
function game.mods() end

---@return "running"|"won"|"lost"
function game.outcome() end

--- `moonrail run` stops after the tick that wins or loses. In a window the game goes on.
---@param outcome "running"|"won"|"lost"
function game.set_outcome(outcome) end

--- Sets the `result` that `moonrail run` prints. The menu keeps the replays with the highest `score`.
---@param result any
function game.set_result(result) end

--- Ends this run after this tick, and begins a new one of the same game.
---@param launch? Launch
function game.restart(launch) end

--- Goes back to the menu or, if there was none, closes the window.
function game.quit() end

--- The game's levels: every `.json` or `.txt` file in `levels/GAME/` of the project, a package or the player's
--- folder. A level's id is its file's name without the ending.
---@class moonrail.levels
levels = {}

--- Their ids, in order.
---@return string[]
function levels.list() end

--- Saves a level in the player's folder. The game sees it after the next `reload` event or restart. So that
--- it cannot replace the player's own, a mod's level has an id that starts with the mod's and `_`.
---@param id string
---@param level any
function levels.save(id, level) end

---@class Level
---@field file string The name of its file. An error whose message starts with that and a colon is shown as a fault of that file.
---@field public package string? The package that brought it, if one did.
---@field own boolean Whether it is in the player's folder.
---@field data table? Its JSON. A reload edits this table in place.
---@field error string? Why there is no `data`.

---@param id string
---@return Level?
function levels.get(id) end

--- What Moonrail's menu is made with. Any package may call these, but they act only while the menu is the game.
---@class moonrail.app
app = {}

--- A new copy of what is installed and chosen; empty outside the menu. The `catalog` event says when it has changed.
---@return Catalog
function app.catalog() end

---@param game string
---@param launch? Launch
function app.play(game, launch) end

--- Shows a replay from the catalog.
---@param replay string
function app.watch(replay) end

--- Plays a game behind the menu, without its sound and screen drawing, as its manifest's `preview` says.
--- Nil stops it.
---@param game? string
function app.preview(game) end

---@param id string
---@param enabled boolean
function app.set_mod(id, enabled) end

--- Nil returns it to its default.
---@param package string
---@param name string
---@param value any
function app.set_setting(package, name, value) end

--- Nil returns the action to its default keys.
---@param package string
---@param action string
---@param keys? string[]
function app.set_keys(package, action, keys) end

--- Changes a field of the catalog's `preferences`.
---@param name string
---@param value any
function app.set_preference(name, value) end

--- Tests, in a package's `tests/*.lua`, for `moonrail test`. Each test gets a fresh run with no saved data, after
--- `start`, and can `require` the package's modules.
---@class moonrail.spec
spec = {}

--- How a test's run begins.
---@class TestOptions
---@field seed? integer 1 by default.
---@field level? string A level's id, or a file in the package.
---@field load? string|table A JSON file in the package, or the document itself.
---@field settings? table<string, any> As for `--set`.
---@field saved? table<string, any> What the package has saved.
---@field from_menu? boolean
---@field reduced_motion? boolean
---@field catalog? table What `app.catalog` returns.

--- What happens to the devices, as in an `--input` file.
---@class InputStep
---@field down? string|string[] Keys to press and hold.
---@field up? string|string[] Keys to let go.
---@field press? string|string[] Keys to tap.
---@field pointer? number[] Where the pointer goes first.
---@field wheel? number
---@field text? string
---@field focus? boolean

---@param name string
---@param body fun()
---@param options? TestOptions
function spec.test(name, body, options) end

--- Lets ticks pass; 1 by default.
---@param ticks? integer
function spec.tick(ticks) end

--- Lets ticks pass until `condition` holds, and returns how many. Fails after `most`.
---@param condition fun(): any
---@param most integer
---@return integer
function spec.tick_until(condition, most) end

--- Sends input, and lets the ticks pass that take it in: one, or two for a tap.
---@param step InputStep
function spec.input(step) end

--- The middle of the first drawn text that is `text` or, failing that, contains it.
---@param text string
---@return vector?
function spec.find_text(text) end

--- Clicks on a drawn text.
---@param text string
function spec.click(text) end

--- What shows from outside: the game's `result`, the `cursor`, and since the start the `sounds` played and the
--- `requests` made, such as `{"restart": {"seed": 7}}`, which a test's run does not carry out.
---@return {result: any, cursor: string, sounds: string[], requests: any[]}
function spec.observe() end

--- Compares tables by their contents.
---@param actual any
---@param expected any
function spec.equal(actual, expected) end

---@param actual number|vector
---@param expected number|vector
---@param tolerance number
function spec.near(actual, expected, tolerance) end

--- Expects an error whose message contains `text`.
---@param action fun()
---@param text string
function spec.fails(action, text) end

--- An entity to spawn. It can come straight from JSON.
---@class Blueprint
---@field position? Point Within its parent, if it has one.
---@field rotation? number|Point Radians: a number turns about z; a vector holds pitch (x), yaw (y) and roll (z).
---@field scale? number|Point
---@field velocity? Point Moves it every step, with or without a body.
---@field spin? number|Point Radians a second. A body turns about its centre of mass, and any other entity about its origin.
---@field parent? Entity
---@field tags? string|string[]
---@field look? Look|Look[]
---@field tint? Color Multiplies the colours of its own looks.
---@field visible? boolean
---@field emitter? Particles Particles that it gives off: `count` is per second, and vectors are relative to the entity.
---@field body? Body Only for an entity without a parent.
---@field collider? Collider|Collider[] These join the body of the entity's root, which gets a fixed one if it has none.
---@field lifetime? number Seconds of world time until it is destroyed.
---@field children? Blueprint[]

--- A rigid body.
---@class Body
---@field kind? "dynamic"|"kinematic"|"fixed" Forces move a dynamic body (the default), only scripts move a kinematic one, and a fixed one stays.
---@field mass? number Kilograms, on top of what its colliders weigh. A body with neither weighs 1.
---@field inertia? number kg·m² about each axis, on top of its colliders'. A body with none cannot turn.
---@field drag? number The rate at which it loses speed, per second.
---@field spin_drag? number
---@field gravity_scale? number
---@field lock_rotation? boolean
---@field bullet? boolean Keeps a fast body from passing unnoticed through moving bodies and sensors. Fixed ones stop any dynamic body.
---@field can_sleep? boolean A body at rest sleeps until it is disturbed; true by default.

--- One solid part of an entity. It keeps the scale that the entity had when it was spawned. Balls, capsules and
--- boxes are the quickest.
---@class Collider
---@field shape? "box"|"ball"|"capsule"|"cylinder"|"cone"|"polygon"|"mesh" `"box"` by default. Shapes are centred, with any long axis along y. 2D uses their outline.
---@field size? number|Point A box's sides; 1 by default.
---@field radius? number 0.5 by default.
---@field length? number Of a cylinder, a cone, or a capsule between its caps; 1 by default.
---@field points? Point[] A polygon's outline in the xy plane, or a mesh's corners.
---@field triangles? integer[] For a mesh: three places in `points` for each triangle, counter-clockwise from outside.
---@field position? Point Within the entity; for a query, within the world.
---@field rotation? number|Point
---@field scale? number|Point
---@field concave? boolean A polygon or mesh collides as its convex hull unless this is true.
---@field density? number In kg/m³, or kg/m² in 2D; 1 by default.
---@field mass? number In kilograms, in place of `density`.
---@field friction? number 0.5 by default. Two colliders rub with the mean of theirs.
---@field bounce? number 0 by default; the bouncier of two colliders decides.
---@field sensor? boolean Reports `contact` and `separate` events, and stops nothing.
---@field events? boolean Reports those events although it is solid.
---@field layer? string|string[] Any name; `"default"` by default.
---@field hits? string|string[] The layers that it touches; all by default. Two colliders touch only if each hits the other.

--- All but `background` are for 3D.
---@class Environment
---@field background? Color
---@field ambient? Color The light that reaches every side.
---@field sun? Sun
---@field sky? Sky
---@field fog? Fog
---@field shadows? Shadows

---@class FillStyle
---@field fade? Color The colour at the bottom of a rectangle or a polygon, or at the rim of a circle.
---@field outline? number Draws only a border of this width.
---@field radius? number Rounds a rectangle's corners.
---@field additive? boolean Adds to what is behind it, like light.

--- What a query may find.
---@class Filter
---@field layers? string|string[] Only colliders on these layers.
---@field tag? string Only colliders whose own entity has this tag.
---@field exclude? Entity Not this entity or its children.
---@field sensors? boolean Sensors too.

---@class Fog
---@field color? Color
---@field near? number The distance at which it begins.
---@field far? number The distance at which it hides everything.

---@class ImageStyle
---@field size? Point By default, its pixels. A negative side mirrors it.
---@field angle? number
---@field color? Color
---@field grid? Point The columns and rows of a sprite sheet.
---@field frame? integer The sheet's cell, from 1.
---@field pixelated? boolean

--- Points and the axis are in the world, as the bodies stand when they are joined.
---@class Joint
---@field kind? "fixed"|"hinge"|"slider"|"rope"|"spring" `"fixed"` by default.
---@field a? Entity
---@field b? Entity With none, `a` is joined to the ground.
---@field anchor? Point Where it holds `a`; by default, at its origin.
---@field anchor_b? Point Where it holds `b`; by default at `anchor` or, for a rope or a spring, at the origin of `b`.
---@field axis? Point Of a 3D hinge (z by default) or of a slider (x by default).
---@field limits? number[] The lowest and highest angle of a hinge, or offset of a slider.
---@field motor? Motor
---@field length? number A rope's longest or a spring's resting length; by default, the distance between the anchors.
---@field stiffness? number Of a spring, in N/m; 100 by default.
---@field damping? number Of a spring, in N·s/m; 1 by default. The solver adds `stiffness / (60 × substeps)`, which keeps any spring stable.
---@field break_force? number Above this many newtons the joint is destroyed, with a `break` event.
---@field response? number The share of each step's force that enters the reading and the test for breaking; 1 by default.
---@field collide? boolean Whether the two bodies still collide; false by default.

--- How a run begins.
---@class Launch
---@field seed? integer By default, a new one.
---@field level? string The level's id; by default, none.

--- One visible part of an entity. In 2D, parts are drawn in the order of their z, low to high.
---@class Look
---@field shape? "box"|"ball"|"capsule"|"cylinder"|"cone"|"polygon"|"mesh" `"box"` by default. Shapes are centred, with any long axis along y. 2D uses their outline.
---@field size? number|Point A box's sides; 1 by default.
---@field radius? number 0.5 by default.
---@field length? number Of a cylinder, a cone, or a capsule between its caps; 1 by default.
---@field points? Point[] A polygon's outline in the xy plane, or a mesh's corners.
---@field triangles? integer[] For a mesh: three places in `points` for each triangle, counter-clockwise from outside.
---@field position? Point Within the entity; for a query, within the world.
---@field rotation? number|Point
---@field scale? number|Point
---@field color? Color
---@field colors? Color[] One for each of `points`. In 2D, the triangles of one mesh should not overlap.
---@field model? string A glTF file, in place of a shape.
---@field image? string A PNG or JPEG that covers the shape.
---@field grid? Point The columns and rows of a sprite sheet.
---@field frame? integer The sheet's cell, from 1.
---@field pixelated? boolean
---@field glow? number 3D: from 0 (lit) to 1 (shows its own colour in any light).
---@field additive? boolean Adds to what is behind it, like light.
---@field shadow? boolean 3D: whether it casts one; true by default.
---@field fog? boolean 3D: whether fog hides it; true by default.

--- Drives a hinge (radians, N·m) or a slider (metres, N): `a` moves against `b`.
---@class Motor
---@field speed? number The speed to hold.
---@field target? number The position to hold.
---@field stiffness? number Force for each unit by which the position is off; 1,000,000 by default if there is a `target`.
---@field damping? number Force for each unit by which the speed is off; by default a tenth of any `stiffness`, or else 1,000,000.
---@field max_force? number

--- Round, soft particles that face the camera.
---@class Particles
---@field count? number 10 by default.
---@field position? Point In 2D its z orders drawing.
---@field area? number|Point The half-size of the box in which they appear.
---@field velocity? Point
---@field spread? number|Point The most that is added at random to the velocity along each axis; 1 by default.
---@field acceleration? Point
---@field drag? number The rate at which they lose speed, per second.
---@field life? number Seconds; 1 by default.
---@field size? number Their diameter; 0.3 by default.
---@field end_size? number
---@field color? Color
---@field end_color? Color By default they fade out.
---@field stretch? number Draws each as a streak, as long as the way that it travels in this many seconds.
---@field additive? boolean

--- What is left out stays as it is.
---@class PhysicsSettings
---@field gravity? Point `vec(0, -9.81)` at first.
---@field substeps? integer More make joints and stacks stiffer, and cost more; 4 at first.
---@field iterations? integer Solver passes in each substep; 1 at first.
---@field warm_joints? boolean Starts each joint from the force that it last carried, which stiffens structures; false at first.

--- Replaces fields of a blueprint, so that one blueprint serves many entities.
---@class Placement
---@field position? Point
---@field rotation? number|Point
---@field scale? number|Point
---@field velocity? Point
---@field spin? number|Point
---@field tint? Color
---@field parent? Entity
---@field tags? string|string[] Added to the blueprint's.

--- A box. An axis along which `max` is not above `min` is left free.
---@class Region
---@field min? Point
---@field max? Point
---@field edge? "bounce"|"wrap"|"stop"|"destroy" What happens to an entity that is outside; `"bounce"` by default.

--- The sun's shadows. They fall on level ground, not on other shapes.
---@class Shadows
---@field height? number The ground's y.
---@field color? Color Its alpha is their strength.

--- A gradient at infinity.
---@class Sky
---@field zenith? Color
---@field middle? Color The colour about 12° up.
---@field horizon? Color
---@field stars? number How bright they are.

---@class SoundStyle
---@field volume? number 1 by default.
---@field pitch? number 1 by default; 2 is an octave up.
---@field pan? number From -1 (left) to 1 (right).

---@class Steering
---@field target? Point
---@field speed? number The speed to reach; a negative one flees.
---@field acceleration? number In m/s²; unlimited by default.

---@class Sun
---@field direction? Point The way that the light travels.
---@field color? Color

---@class TextStyle
---@field size? number 24 by default. A line is 1.25 times as high.
---@field color? Color
---@field align? "left"|"center"|"right" Which side of the text is at `x`; `"left"` by default.
---@field font? string A TTF or OTF file. The built-in font has Latin, modern Greek and Cyrillic.
---@field wrap? number Breaks lines at this width.

--- What is left out stays as it is.
---@class View
---@field position? Point In 2D, the point in the middle of the canvas.
---@field target? Point 3D: the point to look at.
---@field roll? number Radians about the line of sight.
---@field fov? number 3D: the vertical field of view; 1 radian at first.
---@field height? number 2D: the metres from the top of the canvas to the bottom; 20 at first.
---@field cut? boolean Jumps there with no glide.

--- A shape for a query.
---@class Volume
---@field shape? "box"|"ball"|"capsule"|"cylinder"|"cone"|"polygon"|"mesh" `"box"` by default. Shapes are centred, with any long axis along y. 2D uses their outline.
---@field size? number|Point A box's sides; 1 by default.
---@field radius? number 0.5 by default.
---@field length? number Of a cylinder, a cone, or a capsule between its caps; 1 by default.
---@field points? Point[] A polygon's outline in the xy plane, or a mesh's corners.
---@field triangles? integer[] For a mesh: three places in `points` for each triangle, counter-clockwise from outside.
---@field position? Point Within the entity; for a query, within the world.
---@field rotation? number|Point
---@field scale? number|Point

--- A value of three 32-bit floats that costs no allocation. It adds, subtracts, and multiplies and divides by a
--- number or axis by axis. `vec(x, y, z)` makes one; `z` may be left out.
---@class vector
---@field x number
---@field y number
---@field z number
---@operator add(vector): vector
---@operator sub(vector): vector
---@operator mul(number|vector): vector
---@operator div(number|vector): vector
---@operator unm: vector

--- A vector, or a list of two or three numbers as JSON gives it.
---@alias Point vector|number[]

--- `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`, or red, green, blue and alpha from 0 to 1 as a list or a vector.
---@alias Color string|vector|number[]

--- A handler, a timer or the wrapper of a rule. `events.off` ends it.
---@class Hook

---@class Catalog
---@field version string Moonrail's.
---@field home string The player's folder.
---@field games CatalogPackage[]
---@field mods CatalogPackage[]
---@field libraries CatalogPackage[]
---@field replays CatalogReplay[] Newest first.
---@field preferences Preferences
---@field after_replay boolean? At the start: whether the player comes from watching one.

---@class CatalogPackage
---@field id string
---@field name string
---@field description string
---@field version string
---@field games string[] For a mod, the games that it is for; none means all.
---@field enabled boolean For a mod, whether it is on.
---@field preview boolean For a game, whether `app.preview` can show it.
---@field problem string? Why it cannot load.
---@field settings CatalogSetting[]
---@field actions CatalogAction[]

---@class CatalogSetting
---@field name string
---@field label string
---@field value boolean|number|string
---@field default boolean|number|string
---@field min number?
---@field max number?
---@field step number?
---@field choices string[]?

---@class CatalogAction
---@field name string
---@field keys string[]
---@field default string[]

---@class CatalogReplay
---@field id string For `app.watch`.
---@field game string
---@field level string?
---@field seed integer
---@field date string
---@field ticks integer
---@field outcome "running"|"won"|"lost"
---@field score number?
---@field mods string[]
---@field best boolean Whether it is among the game's highest scores.

---@class Preferences
---@field volume number From 0 to 1.
---@field fullscreen boolean
---@field quality "auto"|"low"|"medium"|"high"
---@field reduced_motion boolean


--- Every loaded package's data files, as `data.PACKAGE.FILE`.
---@type table<string, table<string, any>>
data = {}

--- This package's settings, which `data/settings.json` declares.
---@type table<string, any>
settings = {}

---@param x number
---@param y number
---@param z? number
---@return vector
function vec(x, y, z) end

---@type fun(value: any): string
typeof = nil

---@class vectorlib
---@field zero vector
---@field one vector
---@field create fun(x: number, y: number, z?: number): vector
---@field magnitude fun(v: vector): number
---@field normalize fun(v: vector): vector
---@field dot fun(a: vector, b: vector): number
---@field cross fun(a: vector, b: vector): vector
---@field angle fun(a: vector, b: vector, axis?: vector): number
---@field lerp fun(from: vector, to: vector, amount: number): vector
---@field floor fun(v: vector): vector
---@field ceil fun(v: vector): vector
---@field abs fun(v: vector): vector
---@field sign fun(v: vector): vector
---@field clamp fun(v: vector, min: vector, max: vector): vector
---@field min fun(...: vector): vector
---@field max fun(...: vector): vector
vector = {}

---@class mathlib
---@field clamp fun(x: number, min: number, max: number): number
---@field lerp fun(from: number, to: number, amount: number): number
---@field map fun(x: number, from_low: number, from_high: number, to_low: number, to_high: number): number
---@field noise fun(x: number, y?: number, z?: number): number
---@field round fun(x: number): integer
---@field sign fun(x: number): integer

---@class tablelib
---@field clear fun(t: table)
---@field clone fun(t: table): table
---@field create fun(count: integer, value?: any): table
---@field find fun(list: table, value: any, from?: integer): integer?
---@field freeze fun(t: table): table
---@field isfrozen fun(t: table): boolean
---@field move fun(from: table, first: integer, last: integer, at: integer, to?: table): table
---@field pack fun(...): table
---@field unpack fun(list: table, first?: integer, last?: integer): ...

---@class stringlib
---@field split fun(text: string, separator?: string): string[]

---@class coroutinelib
---@field isyieldable fun(): boolean

---@param action function
---@param handler function
---@param ... any
---@return boolean ok
---@return any ...
function xpcall(action, handler, ...) end

---@type fun(t: table|string): integer
rawlen = nil

---@class utf8library
---@field char fun(...: integer): string
---@field charpattern string
---@field codepoint fun(text: string, from?: integer, to?: integer): integer, ...
---@field codes fun(text: string): fun(): integer, integer
---@field len fun(text: string, from?: integer, to?: integer): integer?
---@field offset fun(text: string, count: integer, from?: integer): integer?
utf8 = {}

---@type table<string, fun(...: integer): integer>
bit32 = {}

---@type table<string, function>
buffer = {}
