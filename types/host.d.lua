---@meta host
-- Made by Moonrail from its bindings. Do not edit.

---@class moonrail.host
local host = {}

---@return string[]
function host.packages() end

---@return any
function host.data() end

--- For the console: the entity that has this number now.
---@param index number
---@return Entity
function host.entity(index) end

--- The name and the two arguments of the last step's next event.
---@return string?
---@return any
---@return any
function host.next_event() end

--- Ends one contact of an entity, if it has any, and returns the two sides.
---@param entity Entity
---@return Entity?
---@return Entity
function host.end_contact(entity) end

--- A new copy of the level with exactly this id, as `levels.get` gives it.
---@param id string
---@return table?
function host.level(id) end

--- A level's id as its file spells it, which may be in the other Unicode normal form.
---@param id string|number
---@return string?
function host.level_id(id) end

---@param package string
---@return any
function host.settings(package) end

--- The package and the path that `require` means.
---@param package string
---@param name string
---@return string
---@return string
function host.resolve(package, name) end

--- From the caller's own stream, or from one of its named ones.
---@param stream? string
---@param low? number
---@param high? number
---@return number
function host.random(stream, low, high) end

--- Seconds since 1970 for `os.time`. They follow the seed, so that `randomseed(os.time())` does too.
---@return integer
function host.epoch() end

--- A package's handler is about to run.
---@param package string
function host.enter(package) end

--- The package whose code is running.
---@return string?
function host.caller() end

--- The package that answers for what is running: the innermost mod, or else the outermost package.
---@return string
function host.responsible() end

--- Warns of a handler for another package's event that nearly, but not quite, matches a name in its source.
--- It cannot be an error, since a package may put a name together as it runs.
---@param event string
function host.check_event(event) end

---@param what string
---@param name string
---@param choices string[]
---@return string
function host.unknown(what, name, choices) end

---@param line string|number
function host.print(line) end

---@param package string
---@param record boolean
---@param key string
---@return any
function host.saved(package, record, key) end

--- The record under `key` for each set of mods but this run's. Those with the fewest mods come first.
---@param package string
---@param key string
---@return any
function host.other_records(package, key) end

---@param package string
---@param record boolean
---@return string[]
function host.saved_keys(package, record) end

--- Returns whether it is kept.
--- Not at file level.
---@param package string
---@param record boolean
---@param key string
---@param value any
---@return boolean
function host.save(package, record, key, value) end

---@return boolean
function host.keeps_records() end

--- Not at file level.
function host.begin_attempt() end

--- The package that wrote a function, and the function's name.
---@param fn any
---@return string?
---@return string
function host.origin(fn) end

--- Of a function that is written in Lua.
---@param fn any
---@return table
function host.globals(fn) end

---@param fn any
---@param globals any
---@return any
function host.set_globals(fn, globals) end

---@param globals any
---@param pristine boolean
function host.set_pristine(globals, pristine) end

--- A reload and the hash then leave it alone.
---@param table any
function host.make_opaque(table) end

---@param value any
---@return any?
function host.metatable(value) end

---@param value any
---@param metatable any
function host.set_metatable(value, metatable) end

--- Not one that exists.
---@return Entity
function host.some_entity() end

---@param entity Entity
---@return string
function host.describe_entity(entity) end

--- The text on the canvas, with the middle of each.
---@return any
function host.texts() end

---@type table<string, table>
host.modules = nil

---@type fun(error: any): any
host.on_error = nil

return host
