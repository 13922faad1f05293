---@meta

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
