//! 2D worlds and immediate drawing, as triangles in pixels.

mod atlas;
mod batch;
mod bounds;
mod commands;
mod contour;
mod kept;
mod looks;
mod mosaic;
mod pass;
mod picture;
mod text;
mod triangles;

pub use batch::Batch2d;
pub use kept::KeptMesh;
pub use pass::Pass2d;
pub use picture::PictureCopy;
pub use triangles::premultiplied;
