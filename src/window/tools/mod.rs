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
use crate::session::Notice;
use crate::sim::{Profile, Run, State};
use crate::view::{Command, Rect};
use crate::world::physics::Outline;
use egui_macroquad::egui::{self, Ui};
use glam::Vec2;
use std::time::Duration;
use style::dim;

const WIDTH: f32 = 410.0;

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

/// A field that a click opens has the focus a frame before it takes text.
fn was_clicked(context: &egui::Context) -> bool {
    context.input(|input| input.pointer.any_released())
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

    /// Has the coming ticks note what the tools show.
    pub fn watch(&self, state: &mut State) {
        state.profile = Some(Profile::default());
        state.rays = self.outlines.shows(Outline::Ray).then(|| state.rays.take().unwrap_or_default());
    }

    pub fn close(&mut self, app: &mut App) {
        if let Some(run) = &mut app.session.run {
            (run.sim.state.profile, run.sim.state.rays) = (None, None);
        }
        (self.frame_times, self.is_typing) = Default::default();
        egui_macroquad::cfg(|context| context.memory_mut(egui::Memory::stop_text_input));
    }

    pub fn note_frame(&mut self, app: &mut App, advancing: Duration, drawing: Duration, seconds: f32) {
        let profile = app.session.run.as_mut().and_then(|run| run.sim.state.profile.take());
        // The graph holds still in a pause, so that it can be read.
        if let Some(profile) = profile.filter(|profile| !app.transport.paused || !profile.spent.is_empty()) {
            self.frame_times.add(profile, advancing, drawing, seconds);
        }
    }

    pub fn has_outlines(&self) -> bool {
        self.outlines.any() || self.tab == Tab::Entities && self.entities.chosen.is_some()
    }

    pub fn outlines(&self, state: &State) -> Vec<Command> {
        self.outlines.commands(state, self.entities.chosen.filter(|_| self.tab == Tab::Entities))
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
            // A button that Tab gave the focus would go on to answer the keys of the game.
            let focused =
                context.memory(|memory| memory.focused()).filter(|_| !self.is_typing && !was_clicked(context));
            focused.into_iter().for_each(|id| context.memory_mut(|memory| memory.surrender_focus(id)));
        });
        egui_macroquad::draw();
        if let (Some(line), Some(run)) = (self.edits.take(is_dragging), &mut app.session.run) {
            let game = run.state().setup.game.clone();
            self.console.run(run, &game, &line).unwrap_or_else(|cause| app.tell(Notice::Warning(cause)));
        }
    }

    fn contents(&mut self, ui: &mut Ui, app: &mut App, log: &Log) {
        let mut is_chosen_now = false;
        ui.horizontal(|ui| {
            for tab in [Tab::Console, Tab::Entities, Tab::Data, Tab::Frames, Tab::Log] {
                is_chosen_now |= ui.selectable_value(&mut self.tab, tab, format!("{tab:?}")).clicked();
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.label(dim("F1").small()));
        });
        ui.separator();
        let (room, is_replay) = (ui.available_size() - egui::vec2(0.0, 30.0), app.session.is_replay());
        let (area, _) = ui.allocate_exact_size(room, egui::Sense::hover());
        let mut page = ui.new_child(egui::UiBuilder::new().max_rect(area).id_salt(self.tab as u8));
        self.page(&mut page, app.session.run.as_mut(), log, is_replay, is_chosen_now);
        self.outlines.show_switches(ui);
    }

    fn page(&mut self, ui: &mut Ui, run: Option<&mut Run>, log: &Log, is_replay: bool, is_chosen_now: bool) {
        let edits = (!is_replay).then_some(&mut self.edits);
        match (self.tab, run) {
            (Tab::Log, _) => log.show(ui, "What scripts print shows here, with notices and errors."),
            (_, None) => _ = ui.label(dim("The game has not started.")),
            (Tab::Console, _) if is_replay => _ = ui.label(dim("A replay cannot be changed, so it has no console.")),
            (Tab::Console, Some(run)) => self.console.show(ui, run, is_chosen_now),
            (Tab::Entities, Some(run)) => self.entities.show(ui, &run.state().world, edits),
            (Tab::Data, Some(run)) => self.data.show(ui, run, edits),
            (Tab::Frames, Some(run)) => self.frame_times.show(ui, [run.sim.lua_memory(), run.history_weight()]),
        }
    }
}
