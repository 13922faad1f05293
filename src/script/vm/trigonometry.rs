//! Sine and cosine with the very results of the `libm` crate, on which recordings rest, in half its time. That branches
//! on the quadrant, which a processor cannot foresee. This works out both polynomials, and then picks.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_4};
use std::hint::select_unpredictable;

/// A quarter turn, in two parts. The first has few enough bits for its multiples to be exact.
const QUARTER_TURN: [f64; 2] = [1.5707963267341256, 6.077100506506192e-11];
/// The coefficients of the odd powers from the third, and of the even ones from the fourth, as fdlibm chose them.
const SINE: [f64; 6] = [
    -0.16666666666666632,
    0.00833333333332249,
    -0.0001984126982985795,
    2.7557313707070068e-6,
    -2.5050760253406863e-8,
    1.58969099521155e-10,
];
const COSINE: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-5,
    -2.7557314351390663e-7,
    2.087572321298175e-9,
    -1.1359647557788195e-11,
];

/// The sine of `angle` plus some quarter turns. None for the few angles at which `libm` takes more care.
#[inline(always)]
fn sine_ahead(angle: f64, quarters_ahead: u64) -> Option<f64> {
    // After this sum, the lowest bits of a float are those of the nearest whole number.
    const ALIGNMENT: f64 = (3u64 << 51) as f64;
    let aligned = angle * FRAC_2_PI + ALIGNMENT;
    let quarters = aligned - ALIGNMENT;
    let rough = angle - quarters * QUARTER_TURN[0];
    let correction = quarters * QUARTER_TURN[1];
    let x = rough - correction;
    let tail = (rough - x) - correction;
    let is_usual = (x.abs() > angle.abs() / 32768.0 + 1e-7) & (x.abs() < FRAC_PI_4 - 1e-5);
    if !is_usual {
        return None;
    }

    let square = x * x;
    let cube = square * x;
    let fourth = square * square;
    let odd = SINE[1] + square * (SINE[2] + square * SINE[3]) + square * fourth * (SINE[4] + square * SINE[5]);
    let unreduced_sine = x + cube * (SINE[0] + square * odd);
    let reduced_sine = x - ((square * (0.5 * tail - cube * odd) - tail) - cube * SINE[0]);
    let low = square * (COSINE[0] + square * (COSINE[1] + square * COSINE[2]));
    let even = low + fourth * fourth * (COSINE[3] + square * (COSINE[4] + square * COSINE[5]));
    let head = 1.0 - 0.5 * square;
    let cosine = head + (((1.0 - head) - 0.5 * square) + (square * even - x * tail));

    let quadrant = aligned.to_bits().wrapping_add(quarters_ahead);
    let sine = select_unpredictable(quarters == 0.0, unreduced_sine.to_bits(), reduced_sine.to_bits());
    let magnitude = select_unpredictable(quadrant & 1 == 0, sine, cosine.to_bits());
    Some(f64::from_bits(magnitude ^ (quadrant & 2) << 62))
}

#[inline]
pub fn sin(angle: f64) -> f64 {
    sine_ahead(angle, 0).unwrap_or_else(|| libm::sin(angle))
}

#[inline]
pub fn cos(angle: f64) -> f64 {
    sine_ahead(angle, 1).unwrap_or_else(|| libm::cos(angle))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    #[test]
    fn every_bit_is_as_libm_has_it() {
        let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for turn in 0..2_000_000 {
            let fraction = (random.next_u64() >> 11) as f64 / (1u64 << 52) as f64 - 1.0;
            let angle = match turn % 4 {
                0 => fraction * 8.0,
                1 => fraction * 2f64.powi(turn / 4 % 60 - 30),
                2 => f64::from(turn / 4 % 41 - 20) * std::f64::consts::FRAC_PI_4 + fraction * 2f64.powi(-(turn % 37)),
                _ => f64::from_bits(random.next_u64()),
            };
            for (ours, theirs) in [(super::sin(angle), libm::sin(angle)), (super::cos(angle), libm::cos(angle))] {
                assert!(ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(), "{angle}");
            }
        }
    }
}
