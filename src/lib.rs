pub mod content;
pub mod sim;
pub mod sound;
pub mod suggest;
pub mod view;
pub mod window;
