//! The seeded random numbers that replace those of `math`.

use super::*;
use crate::state::RandomStreams;

/// `math.random`'s rules, on one stream.
#[inline]
pub fn random_number(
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
        fn random([random]), lua -> f64 {
            let bound = |index| match lua.argument(index).coerced_number() {
                Some(number) => Ok(number.trunc()),
                None => Err(expected("a number", lua.argument(index)).to_string()),
            };
            let (low, high) = match lua.top() {
                0 => (None, None),
                1 => (Some(bound(1)?), None),
                2 => (Some(bound(1)?), Some(bound(2)?)),
                _ => return Err("expected at most two numbers".into()),
            };
            random_number(random, lua.caller().unwrap_or_default(), low, high)
        }
        fn randomseed([random], seed: f64), lua -> () {
            random.reseed(lua.caller().unwrap_or_default(), seed.to_bits())
        }
    }
}
