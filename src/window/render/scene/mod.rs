//! 3D worlds.

mod batch;
mod billboards;
mod bones;
mod culling;
mod lights;
mod lists;
mod pass;
mod pipelines;
mod shadow_map;
mod sky;

pub use batch::SceneBatch;
pub use pass::ScenePass;
