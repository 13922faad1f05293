//! Moonrail: a game runtime in which you edit the game while it runs. `docs/architecture.md` maps the code.

pub mod api;
pub mod app;
pub mod asset;
pub mod cli;
pub mod color;
pub mod content;
pub mod effects;
pub mod fault;
pub mod file;
pub mod history;
pub mod input;
pub mod kernel;
pub mod mesh;
pub mod preferences;
pub mod script;
pub mod session;
pub mod sim;
pub mod sound;
pub mod state;
pub mod store;
pub mod suggest;
pub mod time;
pub mod transform;
pub mod view;
pub mod window;
pub mod world;
