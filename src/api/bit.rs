//! `require("bit")`, as LuaJIT has it: every result is a signed 32-bit number.

use super::*;
use crate::script::vm::Lua;

/// Any number, rounded and wrapped into 32 bits.
#[inline]
fn bits(value: Value) -> Result<i32, String> {
    // After this sum, the lowest bits of a float are those of the whole number.
    const ALIGNMENT: f64 = (3u64 << 51) as f64;
    let number = value.coerced_number().ok_or_else(|| expected("a number", value).to_string())?;
    Ok((number + ALIGNMENT).to_bits() as i32)
}

#[inline]
fn combine_all(lua: Lua, combine: impl Fn(i32, i32) -> i32) -> Result<f64, String> {
    let mut result = bits(lua.argument(1))?;
    for index in 2..=lua.top() {
        result = combine(result, bits(lua.argument(index))?);
    }
    Ok(result.into())
}

#[inline]
fn shift(value: Value, count: Value, shift: impl Fn(i32, u32) -> i32) -> Result<f64, String> {
    Ok(shift(bits(value)?, bits(count)? as u32 % 32).into())
}

module! {
    BIT = "bit" {
        fn tobit([], x: Value) -> f64 { Ok(bits(x)?.into()) }
        fn bnot([], x: Value) -> f64 { Ok((!bits(x)?).into()) }
        fn bswap([], x: Value) -> f64 { Ok(bits(x)?.swap_bytes().into()) }
        fn band([]), lua -> f64 { combine_all(lua, |a, b| a & b) }
        fn bor([]), lua -> f64 { combine_all(lua, |a, b| a | b) }
        fn bxor([]), lua -> f64 { combine_all(lua, |a, b| a ^ b) }
        fn lshift([], x: Value, n: Value) -> f64 { shift(x, n, |x, n| x << n) }
        fn rshift([], x: Value, n: Value) -> f64 { shift(x, n, |x, n| (x as u32 >> n) as i32) }
        fn arshift([], x: Value, n: Value) -> f64 { shift(x, n, |x, n| x >> n) }
        fn rol([], x: Value, n: Value) -> f64 { shift(x, n, i32::rotate_left) }
        fn ror([], x: Value, n: Value) -> f64 { shift(x, n, i32::rotate_right) }

        /// The last `digits` hexadecimal digits, in upper case if that is negative.
        fn tohex([], x: Value, digits: Option<Value>) -> String {
            const MOST_DIGITS: usize = 254;
            let digits = digits.map_or(Ok(8), bits)?;
            let count = (digits.unsigned_abs() as usize).min(MOST_DIGITS);
            let text = format!("{:0count$x}", bits(x)? as u32);
            let text = &text[text.len() - count..];
            Ok(if digits < 0 { text.to_uppercase() } else { text.into() })
        }
    }
}
