//! 3D worlds.

mod batch;
mod billboards;
mod culling;
mod lists;
mod pass;
mod pipelines;
mod sky;

pub use batch::SceneBatch;
pub use pass::ScenePass;
