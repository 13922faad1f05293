//! Moonrail: a game runtime in which you edit the game while it runs. `docs/architecture.md` maps the code.

pub mod api;
pub mod app;
pub mod cli;
pub mod content;
pub mod fault;
pub mod script;
pub mod session;
pub mod sim;
pub mod sound;
pub mod store;
pub mod suggest;
pub mod view;
pub mod window;
pub mod world;
