//! The window: it renders the draw list, reads devices and shows the tools. Only this module imports macroquad.

mod actions;
mod devices;
mod display;
mod overlay;
mod palette;
mod presenter;
pub mod render;
mod routing;
mod shell;
mod tools;

pub use display::open_window;

use crate::app::App;
use crate::view::CANVAS;
use macroquad::miniquad::conf::Conf;
use shell::Shell;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub enum Problem {
    NoDisplay(String),
    Screenshot(String),
}

/// Runs the application until it has finished, is interrupted or has its window closed, and hands it back.
pub fn open(app: App, screenshot: Option<PathBuf>, interrupted: &'static AtomicBool) -> Result<App, Problem> {
    let game = app.session.run().and_then(|run| run.state().content.find(app.session.game()));
    let config = Conf {
        window_title: game.map_or(app.session.game(), |game| game.manifest.title()).replace('\0', ""),
        window_width: CANVAS.x as i32,
        window_height: CANVAS.y as i32,
        high_dpi: true,
        fullscreen: app.choices.preferences.fullscreen,
        ..Conf::default()
    };
    let (sender, receiver) = std::sync::mpsc::channel();
    let frames = async move {
        let result = frame_loop(app, screenshot, interrupted).await;
        sender.send(result).ok();
    };
    open_window(config, frames).map_err(Problem::NoDisplay)?;
    receiver.try_recv().unwrap_or_else(|_| Err(Problem::NoDisplay("the window was lost".into())))
}

async fn frame_loop(
    mut app: App,
    screenshot: Option<PathBuf>,
    interrupted: &'static AtomicBool,
) -> Result<App, Problem> {
    macroquad::input::prevent_quit();
    let mut shell = Shell::new().map_err(Problem::NoDisplay)?;
    let mut last_frame = Instant::now();
    let mut fullscreen = app.choices.preferences.fullscreen;
    if !fullscreen {
        display::scale_window_for_dpi();
    }
    loop {
        let now = Instant::now();
        let seconds = (now - last_frame).as_secs_f32();
        last_frame = now;
        shell.frame(&mut app, seconds);
        if fullscreen != app.choices.preferences.fullscreen {
            fullscreen = app.choices.preferences.fullscreen;
            macroquad::window::set_fullscreen(fullscreen);
        }
        if app.finished || interrupted.load(Ordering::Relaxed) || macroquad::input::is_quit_requested() {
            if let Some(path) = &screenshot {
                render::save_screenshot(path).map_err(Problem::Screenshot)?;
            }
            return Ok(app);
        }
        macroquad::window::next_frame().await;
    }
}
