//! Tests through the interfaces that users have. They share one binary, since linking is slow.

mod allocations;
mod bad_input;
mod budgets;
mod canvases;
mod commands;
mod damage;
mod desk;
mod devices;
mod display;
#[cfg(target_os = "linux")]
mod dropping;
mod edits;
mod faulty_mods;
mod games;
mod getting_along;
mod gifs;
mod images;
mod installing;
mod language;
mod layers;
mod limits;
#[cfg(unix)]
mod links;
mod locales;
mod menu_app;
mod models;
mod packages;
mod patches;
mod pictures;
mod players_data;
mod programs;
mod random_mods;
mod redo;
mod reference;
mod reload;
mod repeating;
mod replacing_files;
mod replays;
mod rivals;
mod sandbox;
mod saving_files;
mod shaders;
mod shaping;
mod specs;
mod standalone;
mod stored_files;
mod support;
mod teaching;
mod text_files;
mod tile_maps;
mod tools;
mod unfinished_saves;
mod waiting;
mod window;
#[cfg(unix)]
mod writing_files;
