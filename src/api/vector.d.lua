---@meta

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
