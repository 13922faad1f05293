//! The live tools: a console, inspectors, outlines, frame times and the log. egui starts when they are first opened.

mod console;
mod data;
mod edits;
mod entities;
mod frame_times;
mod log;
mod outlines;
mod style;

pub use log::Log;

use super::overlay::{MARGIN, height_above_timeline};
use crate::app::App;
use crate::effects::Notice;
use crate::history::Run;
use crate::session::Session;
use crate::state::Instruments;
use crate::view::{Command, Rect};
use crate::world::Entity;
use crate::world::physics::Outline;
use egui_macroquad::egui::{self, Ui};
use frame_times::MemoryUse;
use glam::Vec2;
use std::time::Duration;
use style::dim;

const WIDTH: f32 = 410.0;
/// A longer forecast goes on in the next frame.
const FORECAST_SLICE: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Console,
    Entities,
    Data,
    Frames,
    Log,
}

#[derive(Default)]
pub struct Tools {
    tab: Tab,
    console: console::Console,
    entities: entities::EntityInspector,
    data: data::DataInspector,
    frame_times: frame_times::FrameTimes,
    outlines: outlines::Outlines,
    edits: edits::Edits,
    is_typing: bool,
}

/// Where their panel is on the canvas.
pub fn area(canvas: Vec2) -> Rect {
    let size = Vec2::new(WIDTH, height_above_timeline(canvas) - MARGIN - 8.0);
    Rect { corner: Vec2::new(canvas.x - MARGIN - WIDTH, MARGIN), size }
}

/// Takes the focus from a widget that is not a text field. A button that Tab gave the focus would otherwise answer
/// the keys of the game.
fn drop_focus_unless_typing(context: &egui::Context, is_typing: bool) {
    // A field that a click opens has the focus a frame before it takes text.
    let was_clicked = context.input(|input| input.pointer.any_released());
    if is_typing || was_clicked {
        return;
    }
    if let Some(id) = context.memory(|memory| memory.focused()) {
        context.memory_mut(|memory| memory.surrender_focus(id));
    }
}

impl Tools {
    /// From now on egui queues input, until it is shown or the queue is emptied.
    pub fn start() -> Self {
        egui_macroquad::cfg(style::install);
        Self::default()
    }

    /// Whether a field has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    /// Makes the coming ticks record their timings and, if those are shown, their rays.
    pub fn instrument(&self, app: &mut App) {
        app.session.instrument(Instruments { times: true, rays: self.outlines.shows(Outline::Ray) });
    }

    pub fn close(&mut self, app: &mut App) {
        app.session.instrument(Instruments::default());
        self.frame_times = frame_times::FrameTimes::default();
        self.is_typing = false;
        egui_macroquad::cfg(|context| context.memory_mut(egui::Memory::stop_text_input));
    }

    pub fn add_frame_time(&mut self, app: &mut App, advance_time: Duration, draw_time: Duration, seconds: f32) {
        let profile = app.session.take_profile();
        // The graph holds still in a pause, so that it can be read.
        if !app.transport.paused || !profile.is_empty() {
            self.frame_times.add(profile, advance_time, draw_time, seconds);
        }
    }

    /// The entity to ring in the game.
    fn marked_entity(&self) -> Option<Entity> {
        if matches!(self.tab, Tab::Entities | Tab::Data) { self.entities.selected } else { None }
    }

    pub fn has_outlines(&self) -> bool {
        self.outlines.any() || self.marked_entity().is_some()
    }

    /// The entity whose future is shown.
    fn foreseen_entity(&self, app: &App) -> Option<Entity> {
        let stands_still = app.transport.paused && app.transport.seeking.is_none();
        self.marked_entity().filter(|_| stands_still && app.session.is_in_the_past())
    }

    pub fn foresee(&self, app: &mut App) {
        if let Some(entity) = self.foreseen_entity(app) {
            app.session.foresee(entity, FORECAST_SLICE);
        }
    }

    pub fn outlines(&self, app: &App, run: &Run) -> Vec<Command> {
        let forecast = self.foreseen_entity(app).and_then(|entity| run.forecast(entity));
        self.outlines.commands(run.state(), self.marked_entity(), forecast)
    }

    /// One of egui's points is one canvas unit, so the tools grow with the window as the overlays do.
    pub fn show(&mut self, app: &mut App, log: &Log, canvas: Vec2, pixels_per_unit: f32) {
        let Rect { corner, size } = area(canvas);
        let mut is_dragging = false;
        egui_macroquad::cfg(|context| context.set_pixels_per_point(pixels_per_unit));
        egui_macroquad::ui(|context| {
            let panel = egui::Area::new("tools".into()).fixed_pos(corner.to_array()).constrain(false).fade_in(false);
            panel.show(context, |ui| {
                let inside = egui::Vec2::from(size.to_array()) - style::panel().total_margin().sum();
                style::panel().show(ui, |ui| {
                    ui.set_width(inside.x);
                    ui.set_height(inside.y);
                    self.contents(ui, app, log);
                });
            });
            is_dragging = context.dragged_id().is_some();
            self.is_typing = context.output(|output| output.ime.is_some());
            drop_focus_unless_typing(context, self.is_typing);
        });
        egui_macroquad::draw();
        if let Some(line) = self.edits.take(is_dragging) {
            let game = app.session.game().to_owned();
            if let Err(cause) = self.console.run(&mut app.session, &game, &line) {
                app.session.add_notice(Notice::Warning(cause));
            }
        }
    }

    fn contents(&mut self, ui: &mut Ui, app: &mut App, log: &Log) {
        let mut tab_was_clicked = false;
        ui.horizontal(|ui| {
            for tab in [Tab::Console, Tab::Entities, Tab::Data, Tab::Frames, Tab::Log] {
                let response = ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
                tab_was_clicked |= response.clicked();
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.label(dim("F1").small()));
        });
        ui.separator();
        let room = ui.available_size() - egui::vec2(0.0, 30.0);
        let (area, _) = ui.allocate_exact_size(room, egui::Sense::hover());
        let mut page = ui.new_child(egui::UiBuilder::new().max_rect(area).id_salt(self.tab as u8));
        self.page(&mut page, &mut app.session, log, tab_was_clicked);
        self.outlines.show_switches(ui);
    }

    fn page(&mut self, ui: &mut Ui, session: &mut Session, log: &Log, tab_was_clicked: bool) {
        let is_replay = session.is_replay();
        let edits = (!is_replay).then_some(&mut self.edits);
        match (self.tab, session.run()) {
            (Tab::Log, _) => log.show(ui, "What scripts print shows here, with notices and errors."),
            (_, None) => {
                ui.label(dim("The game has not started."));
            }
            (Tab::Console, _) if is_replay => {
                ui.label(dim("A replay cannot be changed, so it has no console."));
            }
            (Tab::Console, Some(_)) => self.console.show(ui, session, tab_was_clicked),
            (Tab::Entities, Some(run)) => self.entities.show(ui, &run.state().simulation.world, edits),
            (Tab::Data, Some(_)) => self.data.show(ui, session, edits),
            (Tab::Frames, Some(run)) => {
                let memory = MemoryUse { scripts: run.lua_memory(), checkpoints: run.checkpoint_bytes() };
                self.frame_times.show(ui, memory);
            }
        }
    }
}
