//! Files that are dropped on the window.

#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::path::PathBuf;

pub struct Drops {
    #[cfg(target_os = "linux")]
    x11: Option<x11::Receiver>,
}

impl Drops {
    /// Call once the window is open, and before `Devices::subscribe` takes away the class by which it is found.
    pub fn listen() -> Self {
        #[cfg(windows)]
        windows::listen();
        Self {
            #[cfg(target_os = "linux")]
            x11: x11::Receiver::connect().ok(),
        }
    }

    /// Those since the last call.
    pub fn take(&self) -> Vec<PathBuf> {
        let from_miniquad = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
        #[cfg(windows)]
        let own = windows::take();
        #[cfg(target_os = "linux")]
        let own = self.x11.as_ref().and_then(|x11| x11.poll().ok()).unwrap_or_default();
        #[cfg(not(any(windows, target_os = "linux")))]
        let own = Vec::new();
        from_miniquad.chain(own).collect()
    }
}
