//! What replaces parts of `math`: seeded random numbers, and functions that give the same bits on every system.

use super::*;
use crate::state::RandomStreams;

/// `math.random`'s rules, on one stream.
pub fn draw_random(
    random: &mut RandomStreams,
    stream: &str,
    low: Option<f64>,
    high: Option<f64>,
) -> Result<f64, String> {
    let fraction = random.fraction(stream)?;
    let (low, high) = match (low.map(f64::floor), high.map(f64::floor)) {
        (None, _) => return Ok(fraction),
        (Some(high), None) => (1.0, high),
        (Some(low), Some(high)) => (low, high),
    };
    let is_range = low <= high && (high - low).is_finite();
    if !is_range {
        return Err(format!("there is no whole number from {low} to {high}"));
    }
    let offset = (fraction * (high - low + 1.0)).floor();
    Ok((low + offset).min(high))
}

module! {
    MATH = "math" {
        fn random([random], low: Option<f64>, high: Option<f64>), lua -> f64 {
            let package = lua.callers().next().unwrap_or_default();
            draw_random(random, package, low, high)
        }
        fn randomseed([random], seed: Option<f64>), lua -> () {
            let Some(seed) = seed else { return Ok(()) };
            let package = lua.callers().next().unwrap_or_default();
            random.reseed(package, seed.to_bits())
        }
        fn sin([], x: f64) -> f64 { Ok(libm::sin(x)) }
        fn cos([], x: f64) -> f64 { Ok(libm::cos(x)) }
        fn tan([], x: f64) -> f64 { Ok(libm::tan(x)) }
        fn asin([], x: f64) -> f64 { Ok(libm::asin(x)) }
        fn acos([], x: f64) -> f64 { Ok(libm::acos(x)) }
        fn atan([], y: f64, x: Option<f64>) -> f64 { Ok(libm::atan2(y, x.unwrap_or(1.0))) }
        fn atan2([], y: f64, x: f64) -> f64 { Ok(libm::atan2(y, x)) }
        fn sinh([], x: f64) -> f64 { Ok(libm::sinh(x)) }
        fn cosh([], x: f64) -> f64 { Ok(libm::cosh(x)) }
        fn tanh([], x: f64) -> f64 { Ok(libm::tanh(x)) }
        fn exp([], x: f64) -> f64 { Ok(libm::exp(x)) }
        fn log10([], x: f64) -> f64 { Ok(libm::log10(x)) }
        fn pow([], x: f64, y: f64) -> f64 { Ok(libm::pow(x, y)) }
        fn log([], x: f64, base: Option<f64>) -> f64 {
            Ok(match base {
                None => libm::log(x),
                Some(2.0) => libm::log2(x),
                Some(10.0) => libm::log10(x),
                Some(base) => libm::log(x) / libm::log(base),
            })
        }
    }
}
