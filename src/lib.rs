pub mod content;
pub mod sound;
pub mod view;
