---@meta
-- Made by Moonrail from its bindings. Do not edit.

--- A script acts by handling events. The handlers of an event run in the order in which they were registered. Moonrail
--- sends these:
---
--- | Event | Arguments | When |
--- |---|---|---|
--- | `start` | | Once, after every package has loaded. A handler that an edit adds runs at once. |
--- | `tick` | `dt`, which is 1/60 | 60 times a second, after the timers. |
--- | `contact` | The two entities | Two colliders began to touch, and one of them is a `sensor` or has `events`. |
--- | `separate` | The two entities | They stopped touching, or one is about to be destroyed or to reach its `lifetime`. |
--- | `break` | The joint, and the force in newtons | A joint broke. If several break in one step, the most loaded comes first. |
--- | `step` | | After each step of the world, and after its `contact`, `separate` and `break` events. |
--- | `draw` | | Last in each tick, with or without a display. |
--- | `reload` | | Code, data, levels or assets have changed in more than comments. Rebuild here what you worked out from them. |
--- | `catalog` | | `app.catalog()` has changed. |
---
--- Packages can send events of their own. Such a name must have a dot in it, so that a misspelt `"tick"` is an error
--- and not a new event.
---
--- ```lua
--- events.on("my_game.scored", function(points)
---   print("scored", points)
--- end)
---
--- events.on("start", function()
---   events.emit("my_game.scored", 10)
--- end)
--- ```
---@class moonrail.events
events = {}

--- Registers a function to be called each time that the event is sent.
---@param event string
---@param handler function
---@return Hook
function events.on(event, handler) end

--- Removes a handler, a timer, a tween or the wrapper of a rule. `hook` is the result of the call that added it.
---@param hook Hook
function events.off(hook) end

--- Sends one of a package's own events. It calls each handler with the other arguments before it returns.
---@param event string
---@param ... any
function events.emit(event, ...) end

--- Timers and tweens. They count ticks, so `world.set_speed` does not affect them. A time is rounded to whole ticks,
--- and is at least one tick. `events.off` cancels a timer.
---
--- ```lua
--- local opacity = 0
---
--- timer.run(function()
---   timer.wait(1)
---   timer.tween(0.5, function(amount)
---     opacity = amount
---   end, "out")
--- end)
--- ```
---@class moonrail.timer
timer = {}

--- Calls `action` once, after this many seconds.
---@param seconds number
---@param action fun()
---@return Hook
function timer.after(seconds, action) end

--- Calls `action` again and again, with this many seconds before each call.
---@param seconds number
---@param action fun()
---@return Hook
function timer.every(seconds, action) end

--- Calls `update` in every tick for this many seconds, with an amount that rises from 0 and ends at exactly 1. It rises
--- steadily with `"linear"` (the default). `"in"` starts slowly, `"out"` ends slowly, `"in_out"` does both, and
--- `"overshoot"` goes past 1 and comes back. `timer.ease` lists more.
---@param seconds number
---@param update fun(amount: number)
---@param easing? string
---@return Hook
function timer.tween(seconds, update, easing) end

--- Returns an easing's value at `amount`: 0 up to 0, and 1 from 1 on. Besides those of `timer.tween` there are the
--- usual families `sine`, `quad`, `cubic`, `quart`, `quint`, `expo`, `circ`, `back`, `elastic` and `bounce`. Each comes
--- in three forms, as in `"in_sine"`, `"out_sine"` and `"in_out_sine"`.
---@param easing string
---@param amount number
---@return number
function timer.ease(easing, amount) end

--- Starts `script` in the next tick, as a coroutine that can pause itself with `timer.wait`.
---@param script fun()
---@return Hook
function timer.run(script) end

--- Pauses the function that `timer.run` started, for this many seconds. It works only inside such a function.
---@param seconds number
function timer.wait(seconds) end

--- A rule is a function that a package lets mods change. A mod changes it by wrapping it. The wrapper lasts through
--- reloads, and is removed with its mod.
---
--- ```lua
--- -- In the game, whose id is my_game:
--- local price = rules.define("price", function(length)
---   return length * 10
--- end)
---
--- -- In a mod:
--- rules.wrap("my_game.price", function(inner, length)
---   return inner(length) / 2
--- end)
---
--- assert(price(4) == 20)
--- ```
---@class moonrail.rules
rules = {}

--- Defines a rule, whose full name is the package's id, a dot and `name`. Returns a function that runs the rule with
--- whatever wrappers it has at the time.
---@generic F: function
---@param name string
---@param rule F
---@return F
function rules.define(name, rule) end

--- Returns the full names of all rules, sorted.
---@return string[]
function rules.list() end

--- Changes the rule with this full name. `wrapper` is called in its place, with `inner` and then the rule's arguments.
--- `inner` is the rule as it was without this wrapper; to replace the rule, do not call it. The wrapper of a mod that
--- loads later goes around that of one that loads earlier.
---@param name string
---@param wrapper fun(inner: function, ...): any
---@return Hook
function rules.wrap(name, wrapper) end

--- Runs the rule with this full name, with its wrappers, and returns its results.
---@param name string
---@param ... any
---@return any ...
function rules.call(name, ...) end

--- Random numbers that follow from the run's seed. Each package has its own stream of them, which `math.random` uses
--- too, so a mod's random numbers never change the game's.
---
--- Each call can name a separate `stream` to use, with any string. Do that for something that must come out the same
--- however many numbers the rest of the package takes, such as a track.
---
--- ```lua
--- events.on("start", function()
---   local bend = random.number(-30, 30, "track")
---   local loot = random.chance(0.25) and random.choice({ "coin", "gem" }) or "nothing"
---   print(bend, loot, random.integer(1, 6))
--- end)
--- ```
---@class moonrail.random
random = {}

--- Returns a number from `low` up to, but not including, `high`.
---@param low number
---@param high number
---@param stream? string
---@return number
function random.number(low, high, stream) end

--- Returns a whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@param stream? string
---@return integer
function random.integer(low, high, stream) end

--- Returns true with this probability, which is from 0 (never) to 1 (always).
---@param probability number
---@param stream? string
---@return boolean
function random.chance(probability, stream) end

--- Returns one item of a list, which must not be empty.
---@generic T
---@param list T[]
---@param stream? string
---@return T
function random.choice(list, stream) end

--- Data that a package keeps from one run to the next. No other package can read it. A value may be anything that
--- JSON can hold, or a vector, also inside a table. Under `moonrail run` and in replays, a change lasts only for that
--- run, and the player's files stay as they are.
---
--- Records are values that must be earned fairly, such as high scores. They are kept apart from the other values, and
--- separately for each set of mods. A mod with only assets, texts or levels of its own does not count.
---
--- ```lua
--- events.on("start", function()
---   store.set("runs", (store.get("runs") or 0) + 1)
---
---   local score = 120
---   if score > (store.get_record("best") or 0) and store.set_record("best", score) then
---     print("A new record!")
---   end
--- end)
--- ```
---@class moonrail.store
store = {}

--- Returns a new copy of the value that is saved under `key`, or nil if there is none.
---@param key string
---@return any
function store.get(key) end

--- Saves a value under `key`. Nil removes the key.
--- Not at file level.
---@param key string
---@param value any
function store.set(key, value) end

--- Returns the keys that `store.set` has saved values under, sorted.
---@return string[]
function store.keys() end

--- Returns a new copy of the record that is saved under `key` for the mods that are on, or nil if there is none.
---@param key string
---@return any
function store.get_record(key) end

--- Returns the records that were saved under `key` with other sets of mods, so that a game can keep them in view. The
--- one that was set with no mods comes first, and then those with more and more.
---@param key string
---@return OtherRecord[]
function store.other_records(key) end

--- Saves a record under `key`, and returns true. While `store.keeps_records()` is false, it saves nothing and returns
--- false.
--- Not at file level.
---@param key string
---@param value any
---@return boolean
function store.set_record(key, value) end

--- Returns whether records can be set. It turns false when the run is rewound, edited or changed from the console,
--- and true again with a restart or `store.begin_attempt`.
---@return boolean
function store.keeps_records() end

--- Lets records be set again. Call it when your game starts over without `game.restart`, at a point where nothing
--- that happened earlier can help the player.
--- Not at file level.
function store.begin_attempt() end

--- The world holds the entities. Moonrail moves and draws them by itself, with no Lua call for each. Units are
--- metres, seconds, kilograms and radians, and y points up. `dimensions` in the game's `mod.json` chooses 2D or 3D.
---
--- The calls that end in `_all` act on every entity with a tag, and are much faster than a loop in Lua.
---
--- ```lua
--- local BEE = { tags = "bee", look = { shape = "ball", radius = 0.2, color = "#ffcf70" } }
---
--- events.on("start", function()
---   for x = 1, 10 do
---     world.spawn(BEE, { position = vec(x, 0) })
---   end
--- end)
---
--- events.on("tick", function()
---   world.steer_all("bee", { target = vec(0, 5), speed = 4, acceleration = 10 })
--- end)
--- ```
---@class moonrail.world
world = {}

--- Makes an entity, with its children, from a blueprint. The fields of `placement` replace the blueprint's.
--- If the blueprint, or its look, body, collider or emitter, is a table from `data` or from file level, the
--- entity follows edits to it.
--- Not at file level.
---@param blueprint Blueprint
---@param placement? Placement
---@return Entity
function world.spawn(blueprint, placement) end

--- Returns a new list of the entities that have the tag.
--- Not at file level.
---@param tag string
---@return Entity[]
function world.tagged(tag) end

--- Returns how many entities have the tag. With no tag, it counts all entities and joints.
--- Not at file level.
---@param tag? string
---@return integer
function world.count(tag) end

--- Returns the entity with the tag whose origin is nearest to a point in the world, and its distance in metres,
--- or nil. It needs no collider, and in 2D z does not count.
--- Not at file level.
---@param tag string
---@param point Point
---@param search? Search
---@return Entity? entity
---@return number distance
function world.nearest(tag, point, search) end

--- Returns a new list of the entities with the tag that are at most `radius` metres from a point, nearest first.
--- Distances are as for `nearest`.
--- Not at file level.
---@param tag string
---@param point Point
---@param radius number
---@return Entity[]
function world.within(tag, point, radius) end

--- Finds the cheapest way across a grid, which is a list of strings with one character for each cell. A cell is
--- `vec(column, row)`, counted from 1. It returns every cell from `from` to `to`, and the cost. It returns nil
--- if there is no way, or if either end is a wall or outside the grid.
---@param rows string[]
---@param from Point
---@param to Point
---@param options? PathOptions
---@return vector[]? cells
---@return number cost
function world.find_path(rows, from, to, options) end

--- Destroys every entity and joint, and makes physics forget its past. Spawning the same things again then
--- gives exactly the same motion.
--- Not at file level.
function world.clear() end

--- Sets how many steps the world takes in each tick, from 0 to 16; 1 at first. 0 pauses it, 0.25 is smooth slow
--- motion and 4 is fast forward. A step is always 1/60 s, so the speed changes no result. The `step` event
--- comes once for each step, while `tick` and timers keep their usual rate.
--- Not at file level.
---@param speed number
function world.set_speed(speed) end

--- Returns how many steps the world takes in each tick.
---@return number
function world.speed() end

--- Destroys every entity that has the tag.
--- Not at file level.
---@param tag string
function world.destroy_all(tag) end

--- Sets the velocity of every entity that has the tag, in metres a second.
--- Not at file level.
---@param tag string
---@param velocity Point
function world.set_velocity_all(tag, velocity) end

--- Accelerates every entity that has the tag for 1/60 s, in m/s². Call it in each tick for a steady push, such
--- as wind.
--- Not at file level.
---@param tag string
---@param acceleration Point
function world.accelerate_all(tag, acceleration) end

--- Steers every entity that has the tag toward a target for 1/60 s. Call it in each tick.
--- Not at file level.
---@param tag string
---@param steering Steering
function world.steer_all(tag, steering) end

--- Bounces, wraps, stops or destroys the entities that have the tag and are outside the region. Call it in each
--- tick.
--- Not at file level.
---@param tag string
---@param region Region
function world.confine_all(tag, region) end

--- A handle to an entity or a joint. Call its methods with a colon. Two handles to one entity are equal, so a
--- handle can be a table's key. Once the entity is destroyed, any method but `exists` and `destroy` is an error.
---
--- Position, rotation and scale are relative to the entity's parent, or to the world if it has none.
---
--- ```lua
--- local crate
---
--- events.on("start", function()
---   crate = world.spawn({ look = {}, body = {}, collider = { mass = 2 } })
---   crate:apply_impulse(vec(0, 10))
--- end)
---
--- events.on("tick", function()
---   if crate:exists() and crate:position().y < -10 then
---     crate:destroy()
---   end
--- end)
--- ```
---@class Entity
local Entity = {}

--- Returns false once the entity has been destroyed.
---@return boolean
function Entity:exists() end

--- Destroys the entity with its children and its joints. Each contact that they have gets its `separate` event
--- first. Does nothing if the entity is gone already.
--- Not at file level.
function Entity:destroy() end

--- Returns its position, in metres.
---@return vector
function Entity:position() end

--- Moves it, in metres. It is drawn gliding there from where it was in the last tick. A kinematic body carries
--- what rests on it, and pushes what is in its way.
--- Not at file level.
---@param position Point
function Entity:set_position(position) end

--- Like `set_position`, but it appears there at once, and carries and pushes nothing.
--- Not at file level.
---@param position Point
function Entity:teleport(position) end

--- Moves a character at `velocity` for 1/60 s. It slides along walls, follows slopes and steps, and rides the
--- platform that it stands on. It needs a kinematic body with one solid, convex collider, and keeps 1 cm away
--- from other colliders. Up is y, unless it is `floating`, and gravity is for you to add to the velocity.
---
--- It returns the velocity without what went into the ground, a wall or a ceiling, to pass in the next tick. Then
--- come the entity that it stands on, the one that stopped it from the side, and that one's normal, or nil for each.
--- Not at file level.
---@param velocity Point
---@param mover? Mover
---@return vector velocity
---@return Entity? ground
---@return Entity? wall
---@return vector? wall_normal
function Entity:move_and_slide(velocity, mover) end

--- Converts a point from the entity's own coordinates to the world's. With no point, it returns where the
--- entity is in the world.
---@param point? Point
---@return vector
function Entity:to_world(point) end

--- Returns its pitch (x), yaw (y) and roll (z), in radians. In 2D the angle is `z`.
---@return vector
function Entity:rotation() end

--- Like `rotation`, but relative to the world even if it has a parent.
---@return vector
function Entity:world_rotation() end

--- Turns it to an angle about z, or to a vector of pitch, yaw and roll, in radians. It glides, carries and
--- pushes as with `set_position`.
--- Not at file level.
---@param rotation number|Point
function Entity:set_rotation(rotation) end

--- Returns its scale along each axis.
---@return vector
function Entity:scale() end

--- Scales its looks and its children, by one factor or by one for each axis. Colliders keep their size.
--- Not at file level.
---@param scale number|Point
function Entity:set_scale(scale) end

--- Returns its velocity, in metres a second.
---@return vector
function Entity:velocity() end

--- Sets its velocity, in metres a second. A fixed body becomes kinematic if the velocity is not zero.
--- Not at file level.
---@param velocity Point
function Entity:set_velocity(velocity) end

--- Returns how fast it turns about each axis, in radians a second. In 2D the rate is `z`.
---@return vector
function Entity:spin() end

--- Sets how fast it turns, in radians a second: a number for the z axis, or a vector. A fixed body becomes
--- kinematic if the spin is not zero.
--- Not at file level.
---@param spin number|Point
function Entity:set_spin(spin) end

--- Pushes its body with a force, in newtons, through all the steps of this tick. In a handler of `step` or of a
--- contact, it acts on the next step alone. `point` is where the force acts, in the world's coordinates; by default, the centre of mass.
--- Not at file level.
---@param force Point
---@param point? Point
function Entity:apply_force(force, point) end

--- Changes its body's motion at once by an impulse, in newton-seconds. `point` is as for `apply_force`.
--- Not at file level.
---@param impulse Point
---@param point? Point
function Entity:apply_impulse(impulse, point) end

--- Turns its body with a torque, in newton-metres, for as long as `apply_force` would. A number turns about z.
--- Not at file level.
---@param torque number|Point
function Entity:apply_torque(torque) end

--- Returns the mass of its body with all its colliders, in kilograms.
---@return number
function Entity:mass() end

--- Changes what moves its body, as `kind` does in a `Body`.
--- Not at file level.
---@param kind "dynamic"|"kinematic"|"fixed"
function Entity:set_body_kind(kind) end

--- Replaces its own colliders, or with nil removes them. Each contact that it has gets its `separate` event
--- first. From then on, edits to its blueprint's colliders do not reach it.
--- Not at file level.
---@param collider? Collider|Collider[]
function Entity:set_collider(collider) end

--- Switches its colliders, and those of the entities now under it, off or on. While off they touch nothing and
--- no query finds them, but they keep their mass. Their contacts end in the next step.
--- Not at file level.
---@param colliding boolean
function Entity:set_colliding(colliding) end

--- For a joint: returns the force that it exerts on its body `a`, in newtons. The force is measured in the last
--- substep of each step, and smoothed by the joint's `response`.
---@return vector
function Entity:force() end

--- For a hinge or a slider: gives it a motor, or replaces the one that it has.
--- Not at file level.
---@param motor Motor
function Entity:set_motor(motor) end

--- Replaces what is drawn for it. With nil, nothing is drawn.
--- Not at file level.
---@param look? Look|Look[]
function Entity:set_look(look) end

--- Sets the colour that multiplies the colours of its looks. White leaves them as they are.
--- Not at file level.
---@param tint Color
function Entity:set_tint(tint) end

--- Turns its looks toward white, as for a hit: 0 leaves them as they are, and 1 makes them a white silhouette.
--- Not at file level.
---@param amount number
function Entity:set_flash(amount) end

--- Poses the models among its looks, until the next call or `set_look`. The steps apply in order, so two
--- animations with a `weight` on the second make a cross-fade. With nil, the models are at rest.
--- Not at file level.
---@param pose? Pose|Pose[]
function Entity:set_pose(pose) end

--- Returns how many seconds an animation of one of its models takes.
--- Not at file level.
---@param animation string
---@return number
function Entity:animation_length(animation) end

--- Animates its sprite sheets. Frame 1 shows the cell that each look names, frame 2 the cell after that, and so
--- on.
--- Not at file level.
---@param frame integer
function Entity:set_frame(frame) end

--- Hides or shows it and its children. A hidden entity still collides.
--- Not at file level.
---@param visible boolean
function Entity:set_visible(visible) end

--- Sets the stream of particles that it gives off, as `emitter` does in a `Blueprint`. Nil stops the stream.
--- Not at file level.
---@param emitter? Particles
function Entity:set_emitter(emitter) end

--- Returns whether it has the tag.
---@param tag string
---@return boolean
function Entity:has_tag(tag) end

--- Gives it the tag, unless it has it already.
--- Not at file level.
---@param tag string
function Entity:add_tag(tag) end

--- Takes the tag off it, if it has it.
--- Not at file level.
---@param tag string
function Entity:remove_tag(tag) end

--- Returns its parent, or nil if it has none.
---@return Entity?
function Entity:parent() end

--- Gives it another parent, or none with nil. It stays where it is in the world. An entity that gets a parent
--- loses its body and its joints. Its colliders join the body of its new topmost ancestor, or a new fixed one,
--- which `set_body_kind` can make dynamic. Their contacts get their `separate` events first.
--- Not at file level.
---@param parent? Entity
function Entity:set_parent(parent) end

--- Returns a new list of its children, in the order in which it got them.
---@return Entity[]
function Entity:children() end

--- Returns the first entity with the tag among its children, their children and so on. It is an error if there
--- is none.
---@param tag string
---@return Entity
function Entity:child(tag) end

--- Settings of the physics, joints between bodies, and queries for colliders. A query sees an entity as soon as it
--- is spawned or moved, without waiting for a step.
---
--- ```lua
--- events.on("start", function()
---   -- A pendulum that swings from the point (0, 5).
---   local bob = world.spawn({ position = vec(3, 5), body = {}, collider = { shape = "ball" } })
---   physics.join({ kind = "hinge", a = bob, anchor = vec(0, 5) })
---
---   local entity, distance = physics.raycast(vec(0, 5), vec(1, 0), 10)
---   assert(entity == bob and distance == 2.5)
--- end)
--- ```
---@class moonrail.physics
physics = {}

--- Changes gravity, or how much work the solver does.
--- Not at file level.
---@param settings PhysicsSettings
function physics.configure(settings) end

--- Joins two bodies, or one body to a fixed point. The result is an entity, with the methods `force`,
--- `set_motor`, `exists` and `destroy`. The fields of `ends` replace the joint's. If `joint` is a table from
--- `data` or from file level, the joint follows edits to it.
--- Not at file level.
---@param joint Joint
---@param ends? JointEnds
---@return Entity
function physics.join(joint, ends) end

--- Finds the first collider along a ray that is `distance` metres long, or returns nil. The length of
--- `direction` does not matter. The results are the collider's entity, how far along the ray it is, the point
--- that was hit, and the surface's normal there. A ray that starts inside a collider hits it at distance 0.
--- Not at file level.
---@param origin Point
---@param direction Point
---@param distance number
---@param filter? Filter
---@return Entity? entity
---@return number distance
---@return vector point
---@return vector normal
function physics.raycast(origin, direction, distance, filter) end

--- Finds the first collider that a shape would meet if it moved by `motion`, in metres, or returns nil. The
--- results are as for `raycast`, with the distance that the shape can move. It tests the whole path, so it
--- misses nothing, however thin the collider or long the motion.
--- Not at file level.
---@param volume Volume
---@param motion Point
---@param filter? Filter
---@return Entity? entity
---@return number distance
---@return vector point
---@return vector normal
function physics.sweep(volume, motion, filter) end

--- Returns a new list of the entities whose colliders overlap a shape.
--- Not at file level.
---@param volume Volume
---@param filter? Filter
---@return Entity[]
function physics.overlap(volume, filter) end

--- The keyboard, the mouse and gamepads. A script asks about named actions, so that players can choose other keys for
--- them. A package declares its actions in `data/input.json`, as in
--- `{"jump": ["space", "mouse_left"], "left": ["a"], "right": ["d"]}`. `docs/formats.md` lists the keys.
---
--- A pad's buttons, triggers and stick directions are keys too. A call with a `player`, from 1 to 4, asks only about
--- that player's pad, and for player 1 also about the keyboard and the mouse. Without one, it asks about all.
---
--- ```lua
--- local x, jumps = 0, 0
---
--- events.on("tick", function(dt)
---   x = x + input.axis("left", "right") * 5 * dt
---   if input.pressed("jump") then
---     jumps = jumps + 1
---   end
--- end)
--- ```
---@class moonrail.input
input = {}

--- Returns whether a key of the action is held down.
---@param action string
---@param player? integer
---@return boolean
function input.down(action, player) end

--- Returns whether a key of the action went down in this tick.
---@param action string
---@param player? integer
---@return boolean
function input.pressed(action, player) end

--- Like `pressed`, but also true each time that a held key repeats.
---@param action string
---@param player? integer
---@return boolean
function input.repeated(action, player) end

--- Returns whether a key of the action came up in this tick.
---@param action string
---@param player? integer
---@return boolean
function input.released(action, player) end

--- Returns how far the action is pushed, from 0 to 1. A stick or a trigger gives the values between, and counts as
--- down from about a half.
---@param action string
---@param player? integer
---@return number
function input.strength(action, player) end

--- Returns the strength of `positive` less that of `negative`: -1 or 1 while one is held, and 0 for both or
--- neither.
---@param negative string
---@param positive string
---@param player? integer
---@return number
function input.axis(negative, positive, player) end

--- Returns whether the player has a pad plugged in or, with no `player`, whether any has. A new pad goes to the
--- first player who has none.
---@param player? integer
---@return boolean
function input.has_pad(player) end

--- Returns whether the last press was on a pad, and not on the keyboard or the mouse.
---@return boolean
function input.uses_pad() end

--- Returns the names of the action's keys, so that a hint can show them. Those of the device in use come first.
---@param action string
---@return string[]
function input.keys(action) end

--- Returns the letter that the player's layout has on a key, as a capital, or nil if the key's name says it.
--- Keys are named for their positions on a US keyboard, so `"w"` gives `"Z"` on a French one. The layout is
--- known from the first tick on.
---@param key string
---@return string?
function input.key_label(key) end

--- Returns the names of all keys and mouse buttons that went down or repeated in this tick. It is for text
--- fields, and for letting the player choose a key.
---@return string[]
function input.typed_keys() end

--- Returns the names of the keys that the window keeps for itself. No action ever gets them.
---@return string[]
function input.reserved_keys() end

--- Returns the text that was typed or pasted in this tick, which is empty if there was none. Only the player can
--- paste, and only pasted text has line breaks. Call it in each tick in which text is wanted, and in no others:
--- Windows' input method, for languages such as Japanese, is on only then.
---@return string
function input.text() end

--- Puts text of up to 256 KB on the clipboard. It does nothing in a replay, or while the window has no focus.
--- Not at file level.
---@param text string
function input.copy(text) end

--- Shakes pads that have a motor, in place of what they were doing. It does nothing in a replay, or while the
--- window has no focus.
--- Not at file level.
---@param shaking? Shaking
function input.rumble(shaking) end

--- Returns where the pointer is, in canvas units. `camera.to_world` converts that to a point in the world.
--- Until its place is known, as with no window, it is in the middle of the canvas.
---@return vector
function input.pointer() end

--- Returns how far the mouse moved in this tick while the cursor was `"locked"`, in the mouse's own units, which
--- are about pixels. Positive is right and down. It does not stop at the edge of the screen.
---@return vector
function input.motion() end

--- Returns how many notches the mouse wheel turned in this tick. Positive is away from the player.
---@return number
function input.wheel() end

--- Returns whether the window has the keyboard focus.
---@return boolean
function input.focused() end

--- Sets the pointer's shape until the next call. It is `"arrow"` at first. `"locked"` is for mouse look: it
--- hides the pointer and keeps it in the window, `input.pointer` stands still, and `input.motion` follows the
--- mouse. The pointer is free while the run is paused, the tools are open or the window has no focus.
--- Not at file level.
---@param cursor "arrow"|"hand"|"crosshair"|"hidden"|"locked"
function input.set_cursor(cursor) end

--- The camera decides which part of the world is shown. In 3D it sees what is between 0.3 m and 8 km away.
---
--- ```lua
--- events.on("start", function()
---   camera.set({ position = vec(0, 5), height = 30 })
--- end)
---
--- events.on("tick", function()
---   local under_pointer = camera.to_world(input.pointer())
---   world.spawn({ position = under_pointer, look = { size = 0.2 }, lifetime = 1 })
--- end)
--- ```
---@class moonrail.camera
camera = {}

--- Moves, turns or zooms the camera.
--- Not at file level.
---@param view View
function camera.set(view) end

--- Shows the world on a canvas from `draw.new_canvas`, through a camera of its own, or with nil ends that.
--- Not at file level.
---@param canvas string
---@param view? View
function camera.show_on(canvas, view) end

--- Returns where the camera is, in metres.
---@return vector
function camera.position() end

--- Converts a point on the canvas to the point in the world that is shown there. In 3D that point is just in
--- front of the camera. Pass it and `direction` to `physics.raycast` to find what lies behind it.
---@param point Point
---@return vector point
---@return vector direction
function camera.to_world(point) end

--- Converts a point in the world to its place on the canvas. In 3D, `in_front` is false for a point behind the
--- camera, whose place means nothing.
---@param point Point
---@return vector point
---@return boolean in_front
function camera.to_screen(point) end

--- The background and, in 3D, the light, the sky, fog and shadows.
---
--- ```lua
--- events.on("start", function()
---   scene.set({
---     sky = { zenith = "#102050", horizon = "#f0a060", stars = 0.5 },
---     fog = { color = "#f0a060", near = 50, far = 400 },
---   })
--- end)
--- ```
---@class moonrail.scene
scene = {}

--- Replaces all the settings. A field that is left out goes back to its default.
--- Not at file level.
---@param environment Environment
function scene.set(environment) end

--- Shapes, images and text that last for one tick, such as a HUD or a menu. The calls that draw work only in a
--- handler of the `draw` event.
---
--- Each handler starts out drawing on the canvas. Its origin is at the top left, and y points down. It is at least
--- 1280 by 720 units in a window of any size. Positions and sizes are in those units, or in metres after
--- `draw.in_world`.
---
--- ```lua
--- events.on("draw", function()
---   local width = draw.size()
---   draw.rect(0, 0, width, 60, "#00000080")
---   draw.text("Level 1", width / 2, 12, { size = 28, align = "center" })
---   draw.image("assets/ship.png", 30, 30, { size = vec(40, 40) })
--- end)
--- ```
---@class moonrail.draw
draw = {}

--- Returns the size of the canvas, in canvas units.
---@return number width
---@return number height
function draw.size() end

--- Makes the calls that follow draw on the canvas, in front of everything. Each handler starts this way.
--- Not at file level.
function draw.on_screen() end

--- 2D: makes the calls that follow draw on the canvas, but behind the world.
--- Not at file level.
function draw.on_backdrop() end

--- 2D: makes the calls that follow draw in the world, in metres with y up. They cover the entities whose z is
--- lower than `z`.
--- Not at file level.
---@param z number
function draw.in_world(z) end

--- Makes an image to draw on or to show a second camera's view on, and returns what to use as its path. A
--- second call with the same name changes that canvas's options.
---@param name string
---@param options? CanvasOptions
---@return string
function draw.new_canvas(name, options) end

--- Makes the calls that follow draw on a canvas from `draw.new_canvas`, in its pixels from its top left. What
--- this tick draws on it replaces what it had, and stays until another tick does the same.
--- Not at file level.
---@param canvas string
function draw.on_canvas(canvas) end

--- Draws a rectangle. `x` and `y` are the corner with the smallest coordinates: the top left on the canvas, and
--- the bottom left in the world.
--- Not at file level.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color Color
---@param style? FillStyle
function draw.rect(x, y, width, height, color, style) end

--- Draws a circle with its centre at `x` and `y`.
--- Not at file level.
---@param x number
---@param y number
---@param radius number
---@param color Color
---@param style? FillStyle
function draw.circle(x, y, radius, color, style) end

--- Draws a straight line between two points.
--- Not at file level.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color Color
---@param width number
function draw.line(x1, y1, x2, y2, color, width) end

--- Draws a polygon from 3 or more corners, given in order around it. It may be concave.
--- Not at file level.
---@param points Point[]
---@param color Color
---@param style? FillStyle
function draw.polygon(points, color, style) end

--- Draws a PNG or JPEG file with its centre at `x` and `y`.
--- Not at file level.
---@param image string
---@param x number
---@param y number
---@param style? ImageStyle
function draw.image(image, x, y, style) end

--- Stretches an image over a rectangle in nine slices, so that its corners keep their size and its edges their
--- thickness. `x` and `y` are as for `draw.rect`.
--- Not at file level.
---@param image string
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? PanelStyle
function draw.panel(image, x, y, width, height, style) end

--- Moves, turns and scales what the calls that follow draw, until `draw.pop`. It adds to any earlier
--- `draw.push`. Each handler starts with none.
--- Not at file level.
---@param placement DrawPlacement
function draw.push(placement) end

--- Ends the effect of the latest `draw.push`.
--- Not at file level.
function draw.pop() end

--- Makes the calls that follow draw through a shader, or with nil as usual. Each handler starts with none.
--- `shader` is a GLSL file's path, or a table of the path and the shader's uniforms, as in
--- `{ file = "assets/wave.glsl", height = 4 }`.
--- Not at file level.
---@param shader? string|table
function draw.shader(shader) end

--- Runs a shader over all that is behind the calls that follow: the world, and what has been drawn so far.
--- Effects chain in the order of their calls. `shader` is as for `draw.shader`.
--- Not at file level.
---@param shader string|table
function draw.effect(shader) end

--- Returns the size of an image file, in pixels.
---@param image string
---@return number width
---@return number height
function draw.image_size(image) end

--- Draws text. `y` is the top of its first line, and `x` is its left end unless `align` says otherwise.
--- Not at file level.
---@param text string|number
---@param x number
---@param y number
---@param style? TextStyle
function draw.text(text, x, y, style) end

--- Returns the size that `draw.text` would give the text, and draws nothing.
---@param text string|number
---@param style? TextStyle
---@return number width
---@return number height
function draw.measure(text, style) end

--- Hides whatever the calls that follow draw outside this rectangle, until `draw.unclip`. The screen, the
--- backdrop and the world each have a clip of their own. A rectangle that is turned clips to the upright box
--- around it.
--- Not at file level.
---@param x number
---@param y number
---@param width number
---@param height number
function draw.clip(x, y, width, height) end

--- Ends the effect of `draw.clip`.
--- Not at file level.
function draw.unclip() end

--- Splits a colour into its four channels, each from 0 to 1.
---@param color Color
---@return number red
---@return number green
---@return number blue
---@return number alpha
function draw.channels(color) end

--- Returns a blend of two colours. An `amount` of 0 gives `from`, and 1 gives `to`.
---@param from Color
---@param to Color
---@param amount number
---@return string
function draw.mix(from, to, amount) end

--- Returns the colour with its opacity multiplied by `alpha`, which is from 0 to 1.
---@param color Color
---@param alpha number
---@return string
function draw.alpha(color, alpha) end

--- Sparks, smoke and dust. Particles are only drawn: they touch nothing, and scripts cannot read them. They slow
--- down and pause with `world.set_speed`. For a steady stream, give an entity an `emitter`.
---
--- ```lua
--- timer.every(1, function()
---   particles.emit({ count = 40, position = vec(0, 2), spread = 6, color = "#ffcf70", additive = true })
--- end)
--- ```
---@class moonrail.particles
particles = {}

--- Makes one burst of particles.
--- Not at file level.
---@param particles Particles
function particles.emit(particles) end

--- Sounds and music, from WAV, Ogg Vorbis, MP3 or FLAC files. A machine with no sound device plays in silence.
--- `docs/sound.md` has more examples.
---
--- ```lua
--- events.on("tick", function()
---   if input.pressed("jump") then
---     sound.play("assets/jump.wav", { volume = 0.5, pitch = 1.2 })
---   end
--- end)
--- ```
---@class moonrail.sound
sound = {}

--- Plays a sound, once unless its style `repeats`. Returns a handle, by which it can be changed or stopped.
--- Not at file level.
---@param file string
---@param style? SoundStyle
---@return integer
function sound.play(file, style) end

--- Plays a sound over and over, until `sound.stop`, and returns its handle. Another call with the same file
--- replaces the style, and does not start the sound again.
--- Not at file level.
---@param file string
---@param style? SoundStyle
---@return integer
function sound.repeating(file, style) end

--- Changes what `style` names of a sound, and leaves the rest. `sound` is a handle, or a file that was given to
--- `sound.repeating`. Nothing happens if the sound has ended or was stopped.
--- Not at file level.
---@param sound integer|string
---@param style SoundStyle
function sound.change(sound, style) end

--- Stops a sound, at once or after it has faded out for `fade` seconds. `sound` is a handle, or a file that was
--- given to `sound.repeating`. Nothing happens if the sound has ended.
--- Not at file level.
---@param sound integer|string
---@param fade? number
function sound.stop(sound, fade) end

--- Returns whether a sound has neither ended nor been stopped. It goes by ticks, so it is the same with no sound
--- device.
--- Not at file level.
---@param sound integer|string
---@return boolean
function sound.is_playing(sound) end

--- The present run: how it was started, how long it has lasted, and how it ends.
---
--- ```lua
--- events.on("tick", function()
---   if game.outcome() == "running" and game.time() >= 2 then
---     game.set_result({ score = 100 })
---     game.set_outcome("won")
---   end
--- end)
--- ```
---@class moonrail.game
game = {}

--- Returns the id of the game that is running, also when a mod asks.
---@return string
function game.id() end

--- Returns the seed from which the run's random numbers follow.
---@return integer
function game.seed() end

--- Returns the number of the present tick. There are 60 a second, and the first is 1. It is 0 before that, and
--- always in file-level code, even during a reload.
---@return integer
function game.tick() end

--- Returns `game.tick()` in seconds.
---@return number
function game.time() end

--- Returns the day on which the run began, in UTC, such as `"2031-12-24"`.
---@return string
function game.date() end

--- Returns the id of the level that the run was started with, or nil if there is none.
---@return string?
function game.level() end

--- Returns a new copy of the JSON document that was given with `--load`, and the name of its file. Returns nil
--- if there is none. The name starts with `loaded/` if it would otherwise be that of the level.
---@return any document
---@return string file
function game.loaded() end

--- Returns whether the player started this run from Moonrail's menu, which is when a game should show its title
--- screen. It is false after a restart.
---@return boolean
function game.from_menu() end

--- Returns whether the player has asked for less shaking and flashing.
---@return boolean
function game.reduced_motion() end

--- Returns the ids of the mods that are on, in the order in which they load.
---@return string[]
function game.mods() end

--- Returns what `game.set_outcome` last set. It is `"running"` at first.
---@return "running"|"won"|"lost"
function game.outcome() end

--- Marks the run as won or lost, or as running again. `moonrail run` stops at the end of the tick that wins or
--- loses. In a window the game goes on.
--- Not at file level.
---@param outcome "running"|"won"|"lost"
function game.set_outcome(outcome) end

--- Sets the `result` that `moonrail run` prints, which may be anything that JSON can hold. If it has a number
--- called `score`, the menu keeps the replays with the highest.
--- Not at file level.
---@param result any
function game.set_result(result) end

--- Says how the menu lists this run's replay, in place of the level's id, the seed and the count of ticks. Each
--- call replaces the last.
--- Not at file level.
---@param listing Listing
function game.set_listing(listing) end

--- Sets what another player needs to race this run, such as the path flown so far: anything that JSON can hold
--- in 256 KB. The recording keeps the last value, and `game.rival` returns it to whoever races that recording.
--- Not at file level.
---@param ghost any
function game.set_ghost(ghost) end

--- Returns a new copy of the run that the player is racing, or nil. A race begins when a replay with a ghost is
--- dropped on the window or given with `--rival`. It lasts through restarts with the same seed and level.
---@return Rival?
function game.rival() end

--- Saves a stretch of this run as a GIF in the player's folder, once this tick is over. The window plays those
--- ticks again with a progress bar, and the game then goes on as if nothing had happened. Of a stretch longer
--- than 30 seconds, it saves the end. It does nothing under `moonrail run` or in a replay.
--- Not at file level.
---@param stretch? Stretch
function game.save_gif(stretch) end

--- Ends the run after this tick, and begins a new run of the same game.
--- Not at file level.
---@param launch? Launch
function game.restart(launch) end

--- Goes back to Moonrail's menu. If the game was not started from there, it closes the window.
--- Not at file level.
function game.quit() end

--- The game's levels. A level is a JSON file whose name ends in `.json` or `.txt`, in the folder `levels/GAME/` of
--- a package, of the player's folder or of Moonrail's source. Its id is the file's name without the ending. The
--- game decides what its fields mean.
---
--- ```lua
--- events.on("start", function()
---   local level = assert(levels.get(game.level() or levels.list()[1]))
---   print(level.data and level.data.name or level.error)
--- end)
--- ```
---@class moonrail.levels
levels = {}

--- Returns the ids of all levels: first the game's, then those of mods, and then the player's. Each group is
--- sorted, with `level2` before `level10`. Where two mods have levels of one name, the later one's id is
--- `MOD:NAME`.
---@return string[]
function levels.list() end

--- Saves a table as a level in the player's folder. The game sees it after the next `reload` event or restart.
--- An id is 1 to 80 letters, digits, spaces, `-` or `_`. When a mod saves a level, the id must start with the
--- mod's id and `_`, so that it cannot replace one of the player's own.
--- Not at file level.
---@param id string
---@param level any
function levels.save(id, level) end

--- Moves one of the player's own levels to `trash/` in the player's folder, and does nothing for any other id.
--- The game sees that after the next `reload` event or restart. A mod can delete only what it could save.
--- Not at file level.
---@param id string
function levels.delete(id) end

--- One level file, as `levels.get` returns it.
---@class Level
---@field file string The name of its file. If a script raises an error that starts with this name and a colon, Moonrail reports it as a fault in that file.
---@field public package string? The id of the package that it is in, or nil if it is in none.
---@field own boolean Whether it is the player's own: a file in the player's folder, or one that `--level` named.
---@field data table? The file's JSON, or nil if it cannot be read. When the file is edited, a reload changes this same table.
---@field error string? Why the file cannot be read, when `data` is nil.

--- Returns the level with this id, or nil if there is none.
---@param id string
---@return Level?
function levels.get(id) end

--- The text files in a package's `files/` folder, such as maps, dialogue and tables, in any format. A path is one
--- in the calling package, or `other:path` for one in another. Saving such a file reloads the package, and a
--- recording holds those that its run has read.
---
--- ```lua
--- for _, path in ipairs(files.list()) do
---   local rows = string.split(files.read(path), "\n")
---   print(path, #rows)
--- end
--- ```
---@class moonrail.files
files = {}

--- Returns the text of a file such as `"files/cave.txt"`, with every line break as `\n`. It is an error if there
--- is no such file, or if it is not UTF-8.
---@param path string
---@return string
function files.read(path) end

--- Like `read`, but returns a new copy of what the file holds as JSON, whatever its name ends in.
---@param path string
---@return any
function files.read_json(path) end

--- Like `read`, but returns the root element of what the file holds as XML.
---@param path string
---@return XmlElement
function files.read_xml(path) end

--- Returns the bytes that a Base64 text stands for, up to 16 MB. With a `compression` it also decompresses them.
---@param text string
---@param compression? "zlib"|"gzip"|"zstd"
---@return string
function files.unpack(text, compression) end

--- Returns the paths of the files under a folder such as `"files/maps"`, sorted; by default, of all in `files/`.
---@param folder? string
---@return string[]
function files.list(folder) end

--- Texts in the player's language. A package keeps its own in `locale/en.ftl`, `locale/es.ftl` and so on, which
--- are Fluent files. An id such as `"puente:level-won"` means another package's text.
---
--- ```lua
--- -- In locale/en.ftl: score = Score: { $points }
--- events.on("draw", function()
---   draw.text(locale.text("score", { points = 120 }), 24, 16)
--- end)
--- ```
---@class moonrail.locale
locale = {}

--- Returns the message with this id, in English if the player's language lacks it. `values` has a string or a
--- number for each of its variables. An id that no language has is an error.
---@param id string
---@param values? any
---@return string
function locale.text(id, values) end

--- Returns the message with this id, or nil if there is none in the player's language or in English. Use it for
--- a text that is written in a JSON file, as in `locale.find("level-" .. id .. "-name") or level.name`.
---@param id string
---@return string?
function locale.find(id) end

--- Returns the code of the player's language, such as `"en"` or `"es-MX"`.
---@return string
function locale.language() end

--- The calls that Moonrail's menu is made with. For its own settings screen, any other game can use `read_catalog`
--- and `set_preference`, and `set_keys` and `set_setting` with its own id or, if it is standalone, with that of any
--- package in the run. Its other calls have no effect, and neither have those of its mods.
---
--- ```lua
--- events.on("tick", function()
---   if input.pressed("jump") then
---     local volume = app.catalog().preferences.volume
---     app.set_preference("volume", volume / 2)
---     app.play("puente", { level = "07-arch" })
---   end
--- end)
--- ```
---@class moonrail.app
app = {}

--- Returns a new table of the installed packages, the replays and the player's preferences. Outside the menu
--- its lists are empty until `app.read_catalog`. The `catalog` event says when it has changed.
---@return Catalog
function app.catalog() end

--- Outside the menu: asks for a catalog of this run's own packages, the preferences and the languages. It comes
--- with a `catalog` event before the next tick, and again after each change. From then on a new language and new
--- keys count at once. Settings and reduced motion count from the next restart.
--- Not at file level.
function app.read_catalog() end

--- Leaves the menu and starts the game with this id, with the mods that are on.
--- Not at file level.
---@param game string
---@param launch? Launch
function app.play(game, launch) end

--- Leaves the menu and shows a replay. `replay` is its `id` in the catalog.
--- Not at file level.
---@param replay string
function app.watch(replay) end

--- Plays the game with this id behind the menu, as `preview` in its `mod.json` describes. The game is silent,
--- and what it draws on the screen is left out. Nil stops it.
--- Not at file level.
---@param game? string
function app.preview(game) end

--- Turns the mod with this id on or off.
--- Not at file level.
---@param id string
---@param enabled boolean
function app.set_mod(id, enabled) end

--- Sets one of a package's settings. Nil puts it back to its default.
--- Not at file level.
---@param package string
---@param name string
---@param value any
function app.set_setting(package, name, value) end

--- Sets the keys of one of a package's actions. Nil puts them back to the defaults.
--- Not at file level.
---@param package string
---@param action string
---@param keys? string[]
function app.set_keys(package, action, keys) end

--- Sets one field of the player's `Preferences`.
--- Not at file level.
---@param name string
---@param value any
function app.set_preference(name, value) end

--- Tests for `moonrail test`, which go in a package's `tests/*.lua`. Each test gets a fresh run of the game, with
--- `start` already sent and none of the player's saved data. It can `require` the package's modules. No ticks pass
--- unless the test asks for them, and the calls that do so work only inside a test, as does `spec.observe`.
---
--- ```lua
--- spec.test("a body falls", function()
---   local stone = world.spawn({ body = {} })
---   spec.tick(60)
---   spec.near(stone:velocity().y, -9.81, 0.01)
--- end, { seed = 7 })
--- ```
---@class moonrail.spec
spec = {}

--- How a test's run begins.
---@class TestOptions
---@field seed? integer The run's seed; 1 by default.
---@field level? string A level's id, or the path of a level file in the package; none by default.
---@field load? string|table What `game.loaded` returns: the path of a JSON file in the package, or the document itself.
---@field settings? table<string, any> Values for settings, by the names that `--set` takes. The others have their defaults.
---@field saved? table<string, any> The package's saved values by key, for both `store.get` and `store.get_record`; none by default.
---@field from_menu? boolean What `game.from_menu` returns; false by default.
---@field reduced_motion? boolean What `game.reduced_motion` returns; false by default.
---@field language? string What `locale.language` returns; `"en"` by default.
---@field rival? table What `game.rival` returns, such as `{ghost = …}`. Fields that are left out are empty.
---@field catalog? table What `app.catalog` returns. By default its lists are empty.

--- Input for `spec.input`. It has the same fields as an entry of an `--input` file.
---@class InputStep
---@field down? string|string[] Keys to press and hold.
---@field up? string|string[] Keys to let go.
---@field press? string|string[] Keys to hold for one tick.
---@field push? table<string, number> How far each of these controls of a pad is pushed from now on, from 0 to 1.
---@field player? integer Whose pad the step is about, from 1 (the default) to 4.
---@field plugged? boolean Whether `input.has_pad` is true for that player from now on.
---@field pointer? number[] `{x, y}`: where the pointer moves on the canvas, before any key goes down.
---@field motion? number[] `{x, y}`: what `input.motion` returns in that tick.
---@field wheel? number Notches to turn the mouse wheel. Positive is away from the player.
---@field text? string Text to type, which `input.text` returns.
---@field focus? boolean Whether the window has the keyboard focus from now on.

--- Defines a test. It passes if `body` returns without an error.
---@param name string
---@param body fun()
---@param options? TestOptions
function spec.test(name, body, options) end

--- Runs the game for this many ticks; 1 by default.
---@param ticks? integer
function spec.tick(ticks) end

--- Runs the game until `condition` returns a true value, and returns how many ticks that took. The test fails if it
--- takes more than `most`.
---@param condition fun(): any
---@param most integer
---@return integer
function spec.tick_until(condition, most) end

--- Sends input and runs the tick that receives it. With `press`, it also runs a second tick, in which the keys come up.
---@param step InputStep
function spec.input(step) end

--- Looks for a text among those that the last tick drew, and returns the position of its middle, or nil. It takes the
--- first that equals `text` or, if none does, the first that contains it.
---@param text string
---@return vector?
function spec.find_text(text) end

--- Moves the pointer to the text that `spec.find_text` finds, and clicks. The test fails if there is none.
---@param text string
function spec.click(text) end

--- Returns what the game has done outside itself. `result`, `ghost`, `listing` and `cursor` are as it last set
--- them. `sounds` has the file
--- of each sound played since the start. `requests` has what it has asked Moonrail to do since the start, such as
--- `{restart = {seed = 7}}`; a test does not carry those out. `overrides` has the id of the mod that supplies each
--- overridden asset, by `package/path`.
---@return {result: any, ghost: any, listing: table?, cursor: string, sounds: string[], requests: any[], overrides: table<string, string>}
function spec.observe() end

--- Fails unless the two values are equal. Tables are compared by their contents.
---@param actual any
---@param expected any
function spec.equal(actual, expected) end

--- Fails unless two numbers, or two vectors, are at most `tolerance` apart.
---@param actual number|vector
---@param expected number|vector
---@param tolerance number
function spec.near(actual, expected, tolerance) end

--- Calls `action`, and fails unless it raises an error whose message contains `text`.
---@param action fun()
---@param text string
function spec.fails(action, text) end

--- Describes an entity to spawn. It can come straight from a JSON file.
---@class Blueprint
---@field position? Point Metres from its parent's origin, or from the world's if it has no parent; zero by default.
---@field rotation? number|Point Radians; 0 by default. A number turns it about z, which is counter-clockwise in 2D. A vector holds pitch (x), yaw (y) and roll (z).
---@field scale? number|Point Multiplies its size: one factor, or one for each axis; 1 by default.
---@field velocity? Point Metres a second; zero by default. It moves the entity in every step, with or without a body.
---@field spin? number|Point Radians a second: a number for the z axis, or a vector; 0 by default. A body turns about its centre of mass, and any other entity about its origin.
---@field parent? Entity The entity that carries this one, and with which it is destroyed; none by default.
---@field tags? string|string[] One name or a list of names, by which `world.tagged` and the calls that end in `_all` find it.
---@field look? Look|Look[] What is drawn for it: one part or a list of parts. By default nothing is drawn.
---@field tint? Color Multiplies the colours of its looks, but not those of its children; white by default.
---@field visible? boolean False hides it and its children; true by default.
---@field emitter? Particles A steady stream of particles. Here `count` is the number each second, and `position` and `velocity` are relative to the entity.
---@field body? Body Makes it a rigid body. Only an entity without a parent can have one.
---@field collider? Collider|Collider[] Its solid shape: one part or a list of parts. They become part of the body of its topmost ancestor, or of its own if it has no parent. If there is no such body, a fixed one is made.
---@field lifetime? number Seconds until it is destroyed, counted in the world's steps. By default it lives on.
---@field children? Blueprint[] More entities to spawn, with this one as their parent.

--- A rigid body, which physics moves. `{}` is a dynamic body with all the defaults.
---@class Body
---@field kind? "dynamic"|"kinematic"|"fixed" Forces and collisions move a `"dynamic"` body (the default). Only scripts move a `"kinematic"` one. A `"fixed"` one stays where it is.
---@field mass? number Kilograms, added to what its colliders weigh; 0 by default. A body that would weigh nothing weighs 1 kg.
---@field inertia? number Resistance to turning, in kg·m² about each axis, added to that of its colliders; 0 by default. A body that has none from either source cannot turn.
---@field drag? number How quickly it slows down, per second: at 1 it keeps about a third of its speed after a second. 0 by default.
---@field spin_drag? number Like `drag`, for its spin; 0 by default.
---@field gravity_scale? number Multiplies the gravity that acts on it; 1 by default.
---@field lock_rotation? boolean Stops forces and collisions from turning it; false by default.
---@field bullet? boolean Stops a fast body from passing through moving bodies and sensors unnoticed; false by default. No dynamic body needs this to be stopped by a fixed one.
---@field can_sleep? boolean Lets physics skip the body while it is at rest, or only sways in a heap, until something disturbs it; true by default.

--- Options for `draw.new_canvas`.
---@class CanvasOptions
---@field size? Point Its width and height in pixels, each from 1 to 2048; 256 by 256 by default.
---@field background? Color What it shows where nothing is drawn; clear by default. A camera's view covers it.
---@field scene? Environment The settings under which its camera sees the world, as for `scene.set`. By default they are the scene's own.

--- One solid part of an entity. It keeps the scale that the entity had when it was spawned. Balls, capsules and
--- boxes are the fastest shapes.
---@class Collider
---@field shape? "box"|"ball"|"capsule"|"cylinder"|"cone"|"polygon"|"mesh" `"box"` by default. Shapes are centred on `position`, and a capsule, cylinder or cone stands along y. In 2D a shape is its outline as seen along z.
---@field size? number|Point A box's sides, in metres: one number for all, or one for each axis; 1 by default.
---@field radius? number The radius of a ball, a capsule, a cylinder or a cone, in metres; 0.5 by default.
---@field length? number The length of a cylinder or a cone, or of a capsule without its two caps, in metres; 1 by default.
---@field points? Point[] The corners of a polygon, in order around it in the xy plane, or the vertices of a mesh. In metres.
---@field triangles? integer[] A mesh's triangles, as one flat list with three indices into `points` for each. Indices count from 1, and go counter-clockwise as seen from outside.
---@field position? Point Metres from the entity's origin or, in a query, from the world's; zero by default.
---@field rotation? number|Point Radians: an angle about z, or a vector of pitch, yaw and roll; 0 by default.
---@field scale? number|Point Multiplies its size: one factor, or one for each axis; 1 by default.
---@field model? string A glTF file whose triangles it has in place of the shape, as a mesh would.
---@field concave? boolean Makes a polygon, a mesh or a model collide with its exact shape. By default its convex hull is used, which fills in any hollows.
---@field density? number Gives it its mass, in kg/m³, or kg/m² in 2D; 1 by default.
---@field mass? number Its mass in kilograms. If this is given, `density` is ignored.
---@field friction? number Its coefficient of friction; 0.5 by default. Where two colliders touch, the mean of their values applies.
---@field bounce? number The share of its speed that a body keeps when it rebounds, from 0 (the default) to 1. Where two colliders meet, the higher value applies.
---@field sensor? boolean Lets everything pass through it, and sends the `contact` and `separate` events; false by default.
---@field events? boolean Sends `contact` and `separate` for a solid collider too; false by default.
---@field layer? string|string[] The collision layer that it is on, or a list of them. Any name will do; `"default"` by default.
---@field hits? string|string[] The layers that it collides with; all by default. Two colliders touch only if each is on a layer that the other hits.

--- How `draw.push` places what follows: it is scaled and turned about its origin, and then moved.
---@class DrawPlacement
---@field position? Point Where its origin goes; zero by default.
---@field angle? number Radians: clockwise on the canvas, and counter-clockwise in the world. 0 by default.
---@field scale? number Multiplies its size; 1 by default.

--- The settings for `scene.set`. A 2D game uses only `background`.
---@class Environment
---@field background? Color The colour behind everything; `"#121420"` by default.
---@field ambient? Color The light that reaches every side of a shape; `"#696e82"` by default.
---@field sun? Sun The direct light. By default it is a warm white from above.
---@field sky? Sky A sky, which covers the background; none by default.
---@field fog? Fog Fog that hides what is far away; none by default.
---@field shadows? Shadows The sun's shadows; none by default. `{}` turns them on.

--- Options for a rectangle, a circle or a polygon.
---@class FillStyle
---@field fade? Color Makes a gradient that ends in this colour: at the bottom of a rectangle or a polygon, or at the rim of a circle. None by default.
---@field outline? number Draws only a border of this width, inside the edge. By default the shape is filled.
---@field radius? number Rounds a rectangle's corners with this radius; 0 by default.
---@field additive? boolean Adds its colour to what is behind it, as light does; false by default.

--- Limits what a query finds. By default it finds every collider but sensors.
---@class Filter
---@field layers? string|string[] Finds only colliders on this layer, or on one of these layers.
---@field tag? string Finds only colliders whose entity has this tag. A parent's tags do not count.
---@field exclude? Entity Ignores this entity and all the entities under it.
---@field sensors? boolean Finds sensors too; false by default.

--- Fades things into one colour as they get further from the camera.
---@class Fog
---@field color? Color The fog's colour; white by default.
---@field near? number The distance at which it begins, in metres; 0 by default.
---@field far? number The distance at which it hides everything, in metres. It is 0 by default, so always give it.

--- Options for `draw.image`.
---@class ImageStyle
---@field size? Point The width and height to draw it at. By default each pixel is one unit. A negative width or height mirrors it.
---@field angle? number Turns it about its centre, in radians: clockwise on the canvas, and counter-clockwise in the world. 0 by default.
---@field color? Color Multiplies its colours; white by default.
---@field flash? number Turns its colours toward white, from 0 (the default) to 1.
---@field source? integer[] The part of the image to use, as `{x, y, width, height}` in pixels from its top left; all of it by default.
---@field spacing? integer The pixels between the cells of a sheet; 0 by default.
---@field grid? Point Makes the image a sprite sheet with this many columns (x) and rows (y); 1 by 1 by default.
---@field frame? integer Which cell of the sheet to show, counted along the rows from the top left; 1 by default.
---@field pixelated? boolean Draws its pixels as sharp squares, with no smoothing; false by default.

--- Describes a joint for `physics.join`. The anchors and the axis are in the world's coordinates, with the bodies
--- where they are at that moment.
---@class Joint
---@field kind? "fixed"|"hinge"|"slider"|"rod"|"rope"|"spring" `"fixed"` (the default) welds the bodies. A `"hinge"` lets them turn about the axis, and a `"slider"` lets them move along it. A `"rod"` keeps its two anchors at a fixed distance, and lets the bodies turn about them. A `"rope"` only limits that distance, and a `"spring"` pulls and pushes the anchors toward it.
---@field a? Entity An entity with a body. Required.
---@field b? Entity The other entity with a body. By default `a` is joined to a fixed point in the world.
---@field anchor? Point The point at which the joint holds `a`, in metres; by default, the origin of `a`.
---@field anchor_b? Point The point at which the joint holds `b`, in metres. By default it is `anchor`, except that a rod, a rope or a spring holds the origin of `b`.
---@field axis? Point The direction about which a 3D hinge turns (z by default), or along which a slider moves (x by default).
---@field limits? number[] `{lowest, highest}`: a hinge's angle in radians, or a slider's offset in metres. There are none by default.
---@field motor? Motor Drives a hinge or a slider; none by default.
---@field length? number A rod's length, a rope's greatest length, or a spring's length at rest, in metres. By default it is the distance between the anchors. A rod's must be at least 0.001, and the bodies jump to it in the next step.
---@field stiffness? number A spring's stiffness, in N/m; 100 by default.
---@field damping? number A spring's damping, in N·s/m; 1 by default. The solver adds `stiffness / (60 × substeps)` to it, which keeps any spring stable.
---@field break_force? number Above this many newtons the joint is destroyed, with a `break` event. By default it never breaks.
---@field response? number Smooths the force that `force()` returns and that `break_force` is compared with. In each step that value moves this share of the way to the actual force. The default, 1, does not smooth it.
---@field collide? boolean Whether the two bodies still collide with each other; false by default.

--- Values to use in place of a joint's own, so that one description serves many joints.
---@class JointEnds
---@field a? Entity Replaces the joint's first body.
---@field b? Entity Replaces the joint's second body.
---@field anchor? Point Replaces the joint's anchor, in the world's coordinates.
---@field anchor_b? Point Replaces the joint's anchor on `b`, in the world's coordinates.

--- How a new run begins.
---@class Launch
---@field seed? integer The seed of its random numbers, from 0 to 2^53 - 1. By default it gets a new one.
---@field level? string The id of its level. By default it has none, even if the present run has one.

--- A light that shines from one point, in the colour of its look. It casts no shadows.
---@class Light
---@field range? number The distance at which it has faded to nothing, in metres; 10 by default.
---@field intensity? number Multiplies its brightness, from 0 to 16; 1 by default.
---@field angle? number Makes it a spot light, with this many radians from the middle of its beam to the edge. By default it shines all around.
---@field direction? Point Where a spot light points, before the look and the entity turn it; `vec(0, -1, 0)` by default.
---@field softness? number The share of `angle` over which the beam's edge fades, from 0 to 1; 0.25 by default.

--- How the menu's list of replays describes a run. Each text has at most 400 bytes.
---@class Listing
---@field title? string Follows the game's name, such as the name of the level or the mode.
---@field details? string Follows the date, such as a seed that is worth knowing.
---@field score? string The score in words, such as `"3,400 points"`. By default it is the `score` of the run's result.
---@field seconds? number How long the player has really played; the whole run by default. At 0, the run is not kept.

--- One visible part of an entity. In 2D, a part with a higher z is drawn in front of one with a lower z.
---@class Look
---@field shape? "box"|"ball"|"capsule"|"cylinder"|"cone"|"polygon"|"mesh" `"box"` by default. Shapes are centred on `position`, and a capsule, cylinder or cone stands along y. In 2D a shape is its outline as seen along z.
---@field size? number|Point A box's sides, in metres: one number for all, or one for each axis; 1 by default.
---@field radius? number The radius of a ball, a capsule, a cylinder or a cone, in metres; 0.5 by default.
---@field length? number The length of a cylinder or a cone, or of a capsule without its two caps, in metres; 1 by default.
---@field points? Point[] The corners of a polygon, in order around it in the xy plane, or the vertices of a mesh. In metres.
---@field triangles? integer[] A mesh's triangles, as one flat list with three indices into `points` for each. Indices count from 1, and go counter-clockwise as seen from outside.
---@field position? Point Metres from the entity's origin or, in a query, from the world's; zero by default.
---@field rotation? number|Point Radians: an angle about z, or a vector of pitch, yaw and roll; 0 by default.
---@field scale? number|Point Multiplies its size: one factor, or one for each axis; 1 by default.
---@field color? Color Its colour, which also multiplies that of its image or model; white by default.
---@field colors? Color[] A colour for each of `points`, blended across the triangles. In 2D, the triangles of one mesh should not overlap.
---@field uvs? Point[] The place in the image of each of `points`, from `vec(0, 0)` at its top left to `vec(1, 1)`. Beyond that a whole image repeats. By default the image covers each side of the shape, as on a box.
---@field light? Light 3D: a light in place of the shape.
---@field model? string A glTF file to draw in place of the shape.
---@field image? string A PNG or JPEG file to stretch over the shape.
---@field tiles? number|Point Repeats the whole image this many times over the shape: one number, or one for across and one for down; 1 by default.
---@field source? integer[] The part of the image to use, as `{x, y, width, height}` in pixels from its top left; all of it by default.
---@field spacing? integer The pixels between the cells of a sheet; 0 by default.
---@field grid? Point Makes the image a sprite sheet with this many columns (x) and rows (y); 1 by 1 by default.
---@field frame? integer Which cell of the sheet to show, counted along the rows from the top left; 1 by default.
---@field pixelated? boolean Draws the image's pixels as sharp squares, with no smoothing; false by default.
---@field shader? string|table A GLSL file that decides the colour of each of its pixels: a path, or a table of the path and the shader's uniforms, as in `{ file = "assets/dissolve.glsl", amount = 0.5 }`.
---@field glow? number 3D: how far it ignores the light, from 0 (the default) to 1. At 1 it shows its own colour in any light.
---@field additive? boolean Adds its colour to what is behind it, as light does; false by default.
---@field shadow? boolean 3D: whether it casts a shadow. By default it does, unless it is `additive`.
---@field fog? boolean 3D: whether fog hides it; true by default.

--- Drives a joint's body `a` relative to its body `b`. On a hinge, positions are in radians and forces are torques
--- in N·m. On a slider, they are in metres and newtons.
---@class Motor
---@field speed? number The speed to hold, in radians or metres a second; 0 by default.
---@field target? number The angle or the offset to hold. By default it holds only the speed.
---@field stiffness? number The force for each radian or metre between the position and `target`. By default it is 1,000,000 if there is a `target`, and 0 if not.
---@field damping? number The force for each unit of difference between the actual speed and `speed`. By default it is a tenth of `stiffness`, or 1,000,000 if that is 0.
---@field max_force? number The most force that the motor exerts; 1,000,000,000 by default.

--- How `move_and_slide` gets about.
---@class Mover
---@field floating? boolean For a view from above in 2D, or for flying and swimming: nothing is ground, and it slides along every surface as along a wall. It rides no platform. False by default.
---@field max_slope? number The steepest slope that counts as ground, in radians from 0 to 1.5; 0.8 by default, which is just over 45°. It cannot walk up a steeper one, and slides down it.
---@field step_height? number The highest step that it walks up or down without leaving the ground, in metres; 0 by default.
---@field one_way? string|string[] The layers of one-way platforms, which stop it only from above; none by default.
---@field ignore? string|string[] Layers that it passes through, such as those of one-way platforms while it drops from one; none by default.

--- Options for `draw.panel`.
---@class PanelStyle
---@field border? number|Point How many pixels at the image's edges keep their size: one number, or one for the left and right and one for the top and bottom. By default it is a third of the image.
---@field scale? number The units that each pixel of the border takes; 1 by default.
---@field color? Color Multiplies its colours; white by default.
---@field source? integer[] The part of the image to use, as `{x, y, width, height}` in pixels from its top left; all of it by default.
---@field pixelated? boolean Draws its pixels as sharp squares, with no smoothing; false by default.

--- Describes a burst or a stream of particles that face the camera.
---@class Particles
---@field count? number How many there are in a burst or, for an entity's `emitter`, in each second; 10 by default.
---@field position? Point Where they appear, in metres; zero by default. In 2D, z decides what they are drawn in front of.
---@field area? number|Point How far from `position` they may appear along each axis, in metres; 0 by default.
---@field velocity? Point Their velocity at the start, in metres a second; zero by default.
---@field spread? number|Point The most that is added at random to each one's velocity along each axis, in metres a second; 1 by default.
---@field acceleration? Point Their acceleration, in m/s²; zero by default. The world's gravity does not act on them.
---@field drag? number How quickly they slow down, per second, as for a `Body`; 0 by default.
---@field life? number The longest that one lives, in seconds; 1 by default. Each lives for 70% to 100% of it.
---@field size? number Their diameter at the start, in metres; 0.3 by default.
---@field end_size? number Their diameter at the end of their life, in metres; the same as `size` by default.
---@field color? Color Their colour at the start; white by default.
---@field end_color? Color Their colour at the end of their life. By default they fade out.
---@field stretch? number Draws each as a streak, whose length is the distance that it travels in this many seconds; 0 by default.
---@field additive? boolean Adds their colour to what is behind them, as light does; false by default.
---@field image? string A PNG or JPEG file to draw each with, as a square. With `stretch`, its top leads the way. By default they are round and soft.
---@field grid? Point Makes the image a sprite sheet with this many columns (x) and rows (y). Each particle shows all the cells in turn over its life.
---@field pixelated? boolean Draws the image's pixels as sharp squares, with no smoothing; false by default.

--- How `world.find_path` may move.
---@class PathOptions
---@field diagonal? boolean Allows diagonal steps, which cost 1.414 times as much and never cut a wall's corner; false by default.
---@field costs? table<string, number> What it costs to enter a cell with each character: 1 or more, or 0 for a wall. By default `#` is a wall, and every other character costs 1.

--- The settings for `physics.configure`. A field that is left out keeps its present value.
---@class PhysicsSettings
---@field gravity? Point The acceleration of dynamic bodies, in m/s²; `vec(0, -9.81)` at first.
---@field substeps? integer Into how many parts the solver divides a step, from 1 to 128; 4 at first. More make joints and stacks stiffer, and take more time.
---@field iterations? integer How many passes the solver makes in each substep, from 1 to 128; 1 at first.
---@field warm_joints? boolean Makes the solver start each joint from the force that it last carried, which stiffens structures; false at first.

--- Values to use in place of a blueprint's own, so that one blueprint serves many entities.
---@class Placement
---@field position? Point Replaces the blueprint's position, in metres.
---@field rotation? number|Point Replaces the blueprint's rotation, in radians.
---@field scale? number|Point Replaces the blueprint's scale.
---@field velocity? Point Replaces the blueprint's velocity, in metres a second.
---@field spin? number|Point Replaces the blueprint's spin, in radians a second.
---@field tint? Color Replaces the blueprint's tint.
---@field parent? Entity Replaces the blueprint's parent.
---@field tags? string|string[] Tags that it gets as well as the blueprint's.

--- One step of a pose: a moment of an `animation`, or a change to a `node`.
---@class Pose
---@field animation? string The name of one of the model's animations. One with no name goes by its number, as in `"1"`.
---@field time? number The seconds since the animation began; 0 by default.
---@field loops? boolean Whether the animation starts again at its end (the default), or stays there.
---@field weight? number How far to go from the pose so far to this animation's, from 0 to 1 (the default).
---@field node? string The name of one of the model's nodes, such as a bone. Its children follow it.
---@field position? Point Added to the node's position, in its parent's space; zero by default.
---@field rotation? number|Point Turns the node further about its own axes, in radians: an angle about z, or a vector of pitch, yaw and roll.
---@field scale? number|Point Multiplies the node's size: one factor, or one for each axis; 1 by default.

--- A box for `world.confine_all`. It has no walls along an axis on which `max` is not above `min`, such as z in 2D.
---@class Region
---@field min? Point The corner with the smallest coordinates, in metres; zero by default.
---@field max? Point The corner with the largest coordinates, in metres; zero by default.
---@field edge? "bounce"|"wrap"|"stop"|"destroy" What happens to an entity outside. `"bounce"` (the default) puts it on the wall and turns it back. `"stop"` puts it on the wall and ends its motion through that wall. `"wrap"` brings it in at the opposite side. `"destroy"` destroys it.

--- Limits what `world.nearest` finds.
---@class Search
---@field radius? number Finds nothing that is more than this many metres away. By default there is no limit.
---@field exclude? Entity Ignores this entity, such as the one that is looking.

--- The sun's shadows. They fall on everything. With a `height` or a `color` they are flat instead: they lie only on
--- one level plane, and cost far less.
---@class Shadows
---@field distance? number How far from the camera shadows that are not flat reach, in metres; 60 by default. A shorter distance makes them sharper.
---@field height? number The y of the ground for flat shadows, in metres; 0 by default.
---@field color? Color The colour of flat shadows, whose alpha says how dark they are; `"#0a0a1e6e"` by default.

--- How a pad shakes.
---@class Shaking
---@field strength? number From 0 to 1; 1 by default. 0 stops it.
---@field seconds? number How long it lasts, up to 16; 0.2 by default.
---@field player? integer Whose pad shakes, from 1 to 4. By default all do.

--- A gradient from the horizon upward, behind everything else.
---@class Sky
---@field zenith? Color The colour straight up; white by default.
---@field middle? Color The colour about 12° above the horizon. By default it is a blend of the other two.
---@field horizon? Color The colour at the horizon and below it; white by default.
---@field stars? number How bright the stars are, from 0 (none, the default) to 1.

--- How a sound is played.
---@class SoundStyle
---@field volume? number Multiplies its loudness, from 0 to 16; 1 by default.
---@field pitch? number Multiplies its speed and pitch, up to 16; 1 by default. 2 is an octave up.
---@field pan? number Where it is heard, from -1 (left) to 1 (right); 0 by default.
---@field fade? number Seconds over which its volume goes to `volume`, from silence for a new sound; 0 by default.
---@field position? Point|Entity A point in the world, or an entity for it to follow. The camera hears it from that side, and more faintly from afar. A sound that repeats stops when its entity is destroyed. By default it has no place.
---@field range? number The distance from the camera at which a sound with a `position` falls silent, in metres; 50 by default.
---@field music? boolean Whether the player's volume for music applies to it, and not that for effects; false by default.
---@field repeats? boolean For `sound.play`: plays it over and over, until `sound.stop`; false by default.

--- Where `world.steer_all` sends entities, and how fast.
---@class Steering
---@field target? Point The point to head for, in metres; the origin by default.
---@field speed? number The speed to reach, in metres a second; 1 by default. At a negative speed they flee the target.
---@field acceleration? number The most by which a velocity changes, in m/s². By default it changes at once.

--- The ticks that a GIF shows, counted as `game.tick` does.
---@class Stretch
---@field from? integer The first; 8 seconds before the last by default.
---@field to? integer The last; the present tick by default.

--- A light that comes from one direction.
---@class Sun
---@field direction? Point The direction in which the light travels; `vec(-0.4, -1, -0.5)` by default.
---@field color? Color The light's colour and brightness; `"#c8beaa"` by default.

--- Options for `draw.text` and `draw.measure`.
---@class TextStyle
---@field size? number The font size, in the units of the drawing; 24 by default. A line is 1.25 times as high.
---@field color? Color The text's colour; white by default.
---@field align? "left"|"center"|"right" Whether `x` is the text's left end (the default), its middle or its right end.
---@field font? string A TTF or OTF file. By default it is the built-in font, which has Latin, modern Greek and Cyrillic letters. Characters that it lacks come from the built-in font, and then from packages' `fallback_fonts`.
---@field wrap? number Breaks lines that would be wider than this. By default only `"\n"` breaks a line.

--- The settings for `camera.set`. A field that is left out keeps its present value.
---@class View
---@field position? Point Where the camera is, in metres; `vec(0, 0, 20)` at first. In 2D it is the point shown in the middle of the canvas.
---@field target? Point 3D: the point that it looks at, in metres; the origin at first.
---@field roll? number Turns the camera counter-clockwise about its line of sight, in radians; 0 at first.
---@field fov? number 3D: the vertical field of view, in radians from 0.01 to 3.1; 1 at first.
---@field height? number 2D: how many metres fit between the top and the bottom of the canvas; 20 at first.
---@field cut? boolean Makes this one change show at once. By default the picture glides from the last tick's view.

--- A shape for `physics.sweep` and `physics.overlap`.
---@class Volume
---@field shape? "box"|"ball"|"capsule"|"cylinder"|"cone"|"polygon"|"mesh" `"box"` by default. Shapes are centred on `position`, and a capsule, cylinder or cone stands along y. In 2D a shape is its outline as seen along z.
---@field size? number|Point A box's sides, in metres: one number for all, or one for each axis; 1 by default.
---@field radius? number The radius of a ball, a capsule, a cylinder or a cone, in metres; 0.5 by default.
---@field length? number The length of a cylinder or a cone, or of a capsule without its two caps, in metres; 1 by default.
---@field points? Point[] The corners of a polygon, in order around it in the xy plane, or the vertices of a mesh. In metres.
---@field triangles? integer[] A mesh's triangles, as one flat list with three indices into `points` for each. Indices count from 1, and go counter-clockwise as seen from outside.
---@field position? Point Metres from the entity's origin or, in a query, from the world's; zero by default.
---@field rotation? number|Point Radians: an angle about z, or a vector of pitch, yaw and roll; 0 by default.
---@field scale? number|Point Multiplies its size: one factor, or one for each axis; 1 by default.

--- Three 32-bit numbers, which cannot be changed. `vec` makes one, and the `vector` library works with them.
---@class vector
---@field x number The first component.
---@field y number The second component.
---@field z number The third component, which is 0 if `vec` was given only two.
---@operator add(vector): vector
---@operator sub(vector): vector
---@operator mul(number|vector): vector
---@operator div(number|vector): vector
---@operator unm: vector

--- A vector, or a list of two or three numbers such as a JSON file can hold.
---@alias Point vector|number[]

--- A string: `"#rgb"`, `"#rgba"`, `"#rrggbb"` or `"#rrggbbaa"`. Or numbers from 0 to 1: a list of red, green, blue and
--- an optional alpha, or a vector of red, green and blue.
---@alias Color string|vector|number[]

--- Stands for a handler, a timer or the wrapper of a rule. Pass it to `events.off` to remove that.
---@class Hook

--- What `app.catalog` returns.
---@class Catalog
---@field version string Moonrail's version.
---@field home string The path of the player's folder.
---@field games CatalogPackage[] The installed games, apart from the menu.
---@field mods CatalogPackage[] The installed mods, whether they are on or off.
---@field libraries CatalogPackage[] The installed libraries.
---@field replays CatalogReplay[] The recordings in the player's folder, newest first.
---@field preferences Preferences The player's preferences.
---@field language string? The code of the language that the menu is in.
---@field languages CatalogLanguage[] The languages that the games, and the mods that are on, have texts in.
---@field installed string? As the menu starts: the id of the package that the player has just installed.
---@field after_replay boolean? True as the menu starts, if the player has just come back from watching a replay.

--- A language that the player can choose.
---@class CatalogLanguage
---@field code string Such as `"es"`.
---@field name string What it calls itself, from the message `language-name`, or else its code.

--- An installed package. Its name, description and labels are in the player's language, where it has translations.
---@class CatalogPackage
---@field id string The id in its `mod.json`.
---@field name string The name in its `mod.json`, or else its id.
---@field description string The description in its `mod.json`, or an empty string.
---@field version string Its version, such as `"1.0.0"`.
---@field author string? The author in its `mod.json`.
---@field homepage string? The address of its web page.
---@field moonrail string? The oldest version of Moonrail that it works with.
---@field thumbnail string? The path of its picture, for `draw.image`.
---@field patches string[] The data files that it patches, as `package/name`.
---@field overrides CatalogOverride[] The assets that it overrides.
---@field wraps string[] The rules that its scripts name in calls of `rules.wrap`.
---@field translates string[] The other packages that it has texts for, such as `"my_game (fr)"`.
---@field games string[] For a mod: the ids of the games that it is for. An empty list means all games.
---@field enabled boolean For a mod: whether it is on.
---@field preview boolean For a game: whether `app.preview` can show it.
---@field problem string? Why it cannot load, or why it was set aside in the game that was played last. Nil if all is well.
---@field settings CatalogSetting[] The settings that it declares.
---@field actions CatalogAction[] The input actions that it declares.

--- An asset of another package that a mod overrides.
---@class CatalogOverride
---@field asset string The asset, as `package/path`.
---@field beaten_by string? The name of a mod that is on and loads later, whose file is used instead.

--- One entry of a package's `data/settings.json`.
---@class CatalogSetting
---@field name string Its key in that file, which `app.set_setting` takes.
---@field label string What to call it on the screen.
---@field value boolean|number|string The player's choice, or else the default.
---@field default boolean|number|string Its value until the player chooses another.
---@field min number? For a number: the lowest value allowed, if there is one.
---@field max number? For a number: the highest value allowed, if there is one.
---@field step number? For a number: how far one step of its slider goes, if the package says.
---@field choices string[]? For a string: the values allowed, if they are limited.
---@field labels string[]? What to call each of `choices` on the screen.

--- One entry of a package's `data/input.json`.
---@class CatalogAction
---@field name string Its key in that file, which `app.set_keys` takes.
---@field keys string[] The names of the keys that it has now.
---@field default string[] The names of the keys that the package gives it.
---@field label string? What to call it on the screen, if the package has a message for that.
---@field clashes CatalogClash[] The actions of other packages that are on one of its keys.

--- An action that shares a key with one of another package.
---@class CatalogClash
---@field key string The key's name.
---@field owner string The name of the action's package.
---@field name string The action's key in `data/input.json`.
---@field label string? What to call the action on the screen, if its package has a message for that.

--- A recording in the player's folder.
---@class CatalogReplay
---@field id string The name of its file, which `app.watch` takes.
---@field game string The id of the game that was played.
---@field level string? The id of the level, if the run had one.
---@field seed integer The run's seed.
---@field date string The day on which the run began, in UTC, such as `"2031-12-24"`.
---@field ticks integer The run's length, at 60 ticks a second.
---@field outcome "running"|"won"|"lost" How the run ended. `"running"` means that the player left before it was decided.
---@field score number? The `score` in the run's result, if it has one.
---@field mods string[] The ids of the mods that were on.
---@field best boolean Whether its score is one of the three highest for its game, level and set of mods.
---@field listing table? What the game last gave `game.set_listing`.

--- The run that the player is racing, as `game.rival` returns it. It may come from a stranger, so check what you use.
---@class Rival
---@field ghost any What that run last gave `game.set_ghost`.
---@field result any What that run last gave `game.set_result`.
---@field outcome "running"|"won"|"lost" How it ended.
---@field game string The id of its game.
---@field seed integer Its seed, which the present run has too.
---@field level string? Its level, which the present run has too.
---@field date string The day on which it began, in UTC.
---@field mods string[] The ids of the mods that were on.

--- The player's choices that hold in every game.
---@class Preferences
---@field volume number The loudness of all sound, from 0 to 1; 0.8 by default.
---@field music_volume number The share of `volume` that music gets, from 0 to 1; 1 by default.
---@field effects_volume number The share of `volume` that all other sounds get, from 0 to 1; 1 by default.
---@field fullscreen boolean Whether the window fills the screen; false by default.
---@field quality "auto"|"low"|"medium"|"high" The quality of the picture. `"auto"`, the default, lowers it while frames are slow.
---@field reduced_motion boolean Whether games should shake and flash less; false by default.
---@field language string A language's code, or `"auto"`, the default, for the system's.

--- A record that was set with another set of mods, as `store.other_records` returns it.
---@class OtherRecord
---@field mods string[] The ids of those mods. The list is empty for the record that was set with none.
---@field value any What `store.set_record` saved.

--- An element of an XML file. Names are without their namespaces.
---@class XmlElement
---@field name string The name of its tag.
---@field line integer The line on which it begins.
---@field attributes table<string, string> Its attributes, by name.
---@field children XmlElement[] The elements directly within it, in order.
---@field text string All the text directly within it.


--- Functions for vectors. A vector holds three 32-bit numbers, `x`, `y` and `z`; in 2D, `z` is usually 0. It is a plain
--- value like a number: it costs no allocation, `==` compares its components, and they cannot be changed.
---
--- `+`, `-`, `*` and `/` work on two vectors component by component, and `*` and `/` also take a number. Dividing one
--- 2D vector by another divides 0 by 0, which makes `z` NaN.
---
--- ```lua
--- local from, to = vec(1, 1), vec(4, 5)
--- local offset = to - from
--- assert(vector.magnitude(offset) == 5)
---
--- local velocity = vector.normalize(offset) * 10
--- print(velocity.x, velocity.y)
--- ```
---@class vectorlib
---@field zero vector The constant `vec(0, 0, 0)`.
---@field one vector The constant `vec(1, 1, 1)`.
vector = {}

--- Makes a vector. `z` is 0 by default.
---@param x number
---@param y number
---@param z? number
---@return vector
function vec(x, y, z) end

--- The same as `vec`.
---@param x number
---@param y number
---@param z? number
---@return vector
function vector.create(x, y, z) end

--- Returns the vector's length.
---@param v vector
---@return number
function vector.magnitude(v) end

--- Returns the vector of length 1 that points the same way. For a zero vector, every component is NaN.
---@param v vector
---@return vector
function vector.normalize(v) end

--- Returns the dot product.
---@param a vector
---@param b vector
---@return number
function vector.dot(a, b) end

--- Returns the cross product. For two 2D vectors, only its `z` can differ from 0.
---@param a vector
---@param b vector
---@return vector
function vector.cross(a, b) end

--- Returns the angle between two vectors, in radians from 0 to π. With an `axis`, the angle is negative if the turn
--- from `a` to `b` is clockwise about that axis. In 2D, pass `vec(0, 0, 1)`.
---@param a vector
---@param b vector
---@param axis? vector
---@return number
function vector.angle(a, b, axis) end

--- Returns a point on the line through two others. An `amount` of 0 gives `from`, and 1 gives `to`.
---@param from vector
---@param to vector
---@param amount number
---@return vector
function vector.lerp(from, to, amount) end

--- Rounds each component down to a whole number.
---@param v vector
---@return vector
function vector.floor(v) end

--- Rounds each component up to a whole number.
---@param v vector
---@return vector
function vector.ceil(v) end

--- Returns the absolute value of each component.
---@param v vector
---@return vector
function vector.abs(v) end

--- Returns the sign of each component: -1, 0 or 1.
---@param v vector
---@return vector
function vector.sign(v) end

--- Limits each component to the range between those of `min` and `max`. It is an error if `min` is above `max`.
---@param v vector
---@param min vector
---@param max vector
---@return vector
function vector.clamp(v, min, max) end

--- Returns a vector of the smallest `x`, the smallest `y` and the smallest `z` among the arguments.
---@param ... vector
---@return vector
function vector.min(...) end

--- Returns a vector of the largest `x`, the largest `y` and the largest `z` among the arguments.
---@param ... vector
---@return vector
function vector.max(...) end


--- Every loaded package's data files, as `data.PACKAGE.FILE`.
---@type table<string, table<string, any>>
data = {}

--- This package's settings, which `data/settings.json` declares.
---@type table<string, any>
settings = {}

--- Like `type`, except that it gives `"Entity"` for an entity.
---@type fun(value: any): string
typeof = nil

---@class mathlib
---@field clamp fun(x: number, min: number, max: number): number # Limits `x` to a range.
---@field lerp fun(from: number, to: number, amount: number): number # Gives `from` at an amount of 0, and `to` at 1.
---@field map fun(x: number, from_low: number, from_high: number, to_low: number, to_high: number): number # Converts `x` between two ranges.
---@field noise fun(x: number, y?: number, z?: number): number # Perlin noise, from about -1 to 1.
---@field round fun(x: number): integer # The nearest whole number. Halves round away from zero.
---@field sign fun(x: number): integer # -1, 0 or 1.

---@class tablelib
---@field clear fun(t: table) # Removes every key.
---@field clone fun(t: table): table # A shallow copy, with the same metatable.
---@field create fun(count: integer, value?: any): table # A list of `count` copies of `value`.
---@field find fun(list: table, value: any, from?: integer): integer? # The index of the first such item, or nil.
---@field freeze fun(t: table): table # Makes the table read-only, and returns it.
---@field isfrozen fun(t: table): boolean # Whether the table is read-only.
---@field move fun(from: table, first: integer, last: integer, at: integer, to?: table): table # Copies items.
---@field pack fun(...): table # A list of the arguments, with their count as `n`.
---@field unpack fun(list: table, first?: integer, last?: integer): ... # The items, as separate results.

---@class stringlib
---@field split fun(text: string, separator?: string): string[] # The parts between separators; `","` by default.

---@class coroutinelib
---@field isyieldable fun(): boolean # Whether the running code may call `coroutine.yield`.

--- Like `pcall`, but an error goes through `handler` first. The other arguments are passed to `action`.
---@param action function
---@param handler function
---@param ... any
---@return boolean ok
---@return any ...
function xpcall(action, handler, ...) end

--- The length of a table or a string, ignoring any `__len`.
---@type fun(t: table|string): integer
rawlen = nil

---@class utf8library
---@field char fun(...: integer): string # The text with these code points.
---@field charpattern string # A pattern that matches one character.
---@field codepoint fun(text: string, from?: integer, to?: integer): integer, ... # The code points in a range of bytes.
---@field codes fun(text: string): fun(): integer, integer # Iterates over byte positions and code points.
---@field len fun(text: string, from?: integer, to?: integer): integer? # The length in characters; nil if invalid.
---@field offset fun(text: string, count: integer, from?: integer): integer? # The byte at which a character starts.
utf8 = {}

--- Bitwise operations on 32-bit unsigned integers, as in Lua 5.2.
---@type table<string, fun(...: integer): integer>
bit32 = {}

--- Blocks of bytes of a fixed size, which can be read and written as numbers.
---@type table<string, function>
buffer = {}
