//! The fixed rate at which a run advances.

pub const TICKS_PER_SECOND: u32 = 60;
/// The seconds in a tick, and in a step of the world.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;
