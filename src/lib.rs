pub mod content;
pub mod sim;
pub mod suggest;
pub mod view;
