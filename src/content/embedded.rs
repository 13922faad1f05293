//! The folders that the executable holds. `main.rs` embeds them, so that an edit to one leaves the library's code as
//! it is, and Cargo has little more to do than link.

use include_dir::Dir;
use std::sync::OnceLock;

pub struct Embedded {
    pub scripts: Dir<'static>,
    pub mods: Dir<'static>,
    pub levels: Dir<'static>,
    /// `game`, `mod`, and a mod for each game that has one of its own, by the game's id.
    pub templates: Dir<'static>,
}

static INSTALLED: OnceLock<&Embedded> = OnceLock::new();

impl Embedded {
    /// Call once, before any package is looked for.
    pub fn install(&'static self) {
        INSTALLED.get_or_init(|| self);
    }

    /// They are empty in a program that embeds none, such as a test, which reads the checkout.
    pub fn get() -> &'static Self {
        const EMPTY: Dir = Dir::new("", &[]);
        static NONE: Embedded = Embedded { scripts: EMPTY, mods: EMPTY, levels: EMPTY, templates: EMPTY };
        INSTALLED.get().copied().unwrap_or(&NONE)
    }
}
