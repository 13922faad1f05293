//! One frame of the window, from the devices to the picture.

use super::actions::Action;
use super::devices::Devices;
use super::display::{canvas_size, window_pixels};
use super::overlay::Overlay;
use super::presenter::Presenter;
use super::routing::{Route, Router, Situation};
use super::tools::{self, Log, Tools};
use crate::app::App;
use crate::sim::input::InputEvent;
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
        let (router, overlay, tools, tools_are_open, log) = Default::default();
        Ok(Self {
            presenter: Presenter::new()?,
            devices: Devices::subscribe(),
            router,
            overlay,
            tools,
            tools_are_open,
            log,
        })
    }

    pub fn frame(&mut self, app: &mut App, seconds: f32) {
        let were_open = self.tools_are_open;
        let events = self.sort_input(app);
        if let Some(tools) = self.tools.as_mut().filter(|_| !self.tools_are_open) {
            self.devices.discard_input_of_tools();
            if were_open {
                tools.close(app);
            }
        }
        let tools = self.tools_are_open.then(|| self.tools.get_or_insert_with(Tools::start));
        if let (Some(tools), Some(run)) = (&tools, &mut app.session.run) {
            tools.watch(&mut run.sim.state);
        }

        let began = Instant::now();
        app.advance(seconds, events);
        let advancing = began.elapsed();
        self.overlay.take_in(app, seconds);
        self.log.take_in(app);
        app.notices.clear();

        // Outlines are of the last tick, so the game must not be shown part of the way there.
        let has_outlines = tools.as_ref().is_some_and(|tools| tools.has_outlines());
        self.presenter.present(app, seconds, if has_outlines { 1.0 } else { app.transport.alpha() });
        let drawing = began.elapsed() - advancing;
        if let (Some(tools), Some(run)) = (&tools, &app.session.run) {
            self.presenter.overlay(run.state().input.canvas, &tools.outlines(run.state()));
        }
        let (pixels, canvas) = (window_pixels(), canvas_size(window_pixels()));
        let tools_area = tools.is_some().then(|| tools::area(canvas));
        self.presenter.overlay(canvas, self.overlay.draw(app, canvas, self.router.pointer, tools_area));
        if let Some(tools) = tools {
            tools.note_frame(app, advancing, drawing, seconds);
            tools.show(app, &self.log, canvas, pixels.y / canvas.y);
            self.devices.forget_cursor();
        } else {
            let game = app.session.run.as_ref().filter(|_| self.overlay.panels().is_empty());
            self.devices.set_cursor(game.map_or(Cursor::Arrow, |run| run.state().cursor));
        }
    }

    /// Acts on what is meant for the window, and returns what is the game's.
    fn sort_input(&mut self, app: &mut App) -> Vec<InputEvent> {
        let panels = self.overlay.panels().to_vec();
        let mut for_game = Vec::new();
        for event in self.devices.poll() {
            self.overlay.wake();
            let situation = Situation {
                panels: &panels,
                is_typing: self.tools.as_ref().is_some_and(Tools::is_typing),
                is_paused: app.transport.paused,
                is_halted: app.session.halted.is_some(),
                is_replay: app.session.is_replay(),
            };
            for route in self.router.route(event, situation) {
                let pointer = self.router.pointer.unwrap_or_default();
                let action = match route {
                    Route::Game(event) => {
                        for_game.push(event);
                        None
                    }
                    Route::Window(action) => Some(action),
                    Route::Press => self.overlay.press(pointer),
                    Route::Release => self.overlay.release(pointer),
                };
                self.act(action, app);
            }
        }
        self.act(self.router.pointer.and_then(|pointer| self.overlay.drag(pointer)), app);
        for_game
    }

    fn act(&mut self, action: Option<Action>, app: &mut App) {
        if let Some(action) = action {
            action.apply(app, &mut self.tools_are_open);
        }
    }
}
