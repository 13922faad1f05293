//! Vectors laid out axis by axis, so that each instruction works on many of them. Repeatable physics turns
//! off SIMD in glam; these operations round alike on every processor.

use bytemuck::cast;
use glam::{Vec3, Vec4};
use std::ops::{Add, Mul, Sub};
use wide::f32x4;

/// Wider than a register, so that the processor has other work while it waits for a root or a division.
pub type Numbers = wide::f32x16;
pub const LANES: usize = 16;

#[derive(Clone, Copy)]
pub struct Vectors {
    pub x: Numbers,
    pub y: Numbers,
    pub z: Numbers,
}

impl Vectors {
    #[inline(always)]
    pub fn from_fn(vector: impl Fn(usize) -> Vec4) -> Self {
        let [mut x, mut y, mut z] = [[f32x4::ZERO; LANES / 4]; 3];
        for four in 0..LANES / 4 {
            let lane = |lane: usize| cast(vector(four * 4 + lane));
            [x[four], y[four], z[four], _] = f32x4::transpose([lane(0), lane(1), lane(2), lane(3)]);
        }
        Self { x: cast(x), y: cast(y), z: cast(z) }
    }

    #[inline(always)]
    pub fn splat(all: Vec3) -> Self {
        Self { x: all.x.into(), y: all.y.into(), z: all.z.into() }
    }

    #[inline(always)]
    pub fn to_array(self) -> [Vec4; LANES] {
        let [x, y, z]: [[f32x4; LANES / 4]; 3] = cast([self.x, self.y, self.z]);
        let four = |four: usize| f32x4::transpose([x[four], y[four], z[four], f32x4::ZERO]);
        cast([four(0), four(1), four(2), four(3)])
    }

    /// Never quite zero, so that they can divide.
    #[inline(always)]
    pub fn lengths(self) -> Numbers {
        (self.x * self.x + self.y * self.y + self.z * self.z + 1e-20).sqrt()
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Numbers> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factors: Numbers) -> Self {
        Self { x: self.x * factors, y: self.y * factors, z: self.z * factors }
    }
}
