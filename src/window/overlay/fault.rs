//! The panels that say what went wrong, and where.

use super::ui_frame::{BODY, MARGIN, SMALL, UiFrame, rect, shortened, text};
use crate::app::App;
use crate::content::Asset;
use crate::fault::Fault;
use crate::view::{Align, Color, Item, Rect, Text};
use crate::window::actions::{Action, is_at_end_of_replay};
use crate::window::palette::{DIM, GOLD, RED, TEXT, WELL, faded};
use egui_macroquad::egui::FontDefinitions;
use glam::{Vec2, vec2};
use std::sync::{Arc, LazyLock};

const PADDING: f32 = 20.0;
const ROW: f32 = 21.0;
const MAX_STACK_FRAMES: usize = 5;
/// The terminal and the log have the whole message.
const MOST_MESSAGE: (usize, usize) = (4, 320);

/// The tools bring a fixed-width font, which keeps source lines as their editor shows them.
static CODE_FONT: LazyLock<Option<Arc<Asset>>> = LazyLock::new(|| {
    let font = FontDefinitions::default().font_data.remove("Hack")?;
    Some(Asset::new("code.ttf".into(), font.font.to_vec().into()).into())
});

fn code(words: impl Into<String>, color: Color) -> Text {
    Text { font: CODE_FONT.clone(), ..text(words, 14.0, color) }
}

/// The end of a path says the most.
fn tail(path: &str, letters: usize) -> String {
    path.char_indices().nth_back(letters).map_or(path.into(), |(start, _)| format!("…{}", &path[start..]))
}

/// A panel that fills from the top down.
struct Column<'a> {
    ui: &'a mut UiFrame,
    since: usize,
    area: Rect,
    at: Vec2,
    width: f32,
    color: Color,
}

impl<'a> Column<'a> {
    fn new(ui: &'a mut UiFrame, corner: Vec2, width: f32, title: &str, color: Color) -> Self {
        let (since, area) = (ui.commands.len(), Rect { corner, size: vec2(width, 0.0) });
        let at = corner + vec2(PADDING, PADDING - 4.0);
        let mut column = Self { ui, since, area, at, width: width - 2.0 * PADDING, color };
        column.paragraph(text(title, BODY, color), 6.0);
        column
    }

    fn paragraph(&mut self, words: Text, gap: f32) {
        self.at.y += self.ui.write(self.at, Text { wrap: Some(self.width), ..words }).y.round() + gap;
    }

    fn message(&mut self, message: &str, size: f32) {
        let lines: Vec<&str> = message.lines().take(MOST_MESSAGE.0).collect();
        self.paragraph(text(shortened(&lines.join("\n"), MOST_MESSAGE.1), size, TEXT), 10.0);
    }

    fn source(&mut self, fault: &Fault, lines_around: u32) {
        if fault.file.is_empty() {
            return;
        }
        let line = fault.line.map(|line| format!(":{line}")).unwrap_or_default();
        self.paragraph(code(tail(&fault.file, (self.width / 8.5) as usize - 10) + &line, self.color), 6.0);
        let is_near = |(number, _): &&(u32, String)| number.abs_diff(fault.line.unwrap_or_default()) <= lines_around;
        let lines: Vec<_> = fault.source.iter().filter(is_near).collect();
        if lines.is_empty() {
            return;
        }
        let well = rect(self.at.x, self.at.y, self.width, lines.len() as f32 * ROW + 12.0);
        self.ui.fill(well, 6.0, WELL);
        self.ui.push(Item::Clip(Some(well)));
        for (row, (number, words)) in lines.into_iter().enumerate() {
            let (at, is_faulty) = (self.at + vec2(0.0, 6.0 + row as f32 * ROW), Some(*number) == fault.line);
            if is_faulty {
                self.ui.fill(rect(at.x, at.y, self.width, ROW), 0.0, faded(self.color, 0.18));
                self.ui.fill(rect(at.x, at.y, 3.0, ROW), 0.0, self.color);
            }
            let (number_color, color) = if is_faulty { (self.color, TEXT) } else { (faded(DIM, 0.6), DIM) };
            let number = Text { align: Align::Right, ..code(number.to_string(), number_color) };
            self.ui.write(at + vec2(48.0, 2.0), number);
            self.ui.write(at + vec2(64.0, 2.0), code(words, color));
        }
        self.ui.push(Item::Clip(None));
        self.at.y += well.size.y + 12.0;
    }

    fn stack(&mut self, frames: &[String]) {
        let letters = (self.width / 8.5) as usize - 6;
        let mut lines: Vec<_> =
            frames.iter().take(MAX_STACK_FRAMES).map(|at| format!("at {}", tail(at, letters))).collect();
        lines
            .extend((frames.len() > MAX_STACK_FRAMES).then(|| format!("and {} more", frames.len() - MAX_STACK_FRAMES)));
        if frames.len() > 1 {
            self.paragraph(code(lines.join("\n"), DIM), 12.0);
        }
    }

    fn buttons(&mut self, advice: &str, buttons: &[(&str, &str, Action)]) {
        self.ui.write(self.at + vec2(0.0, 9.0), text(advice, BODY, TEXT));
        for (place, (label, key, action)) in buttons.iter().rev().enumerate() {
            let left = self.at.x + self.width - 108.0 - place as f32 * 116.0;
            self.ui.button(rect(left, self.at.y + 3.0, 108.0, 30.0), label, key, false, *action);
        }
        self.at.y += 42.0;
    }

    fn finish(self) {
        let area = Rect { size: self.area.size.with_y(self.at.y + 6.0 - self.area.corner.y), ..self.area };
        self.ui.panel_under(self.since, area, faded(self.color, 0.7));
    }
}

/// `room` is the part of the canvas that no other panel takes.
pub fn draw(ui: &mut UiFrame, app: &App, room: Vec2) {
    let session = &app.session;
    let width = (room.x - 2.0 * MARGIN).min(960.0);
    let corner = vec2((room.x - width) / 2.0, (room.y / 2.0 - 240.0).max(MARGIN)).round();
    match (&session.halted, session.bad_save.as_ref().or(session.mod_to_fix()), &session.run) {
        (Some(halted), _, _) => {
            let bad_save = &session.bad_save;
            ui.fill(rect(0.0, 0.0, 1e5, 1e5), 0.0, faded(WELL, 0.45));
            let title = match (&session.run, bad_save) {
                (None, _) => "The game cannot start",
                _ if session.is_replay() => "The replay cannot go on",
                (_, Some(_)) => "The game is still paused, as the last save did not load",
                _ => "An error paused the game",
            };
            // A fix that does not load has to be dealt with first.
            stopped(Column::new(ui, corner, width, title, RED), bad_save.as_ref().unwrap_or(halted), app);
        }
        (None, Some(fault), _) => {
            let title = match session.bad_save {
                Some(_) => "This save did not load, so the old code runs on",
                None => "The game runs without a mod, until you save a fix",
            };
            let mut column = Column::new(ui, Vec2::splat(MARGIN), width.min(620.0), title, GOLD);
            column.message(&fault.message, BODY);
            column.source(fault, 1);
            column.finish();
        }
        (None, None, Some(run)) if is_at_end_of_replay(app) && !run.recorded().errors.is_empty() => {
            let mut column = Column::new(ui, corner, width, "The recorded run met these errors", RED);
            run.recorded().errors.iter().take(MAX_STACK_FRAMES).for_each(|error| column.message(error, BODY));
            column.finish();
        }
        _ => {}
    }
}

fn stopped(mut column: Column, fault: &Fault, app: &App) {
    column.message(&fault.message, 20.0);
    column.source(fault, 2);
    column.stack(&fault.stack);
    if let Some(path) = &app.fault_recording {
        column.paragraph(text(format!("For a bug report, send this recording: {}", path.display()), SMALL, DIM), 8.0);
    }
    let advice = match &app.session.run {
        None => "Save a fix, and the game starts.",
        _ if app.session.is_replay() => "",
        _ => "Save a fix, and the game carries on.",
    };
    column.buttons(advice, &[("Restart", "F5", Action::Restart), ("Leave", "Esc", Action::Leave)]);
    column.finish();
}
