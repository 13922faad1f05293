//! The simulation: a fixed tick that needs no window, and the history that lets any tick be had again.

mod blame;
mod chance;
mod checkpoints;
pub mod input;
mod profile;
pub mod recording;
mod run;
mod saved;
pub mod scripted;
mod state;
pub mod syntax;
mod tick;

pub use profile::Profile;
pub use run::{History, Run, Summary};
pub use saved::shelf;
pub use state::{Effects, Loaded, Outcome, Request, Setup, State};
pub use tick::Sim;

pub const TICKS_PER_SECOND: u32 = 60;
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;
