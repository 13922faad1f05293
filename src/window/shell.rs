//! One frame of the window, from the devices to the picture.

use super::devices::Devices;
use super::display::{canvas_size, window_pixels};
use super::overlay::Overlay;
use super::presenter::Presenter;
use super::routing::{Route, Router, Situation};
use super::tools::{self, Log, Tools};
use crate::app::App;
use crate::input::InputEvent;
use crate::view::Cursor;
use std::time::Instant;

pub struct Shell {
    presenter: Presenter,
    devices: Devices,
    router: Router,
    overlay: Overlay,
    /// Absent until they are first opened.
    tools: Option<Tools>,
    tools_are_open: bool,
    log: Log,
}

impl Shell {
    /// It needs an open window.
    pub fn new() -> Result<Self, String> {
        Ok(Self {
            presenter: Presenter::new()?,
            devices: Devices::subscribe(),
            router: Router::default(),
            overlay: Overlay::default(),
            tools: None,
            tools_are_open: false,
            log: Log::default(),
        })
    }

    pub fn frame(&mut self, app: &mut App, seconds: f32) {
        let were_open = self.tools_are_open;
        for path in macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path) {
            app.offer(&path);
        }
        let events = self.route_input(app);
        if !self.tools_are_open
            && let Some(tools) = &mut self.tools
        {
            self.devices.discard_input_of_tools();
            if were_open {
                tools.close(app);
            }
        }
        let tools = if self.tools_are_open { Some(self.tools.get_or_insert_with(Tools::start)) } else { None };
        if let Some(tools) = &tools {
            tools.instrument(app);
        }

        let started = Instant::now();
        let effects = app.advance(seconds, events);
        let advance_time = started.elapsed();
        self.overlay.update(app, &effects.session.notices, seconds);
        self.log.add_effects(&effects.session);

        if let Some(tools) = &tools {
            tools.foresee(app);
        }
        // Outlines are of the last tick, so the game must not be shown part of the way there.
        let has_outlines = tools.as_ref().is_some_and(|tools| tools.has_outlines());
        let alpha = if has_outlines { 1.0 } else { app.transport.alpha() };
        self.presenter.present(app, &effects, seconds, alpha);
        let draw_time = started.elapsed() - advance_time;
        if let Some(tools) = &tools
            && let Some(run) = app.session.run()
        {
            self.presenter.draw_overlay(run.state().simulation.input.canvas, &tools.outlines(app, run));
        }
        let pixels = window_pixels();
        let canvas = canvas_size(pixels);
        let tools_area = tools.is_some().then(|| tools::area(canvas));
        let overlay_commands = self.overlay.draw(app, canvas, self.router.pointer, tools_area);
        self.presenter.draw_overlay(canvas, overlay_commands);
        if let Some(tools) = tools {
            tools.add_frame_time(app, advance_time, draw_time, seconds);
            tools.show(app, &self.log, canvas, pixels.y / canvas.y);
            self.devices.forget_cursor();
        } else {
            let cursor = match app.session.run() {
                Some(run) if self.overlay.panels().is_empty() => run.state().presentation.cursor,
                _ => Cursor::Arrow,
            };
            self.devices.set_cursor(cursor);
        }
    }

    /// Acts on what is meant for the window, and returns what is the game's.
    fn route_input(&mut self, app: &mut App) -> Vec<InputEvent> {
        let panels = self.overlay.panels().to_vec();
        let mut for_game = Vec::new();
        for event in self.devices.poll() {
            self.overlay.reset_idle_time();
            let situation = Situation {
                panels: &panels,
                is_typing: self.tools.as_ref().is_some_and(Tools::is_typing),
                is_paused: app.transport.paused,
                is_halted: app.session.halted.is_some(),
                is_replay: app.session.is_replay(),
                is_asking: !app.offers.is_empty(),
            };
            for route in self.router.route(event, situation) {
                let pointer = self.router.pointer.unwrap_or_default();
                let action = match route {
                    Route::Game(event) => {
                        for_game.push(event);
                        None
                    }
                    Route::Window(action) => Some(action),
                    Route::PanelPress => self.overlay.press(pointer),
                    Route::PanelRelease => self.overlay.release(pointer),
                };
                if let Some(action) = action {
                    action.apply(app, &mut self.tools_are_open);
                }
            }
        }
        // A drag past the timeline's end scrolls on in every frame, even while the pointer is still.
        if let Some(pointer) = self.router.pointer
            && let Some(action) = self.overlay.drag(pointer)
        {
            action.apply(app, &mut self.tools_are_open);
        }
        for_game
    }
}
