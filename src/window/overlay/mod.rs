//! What the window draws over any game: faults, notices and the timeline. They are draw commands like a game's own,
//! so they need no toolkit.

mod fault;
mod notices;
mod offer;
mod timeline;
mod track;
mod ui_frame;
mod waiting;

pub use ui_frame::MARGIN;
pub use waiting::{progress_panel, waiting_screen};

use super::actions::Action;
use crate::app::App;
use crate::effects::Notice;
use crate::view::{Command, Rect};
use glam::Vec2;
use notices::Notices;
use timeline::Timeline;
use ui_frame::UiFrame;

/// A replay that plays hides its timeline after this long.
const IDLE_SECONDS: f32 = 3.0;

pub fn height_above_timeline(canvas: Vec2) -> f32 {
    canvas.y - timeline::HEIGHT
}

#[derive(Default)]
pub struct Overlay {
    /// The last frame that was drawn. Clicks are tested against it.
    ui: UiFrame,
    notices: Notices,
    timeline: Timeline,
    /// Since the last input.
    idle_seconds: f32,
    /// As the session last counted them.
    redos: u32,
}

impl Overlay {
    pub fn panels(&self) -> &[Rect] {
        &self.ui.panels
    }

    pub fn reset_idle_time(&mut self) {
        self.idle_seconds = 0.0;
    }

    pub fn press(&mut self, pointer: Vec2) -> Option<Action> {
        self.timeline.grab(pointer);
        match self.ui.buttons.iter().find(|button| button.area.contains(pointer)) {
            Some(button) => Some(button.action),
            None => self.drag(pointer),
        }
    }

    pub fn drag(&self, pointer: Vec2) -> Option<Action> {
        self.timeline.dragged_to(pointer).map(Action::Seek)
    }

    pub fn release(&mut self, pointer: Vec2) -> Option<Action> {
        let last = self.drag(pointer);
        self.timeline.release();
        last
    }

    pub fn update(&mut self, app: &App, notices: &[Notice], seconds: f32) {
        self.notices.age(seconds);
        self.idle_seconds += seconds;
        let session = &app.session;
        if self.redos != session.redos() {
            self.redos = session.redos();
            self.notices.drop_offers_of_redo();
        }
        let main_fault = session.fault_to_fix();
        let has_a_panel = |fault| main_fault.as_ref() == Some(fault) || session.bad_save.as_ref() == Some(fault);
        for notice in notices {
            match notice {
                Notice::Fault(fault) if has_a_panel(fault) => {}
                _ => self.notices.add(notice),
            }
        }
    }

    /// `tools` is the area of their panel, while they are open.
    pub fn draw(&mut self, app: &App, canvas: Vec2, pointer: Option<Vec2>, tools: Option<Rect>) -> &[Command] {
        let uses_pad = app.transport.uses_pad();
        self.ui = UiFrame { pointer, uses_pad, panels: tools.into_iter().collect(), ..UiFrame::default() };
        let shows_timeline = tools.is_some() || self.needs_timeline(app);
        let run = if shows_timeline { app.session.run() } else { None };
        let width = tools.map_or(canvas.x, |tools| tools.corner.x);
        let room = Vec2::new(width, if run.is_some() { height_above_timeline(canvas) } else { canvas.y });
        fault::draw(&mut self.ui, app, room);
        self.notices.draw(&mut self.ui, height_above_timeline(canvas));
        match run {
            Some(run) => self.timeline.draw(&mut self.ui, app, run, canvas),
            None => self.timeline.hide(),
        }
        if let Some(offer) = app.offers.front() {
            offer::draw(&mut self.ui, offer, canvas);
        }
        &self.ui.commands
    }

    fn needs_timeline(&self, app: &App) -> bool {
        let session = &app.session;
        if !app.has_live_tools() && !session.is_replay() {
            return false;
        }
        if app.transport.paused
            || app.transport.speed != 1.0
            || session.halted.is_some()
            || session.redo_progress().is_some()
        {
            return true;
        }
        let is_playing_a_replay = session.is_replay() && session.is_in_the_past();
        if is_playing_a_replay {
            return self.idle_seconds <= IDLE_SECONDS;
        }
        session.is_replay() || session.is_in_the_past()
    }
}
