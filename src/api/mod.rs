//! The Lua API, one file for each module. A binding checks its arguments, calls the core and returns. Modules that
//! hold Lua values, such as `events`, are written in Lua, so that a snapshot of the VM covers them.

mod app;
mod arguments;
mod assets;
mod bad_value;
mod bit;
mod blueprints;
mod canvases;
mod declare;
mod draw;
mod effects;
mod entity;
mod files;
mod formats;
mod game;
mod grid;
pub mod hints;
mod input;
mod json;
mod locale;
mod physics;
mod posing;
mod random;
pub mod reference;
mod results;
mod scene;
mod shading;
mod shapes;
mod sound;
mod sprites;
pub mod stubs;
mod world;

use crate::content::{Content, Kind};
use crate::effects::{Effects, Request};
use crate::script::vm::{Lua, Value};
use crate::state::{Quotas, State};
pub use arguments::*;
pub use bad_value::BadValue;
pub use bit::BIT;
pub use blueprints::Blueprints;
pub use declare::{Function, Module, Signature, Types};
pub(crate) use declare::{choices, module, options};
pub use game::LONGEST_GIF;
pub use json::{Stored, push_object};
pub use random::{MATH, random_number};
pub use results::*;

pub const MODULES: &[Module] = &[
    world::MODULE,
    entity::MODULE,
    physics::MODULE,
    input::MODULE,
    scene::CAMERA,
    scene::SCENE,
    draw::MODULE,
    effects::PARTICLES,
    sound::MODULE,
    game::GAME,
    game::LEVELS,
    files::MODULE,
    locale::MODULE,
    app::MODULE,
];

pub const LUA_MODULES: &[(&str, &str)] = &[
    ("events", include_str!("events.lua")),
    ("timer", include_str!("timer.lua")),
    ("rules", include_str!("rules.lua")),
    ("random", include_str!("random.lua")),
    ("store", include_str!("store.lua")),
    ("levels", include_str!("levels.lua")),
    ("spec", include_str!("spec.lua")),
];

/// Asks something of whoever runs the simulation.
pub fn request(effects: &mut Effects, quotas: &mut Quotas, request: Request) -> Result<(), String> {
    quotas.charge_request()?;
    effects.requests.push(request);
    Ok(())
}

/// The mod whose own code is making the call in progress, directly or through a library. What a game's function does
/// when a mod calls it is the game's, which may go on using it.
#[inline]
fn calling_mod<'a>(lua: Lua, content: &Content) -> Option<&'a str> {
    let is_library = |id: &&str| content.find(id).is_some_and(|package| package.manifest.kind == Kind::Library);
    lua.callers().find(|id| !is_library(id)).filter(|id| content.is_mod(id))
}
