---@meta code
-- Made by Moonrail from its bindings. Do not edit.

---@class moonrail.code
local code = {}

---@param package string
---@param path string
---@return boolean
function code.has_file(package, path) end

--- Whether a package may change a built-in, and the functions of `string` among those. Nil stands for all.
---@param package string
---@return boolean
---@return string[]?
function code.replaced_builtins(package) end

---@param package string
---@param path string
---@param builtins any
---@param globals any
---@return function?
---@return any
function code.load_file(package, path, builtins, globals) end

---@param package string
---@param text string
---@param name string
---@param builtins any
---@param globals any
---@return function?
---@return any
function code.load_text(package, text, name, builtins, globals) end

--- The file whose file-level code runs from now on.
---@param file? string
function code.set_loading(file) end

--- This and the next are the methods of strings that the rewriter has file-level code call.
---@param _text any
---@param name number
---@return boolean
function code.start_stream(_text, name) end

---@param _text any
---@param keeper any
function code.keep(_text, keeper) end

---@param live any
function code.begin_load(live) end

---@param universe any
function code.finish_first_load(universe) end

--- Brings the edits in `fresh` into `live`. `everything` reaches all that scripts hold. The last two are the
--- `start` handlers before and now, and it returns the places of those that are new.
---@param live any
---@param fresh any
---@param everything any
---@param old_starts any
---@param starts any
---@return integer[]
function code.finish_reload(live, fresh, everything, old_starts, starts) end

--- Whether the load in progress changes only comments and layout.
---@return boolean
function code.means_the_same() end

--- A copy of a table as its load left it, or nil for one that play made.
---@param table any
---@return table?
function code.starting_values(table) end

--- For a package that is being unloaded: the words of its scripts, the fields that they assign, and the fields
--- that the scripts of the remaining packages assign.
---@param package string
---@return string[][]
function code.vocabulary(package) end

--- Undoes a mod's tags, sounds and settings. Returns whether it had any, and the entities that it has made.
---@param package string
---@return boolean
---@return Entity[]
function code.withdraw(package) end

--- Notes these fields of a table as starting values, although play made them.
---@param table any
---@param fields any
function code.add_starting_values(table, fields) end

--- The same for the locals of a file that play has just required.
---@param universe any
---@param package string
---@param path string
function code.add_late_file(universe, package, path) end

---@return boolean
function code.is_short_of_memory() end

--- With its starting values, so that it returns as a new one. `packages` are those of the live universe.
---@param package string
---@param packages any
function code.forget_package(package, packages) end

--- For the console: whether there is such a file-level local, and its value.
---@param package string
---@param name string
---@param is_anywhere boolean
---@return boolean
---@return any
function code.variable(package, name, is_anywhere) end

--- Returns whether there is one.
---@param package string
---@param name string
---@param is_anywhere boolean
---@param value any
---@return boolean
function code.set_variable(package, name, is_anywhere, value) end

--- The closures that hold the file-level locals of a package.
---@param package string
---@return function[]
function code.keepers(package) end

---@type string
code.KEEP = nil

---@type string
code.START_STREAM = nil

return code
