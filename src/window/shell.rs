//! One frame of the window, from the devices to the picture.

use super::actions::Action;
use super::devices::Devices;
use super::display::{canvas_size, window_pixels};
use super::drops::Drops;
use super::overlay::{Overlay, waiting_screen};
use super::presenter::Presenter;
use super::render::fixed_picture;
use super::routing::{Route, Router, Situation};
use super::slow_mods::SlowMods;
use super::tools::{self, Log, Tools};
use crate::app::{App, FrameEffects};
use crate::effects::Notice;
use crate::input::InputEvent;
use crate::view::{Cursor, DrawList, fixed_canvas};
use crate::waiting::Task;
use glam::Vec2;
use std::time::{Duration, Instant};

/// What a frame's input leaves for the application's own thread.
#[derive(Default)]
pub struct FrameInput {
    for_game: Vec<InputEvent>,
    slow_actions: Vec<Action>,
}

impl FrameInput {
    pub fn advance(self, app: &mut App, seconds: f32) -> FrameEffects {
        for action in self.slow_actions {
            action.apply(app, &mut false);
        }
        app.advance(seconds, self.for_game)
    }
}

/// What has been said about the speed of one run.
#[derive(Default)]
struct Pace {
    /// Its `App::runs`.
    run: u64,
    slow_mods: SlowMods,
    has_told_of_cuts: bool,
}

pub struct Shell {
    pub presenter: Presenter,
    drops: Drops,
    devices: Devices,
    router: Router,
    overlay: Overlay,
    /// Absent until they are first opened.
    tools: Option<Tools>,
    tools_are_open: bool,
    log: Log,
    pace: Pace,
    /// Among the events that are waiting.
    skips_escape: bool,
}

impl Shell {
    /// It needs an open window.
    pub fn new() -> Result<Self, String> {
        Ok(Self {
            presenter: Presenter::new()?,
            drops: Drops::listen(),
            devices: Devices::subscribe(),
            router: Router::default(),
            overlay: Overlay::default(),
            tools: None,
            tools_are_open: false,
            log: Log::default(),
            pace: Pace::default(),
            skips_escape: false,
        })
    }

    /// The first part of a frame.
    pub fn read_input(&mut self, app: &mut App) -> FrameInput {
        let were_open = self.tools_are_open;
        for path in self.drops.take() {
            app.offer(&path);
        }
        let input = self.route_input(app);
        for warning in self.devices.warnings.drain(..) {
            app.session.add_notice(Notice::Warning(warning));
        }
        if !self.tools_are_open
            && let Some(tools) = &mut self.tools
        {
            self.devices.discard_input_of_tools();
            if were_open {
                tools.close(app);
            }
        }
        if self.tools_are_open {
            self.tools.get_or_insert_with(Tools::start).instrument(app);
        }
        input
    }

    /// Escape has given up a task, and must not leave the game as well.
    pub fn use_up_escape(&mut self) {
        self.skips_escape = true;
    }

    /// A frame while the application is busy.
    pub fn show_task(&mut self, task: &Task) {
        let canvas = canvas_size(window_pixels());
        self.presenter.pause_sounds();
        self.presenter.draw_overlay(&DrawList::of_commands(canvas, &waiting_screen(task, canvas)));
    }

    /// The last part of a frame, once the application has advanced.
    pub fn show(&mut self, app: &mut App, effects: &FrameEffects, seconds: f32, advance_time: Duration) {
        let started = Instant::now();
        self.watch_pace(app, seconds);
        self.serve_devices(app, effects);
        let tools = self.tools.as_mut().filter(|_| self.tools_are_open);
        self.overlay.update(app, &effects.session.notices, seconds);
        self.log.add_effects(&effects.session);

        if let Some(tools) = &tools {
            tools.foresee(app);
        }
        // Outlines are of the last tick, so the game must not be shown part of the way there.
        let has_outlines = tools.as_ref().is_some_and(|tools| tools.has_outlines());
        let alpha = if has_outlines { 1.0 } else { app.transport.alpha() };
        self.presenter.present(app, effects, seconds, alpha);
        let draw_time = started.elapsed();
        if let Some(tools) = &tools
            && let Some(run) = app.session.run()
        {
            let DrawList { canvas, resolution, .. } = run.state().draw_list();
            let outlines = tools.outlines(app, run);
            self.presenter.draw_overlay(&DrawList { resolution, ..DrawList::of_commands(canvas, &outlines) });
        }
        let pixels = window_pixels();
        let canvas = canvas_size(pixels);
        let tools_area = tools.is_some().then(|| tools::area(canvas));
        let overlay_commands = self.overlay.draw(app, canvas, self.router.pointer, tools_area);
        self.presenter.draw_overlay(&DrawList::of_commands(canvas, overlay_commands));
        if let Some(tools) = tools {
            tools.add_frame_time(app, advance_time, draw_time, seconds);
            tools.show(app, &self.log, canvas, pixels.y / canvas.y);
            self.devices.forget_cursor();
        } else {
            let cursor = match app.session.run() {
                Some(run) if self.overlay.panels().is_empty() => run.state().presentation.cursor,
                _ => Cursor::Arrow,
            };
            let is_playing = !app.transport.paused && !app.session.is_in_the_past() && !app.session.is_replay();
            let cursor = if cursor == Cursor::Locked && !is_playing { Cursor::Arrow } else { cursor };
            self.devices.set_cursor(cursor);
        }
    }

    fn serve_devices(&mut self, app: &App, effects: &FrameEffects) {
        self.devices.carry_out(&effects.session.requests);
        let played = app.session.run().filter(|_| !app.session.is_replay());
        let game_takes_text = played.is_some_and(|run| run.state().presentation.takes_text);
        self.devices.set_takes_text(game_takes_text || self.tools.as_ref().is_some_and(Tools::is_typing));
    }

    fn watch_pace(&mut self, app: &mut App, seconds: f32) {
        if self.pace.run != app.runs {
            self.pace = Pace { run: app.runs, ..Pace::default() };
        }
        let Some(run) = app.session.run() else { return };
        let state = run.state();
        let mut warnings =
            self.pace.slow_mods.observe(seconds, &state.profiler.script_times, |id| state.content.is_mod(id));
        if self.presenter.take_cut_short() && !self.pace.has_told_of_cuts {
            self.pace.has_told_of_cuts = true;
            warnings.push("there is too much in view to draw, so some of it is left out".into());
        }
        for warning in warnings {
            app.session.add_notice(Notice::Warning(warning));
        }
    }

    /// Acts on what is meant for the window, and returns the rest.
    fn route_input(&mut self, app: &mut App) -> FrameInput {
        let panels = self.overlay.panels().to_vec();
        let mut input = FrameInput::default();
        let skips_escape = std::mem::take(&mut self.skips_escape);
        for event in self.devices.poll() {
            if skips_escape && matches!(event, InputEvent::Down(key) if key.name() == "escape") {
                continue;
            }
            self.overlay.reset_idle_time();
            let situation = Situation {
                panels: &panels,
                is_typing: self.tools.as_ref().is_some_and(Tools::is_typing),
                is_paused: app.transport.paused,
                is_halted: app.session.halted.is_some(),
                is_replay: app.session.is_replay(),
                is_asking: !app.offers.is_empty(),
                lacks_tools: !app.has_live_tools(),
            };
            for route in self.router.route(event, situation) {
                let pointer = self.router.pointer.unwrap_or_default();
                let action = match route {
                    Route::Game(InputEvent::Pointer(place)) => {
                        input.for_game.push(InputEvent::Pointer(place_in_game(app, place)));
                        None
                    }
                    Route::Game(event) => {
                        input.for_game.push(event);
                        None
                    }
                    Route::Window(action) => Some(action),
                    Route::PanelPress => self.overlay.press(pointer),
                    Route::PanelRelease => self.overlay.release(pointer),
                };
                match action {
                    Some(action) if action.may_take_long() => input.slow_actions.push(action),
                    Some(action) => action.apply(app, &mut self.tools_are_open),
                    None => {}
                }
            }
        }
        // A drag past the timeline's end scrolls on in every frame, even while the pointer is still.
        if let Some(pointer) = self.router.pointer
            && let Some(action) = self.overlay.drag(pointer)
        {
            action.apply(app, &mut self.tools_are_open);
        }
        input
    }
}

/// From the canvas that fills the window to the game's, which is another if the game has a fixed resolution.
fn place_in_game(app: &App, place: Vec2) -> Vec2 {
    let Some(resolution) = app.session.run().and_then(|run| run.state().content.resolution) else { return place };
    let window = window_pixels();
    let picture = fixed_picture(resolution, window);
    let pixel = place * window / canvas_size(window);
    (pixel - picture.corner) / picture.size * fixed_canvas(resolution)
}
