---@meta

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
