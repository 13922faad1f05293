//! Opening the window, and its size.

use crate::content::Package;
use crate::view::CANVAS;
use glam::Vec2;
use macroquad::miniquad;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Gives a window that is about to open the title, the size and the icon in a game's manifest.
pub fn dress_for(game: &Package, config: &mut miniquad::conf::Conf) {
    config.window_title = game.manifest.title().into();
    if let Some([width, height]) = game.manifest.window {
        config.window_width = width as i32;
        config.window_height = height as i32;
    }
    if let Some(Ok(icon)) = game.icon() {
        let mut sizes = miniquad::conf::Icon::miniquad_logo();
        sizes.small.copy_from_slice(&icon.sized(16));
        sizes.medium.copy_from_slice(&icon.sized(32));
        sizes.big.copy_from_slice(&icon.sized(64));
        config.icon = Some(sizes);
    }
}

/// Opens a window and runs `frames` in it until that ends. Leave `sample_count` at 1: the renderer smooths edges.
///
/// miniquad panics when it has no display or no OpenGL. Here that is an error, with no panic text.
pub fn open_window(config: miniquad::conf::Conf, frames: impl Future<Output = ()> + 'static) -> Result<(), String> {
    keep_freed_memory();
    let opened = Arc::new(AtomicBool::new(false));
    let seen_by_hook = opened.clone();
    let set_by_window = opened.clone();
    let default_hook = panic::take_hook();
    let this_thread = std::thread::current().id();
    panic::set_hook(Box::new(move |panic| {
        if seen_by_hook.load(Ordering::Relaxed) || std::thread::current().id() != this_thread {
            default_hook(panic);
        }
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, async move {
            set_by_window.store(true, Ordering::Relaxed);
            frames.await;
        });
    }));
    let was_open = opened.load(Ordering::Relaxed);
    // The hook stays in place, and must report every later panic.
    opened.store(true, Ordering::Relaxed);
    let Err(panic) = result else { return Ok(()) };
    if was_open {
        panic::resume_unwind(panic);
    }
    let detail = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Err(format!("cannot open a window: {}", explain(detail.unwrap_or_default())))
}

/// Mesa's rasteriser takes and frees megabytes in each frame. glibc would hand them back to the system every time,
/// and getting them again cost a quarter of a frame.
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for setting in [libc::M_TRIM_THRESHOLD, libc::M_MMAP_THRESHOLD] {
        // SAFETY: it takes no pointers, and locks the allocator.
        unsafe { libc::mallopt(setting, 32 << 20) };
    }
}

fn explain(failure: &str) -> String {
    if failure.contains("XOpenDisplay") {
        match std::env::var("DISPLAY") {
            Ok(display) if !display.is_empty() => format!("the display \"{display}\" does not answer"),
            _ => "there is no display, as DISPLAY is not set".into(),
        }
    } else if failure.contains("LibraryNotFound") {
        let library = failure.split('"').nth(1).unwrap_or("one of them");
        format!("it needs libX11, libXi and libxkbcommon, and {library} is missing")
    } else {
        "the display offers no OpenGL (install or update the graphics driver)".into()
    }
}

/// In real pixels, whatever the screen's density. It needs an open window.
pub fn window_pixels() -> Vec2 {
    Vec2::from(miniquad::window::screen_size()).max(Vec2::ONE)
}

/// X11 counts a new window's size in real pixels, where other systems have scaled it by the screen's density.
pub fn scale_window_for_dpi(wanted: Vec2) {
    let dpi_scale = miniquad::window::dpi_scale();
    if dpi_scale > 1.0 && window_pixels() == wanted {
        let size = (wanted * dpi_scale).as_uvec2();
        miniquad::window::set_window_size(size.x, size.y);
    }
}

/// The canvas that fills a window: `CANVAS`, made wider or higher to match its shape.
pub fn canvas_size(window_pixels: Vec2) -> Vec2 {
    let window = window_pixels.max(Vec2::ONE);
    (window / (window / CANVAS).min_element()).round()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_canvas_grows_along_one_side_only() {
        assert_eq!(canvas_size(Vec2::new(3840.0, 2160.0)), CANVAS);
        assert_eq!(canvas_size(Vec2::new(800.0, 600.0)), Vec2::new(1280.0, 960.0));
        assert_eq!(canvas_size(Vec2::new(2560.0, 1080.0)), Vec2::new(1707.0, 720.0));
        assert_eq!(canvas_size(Vec2::ZERO), Vec2::splat(1280.0));
    }
}
