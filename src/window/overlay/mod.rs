//! What the window draws over any game: faults, notices and the timeline. They are draw commands like a game's own,
//! so they need no toolkit.

mod fault;
mod notices;
mod timeline;
mod track;
mod ui_frame;

pub use ui_frame::MARGIN;

use super::actions::Action;
use crate::app::App;
use crate::session::Notice;
use crate::view::{Command, Rect};
use glam::Vec2;
use notices::Notices;
use timeline::Timeline;
use ui_frame::UiFrame;

/// A replay that plays hides its timeline after this long.
const IDLE_SECONDS: f32 = 3.0;

/// What the timeline leaves of the canvas' height.
pub fn height_above_timeline(canvas: Vec2) -> f32 {
    canvas.y - timeline::HEIGHT
}

#[derive(Default)]
pub struct Overlay {
    /// As last drawn, which is what the player points at.
    ui: UiFrame,
    notices: Notices,
    timeline: Timeline,
    /// Since the last input.
    idle_seconds: f32,
}

impl Overlay {
    pub fn panels(&self) -> &[Rect] {
        &self.ui.panels
    }

    pub fn wake(&mut self) {
        self.idle_seconds = 0.0;
    }

    pub fn press(&mut self, pointer: Vec2) -> Option<Action> {
        self.timeline.grab(pointer);
        let button = self.ui.buttons.iter().find(|(area, _)| area.contains(pointer));
        button.map(|(_, action)| *action).or_else(|| self.drag(pointer))
    }

    pub fn drag(&self, pointer: Vec2) -> Option<Action> {
        self.timeline.dragged_to(pointer).map(Action::Seek)
    }

    pub fn release(&mut self, pointer: Vec2) -> Option<Action> {
        let last = self.drag(pointer);
        self.timeline.let_go();
        last
    }

    pub fn take_in(&mut self, app: &App, seconds: f32) {
        self.notices.age(seconds);
        self.idle_seconds += seconds;
        let session = &app.session;
        let in_panel = session.halted.as_ref().or(session.bad_save.as_ref()).or(session.mod_to_fix());
        let in_panels = [in_panel, session.bad_save.as_ref()];
        let has_a_panel = |notice: &&Notice| matches!(notice, Notice::Fault(fault) if in_panels.contains(&Some(fault)));
        app.notices.iter().filter(|notice| !has_a_panel(notice)).for_each(|notice| self.notices.add(notice));
    }

    /// `tools` is the area of their panel, while they are open.
    pub fn draw(&mut self, app: &App, canvas: Vec2, pointer: Option<Vec2>, tools: Option<Rect>) -> &[Command] {
        self.ui = UiFrame { pointer, panels: tools.into_iter().collect(), ..UiFrame::default() };
        let (session, transport) = (&app.session, &app.transport);
        let is_out_of_step = transport.paused || transport.speed != 1.0 || session.halted.is_some();
        let is_watched = session.is_replay() && session.is_in_the_past() && self.idle_seconds > IDLE_SECONDS;
        let is_recorded = (session.is_in_the_past() || session.is_replay()) && !is_watched;
        let is_wanted = is_out_of_step || is_recorded || tools.is_some();
        let run = session.run.as_ref().filter(|_| is_wanted);
        let width = tools.map_or(canvas.x, |tools| tools.corner.x);
        let room = Vec2::new(width, if run.is_some() { height_above_timeline(canvas) } else { canvas.y });
        fault::draw(&mut self.ui, app, room);
        self.notices.draw(&mut self.ui, room, canvas);
        match run {
            Some(run) => self.timeline.draw(&mut self.ui, app, run, canvas),
            None => self.timeline.hide(),
        }
        &self.ui.commands
    }
}
