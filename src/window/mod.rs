//! The window: it renders the draw list, reads devices and shows the tools. Only this module imports macroquad.

mod actions;
mod clipboard;
mod devices;
mod display;
mod drops;
mod filming;
mod gif_writer;
mod overlay;
mod pads;
mod palette;
mod presenter;
pub mod render;
mod routing;
mod shell;
mod slow_mods;
mod system;
#[cfg(windows)]
pub mod terminal;
mod tools;
mod translator;
mod worker;

pub use display::open_window;

use crate::app::App;
use crate::content::Standalone;
use crate::effects::Notice;
use crate::session::Stop;
use crate::view::CANVAS;
use crate::waiting;
use glam::Vec2;
use macroquad::input::{KeyCode, is_key_pressed, is_quit_requested};
use macroquad::miniquad::conf::Conf;
use shell::Shell;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use worker::{Job, Parcel, Worker};

pub enum Problem {
    NoDisplay(String),
    /// A screenshot or a GIF could not be written.
    Output(String),
    /// The application could not be made.
    NoApp(Stop),
}

enum Beginning {
    Ready(Box<App>),
    /// The game takes long to start, and the window opens meanwhile.
    Starting(Job<Result<Parcel, Stop>>),
}

/// Makes the application, runs it until it has finished, is interrupted or has its window closed, and hands it back.
pub fn open(
    make_app: impl FnOnce() -> Result<App, Stop> + Send + 'static,
    screenshot: Option<PathBuf>,
    interrupted: &'static AtomicBool,
) -> Result<App, Problem> {
    let worker = Worker::start();
    let job = worker.begin(|| make_app().map(|app| Parcel::new(app.into())));
    let mut config =
        Conf { window_width: CANVAS.x as i32, window_height: CANVAS.y as i32, high_dpi: true, ..Conf::default() };
    let beginning = match job.wait() {
        Ok(made) => {
            let app = made.map_err(Problem::NoApp)?.open();
            config.window_title = app.session.game().into();
            if let Some(game) = app.game() {
                display::dress_for(game, &mut config);
            }
            config.fullscreen = app.choices.preferences.fullscreen;
            Beginning::Ready(app)
        }
        Err(task) => {
            config.window_title = task.game;
            if let Some(game) = Standalone::this().and_then(Standalone::package) {
                display::dress_for(&game, &mut config);
            }
            Beginning::Starting(job)
        }
    };
    let size = Vec2::new(config.window_width as f32, config.window_height as f32);
    config.window_title.retain(|letter| letter != '\0');
    #[cfg(target_os = "linux")]
    {
        config.platform.linux_wm_class = &system::FIRST_CLASS;
    }
    let fullscreen = config.fullscreen;
    let (sender, receiver) = std::sync::mpsc::channel();
    let frames = async move {
        macroquad::input::prevent_quit();
        let result = match Shell::new() {
            Ok(shell) => {
                if !fullscreen {
                    display::scale_window_for_dpi(size);
                }
                Window { shell, worker, fullscreen, interrupted, is_closed: false }.run(beginning, screenshot).await
            }
            Err(cause) => Err(Problem::NoDisplay(cause)),
        };
        sender.send(result).ok();
    };
    open_window(config, frames).map_err(Problem::NoDisplay)?;
    receiver.try_recv().unwrap_or_else(|_| Err(Problem::NoDisplay("the window was lost".into())))
}

struct Window {
    shell: Shell,
    worker: Worker,
    fullscreen: bool,
    interrupted: &'static AtomicBool,
    is_closed: bool,
}

impl Window {
    async fn run(mut self, beginning: Beginning, screenshot: Option<PathBuf>) -> Result<App, Problem> {
        let mut app = match beginning {
            Beginning::Ready(app) => app,
            Beginning::Starting(job) => self.wait_for(job).await.map_err(Problem::NoApp)?.open(),
        };
        let mut last_frame = Instant::now();
        loop {
            let now = Instant::now();
            let seconds = (now - last_frame).as_secs_f32();
            last_frame = now;
            if let Some(clip) = app.clip.take() {
                let filmed = self.film(&mut app, &clip).await;
                // No script of a replay can ask for a GIF, so that one is the whole of a command's work.
                if app.session.is_replay() {
                    return filmed.map(|()| *app).map_err(Problem::Output);
                }
                app.session.add_notice(match filmed {
                    Ok(()) => Notice::Info(format!("saved {}", clip.path.display())),
                    Err(cause) => Notice::Warning(cause),
                });
                last_frame = Instant::now();
            }
            app = self.frame(app, seconds).await;
            if self.fullscreen != app.choices.preferences.fullscreen {
                self.fullscreen = app.choices.preferences.fullscreen;
                macroquad::window::set_fullscreen(self.fullscreen);
            }
            if app.finished && app.clip.is_none() || self.must_close() {
                if let Some(path) = &screenshot {
                    render::save_screenshot(path).map_err(Problem::Output)?;
                }
                return Ok(*app);
            }
            macroquad::window::next_frame().await;
        }
    }

    async fn frame(&mut self, mut app: Box<App>, seconds: f32) -> Box<App> {
        let input = self.shell.read_input(&mut app);
        let started = Instant::now();
        let parcel = Parcel::new(app);
        let job = self.worker.begin(move || {
            let mut app = parcel.open();
            let effects = input.advance(&mut app, seconds);
            (Parcel::new(app), effects)
        });
        let (parcel, effects) = self.wait_for(job).await;
        let mut app = parcel.open();
        self.shell.show(&mut app, &effects, seconds, started.elapsed());
        app
    }

    /// Once a task takes long, this shows what it is, and lets the player give it up.
    async fn wait_for<T>(&mut self, job: Job<T>) -> T {
        loop {
            match job.wait() {
                Ok(result) => {
                    waiting::set_cancelled(self.must_close());
                    return result;
                }
                Err(task) => self.shell.show_task(&task),
            }
            macroquad::window::next_frame().await;
            let gives_up = is_key_pressed(KeyCode::Escape);
            if gives_up {
                self.shell.use_up_escape();
            }
            if self.must_close() || gives_up {
                waiting::set_cancelled(true);
            }
        }
    }

    /// Call in each frame, since a request to quit is reported in only one.
    fn must_close(&mut self) -> bool {
        self.is_closed |= is_quit_requested();
        self.is_closed || self.interrupted.load(Ordering::Relaxed)
    }
}
