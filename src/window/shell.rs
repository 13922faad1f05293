//! One frame of the window, from the devices to the picture.

use super::actions::Action;
use super::devices::Devices;
use super::display::{canvas_size, window_pixels};
use super::overlay::Overlay;
use super::routing::{Route, Router, Situation};
use super::stage::Stage;
use crate::app::App;
use crate::sim::input::InputEvent;
use crate::view::Cursor;

pub struct Shell {
    stage: Stage,
    devices: Devices,
    router: Router,
    overlay: Overlay,
    tools_are_open: bool,
}

impl Shell {
    /// It needs an open window.
    pub fn new() -> Result<Self, String> {
        let (router, overlay, tools_are_open) = Default::default();
        Ok(Self { stage: Stage::new()?, devices: Devices::subscribe(), router, overlay, tools_are_open })
    }

    pub fn frame(&mut self, app: &mut App, seconds: f32) {
        let events = self.sort_input(app);
        app.advance(seconds, events);
        self.overlay.take_in(app, seconds);
        app.notices.clear();

        let canvas = canvas_size(window_pixels());
        self.stage.present(app, seconds, app.transport.alpha());
        self.stage.overlay(canvas, self.overlay.draw(app, canvas, self.router.pointer, None));
        let game = app.session.run.as_ref().filter(|_| self.overlay.panels().is_empty());
        self.devices.set_cursor(game.map_or(Cursor::Arrow, |run| run.state().cursor));
    }

    /// Acts on what is meant for the window, and returns what is the game's.
    fn sort_input(&mut self, app: &mut App) -> Vec<InputEvent> {
        let panels = self.overlay.panels().to_vec();
        let mut for_game = Vec::new();
        for event in self.devices.poll() {
            let situation = Situation {
                panels: &panels,
                is_typing: false,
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
