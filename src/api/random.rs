//! What replaces parts of `math`: seeded random numbers, and functions that give the same bits on every system.

use super::*;

/// `math.random`'s rules, on one stream.
pub fn draw(state: &mut State, stream: &str, low: Option<f64>, high: Option<f64>) -> Result<f64, String> {
    let fraction = state.chance.fraction(stream)?;
    let (low, high) = match (low.map(f64::floor), high.map(f64::floor)) {
        (None, _) => return Ok(fraction),
        (Some(high), None) => (1.0, high),
        (Some(low), Some(high)) => (low, high),
    };
    match low <= high && (high - low).is_finite() {
        true => Ok((low + (fraction * (high - low + 1.0)).floor()).min(high)),
        false => Err(format!("there is no whole number from {low} to {high}")),
    }
}

module! {
    MATH = "math" {
        fn random(state, low: Option<f64>, high: Option<f64>), lua -> f64 {
            draw(state, lua.callers().next().unwrap_or_default(), low, high)
        }
        fn randomseed(state, seed: Option<f64>), lua -> () {
            seed.map_or(Ok(()), |seed| state.chance.reseed(lua.callers().next().unwrap_or_default(), seed.to_bits()))
        }
        fn sin(_, x: f64) -> f64 { Ok(libm::sin(x)) }
        fn cos(_, x: f64) -> f64 { Ok(libm::cos(x)) }
        fn tan(_, x: f64) -> f64 { Ok(libm::tan(x)) }
        fn asin(_, x: f64) -> f64 { Ok(libm::asin(x)) }
        fn acos(_, x: f64) -> f64 { Ok(libm::acos(x)) }
        fn atan(_, y: f64, x: Option<f64>) -> f64 { Ok(libm::atan2(y, x.unwrap_or(1.0))) }
        fn atan2(_, y: f64, x: f64) -> f64 { Ok(libm::atan2(y, x)) }
        fn sinh(_, x: f64) -> f64 { Ok(libm::sinh(x)) }
        fn cosh(_, x: f64) -> f64 { Ok(libm::cosh(x)) }
        fn tanh(_, x: f64) -> f64 { Ok(libm::tanh(x)) }
        fn exp(_, x: f64) -> f64 { Ok(libm::exp(x)) }
        fn log10(_, x: f64) -> f64 { Ok(libm::log10(x)) }
        fn pow(_, x: f64, y: f64) -> f64 { Ok(libm::pow(x, y)) }
        fn log(_, x: f64, base: Option<f64>) -> f64 {
            Ok(match base {
                None => libm::log(x),
                Some(2.0) => libm::log2(x),
                Some(10.0) => libm::log10(x),
                Some(base) => libm::log(x) / libm::log(base),
            })
        }
    }
}
