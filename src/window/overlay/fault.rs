//! The panels that say what went wrong, and where.

use super::ui_frame::{BODY, MARGIN, SMALL, TextButton, UiFrame, rect, text, truncated};
use crate::app::App;
use crate::asset::Asset;
use crate::color::Color;
use crate::fault::{Fault, SourceLine};
use crate::session::Offer;
use crate::view::{Align, Item, Rect, Text};
use crate::window::actions::{Action, is_at_end_of_replay};
use crate::window::palette::{DIM, GOLD, RED, TEXT, WELL, faded};
use egui_macroquad::egui::FontDefinitions;
use glam::{Vec2, vec2};
use std::sync::{Arc, LazyLock};

const PADDING: f32 = 20.0;
const ROW_HEIGHT: f32 = 21.0;
const CODE_CHAR_WIDTH: f32 = 8.5;
const MAX_STACK_FRAMES: usize = 5;
const MAX_RECORDED_ERRORS: usize = 5;
/// The terminal and the log have the whole message.
const MAX_MESSAGE_LINES: usize = 4;
const MAX_MESSAGE_CHARS: usize = 320;

/// egui's fixed-width font, in which source lines line up as they do in an editor.
static CODE_FONT: LazyLock<Option<Arc<Asset>>> = LazyLock::new(|| {
    let font = FontDefinitions::default().font_data.remove("Hack")?;
    Some(Asset::new("code.ttf".into(), font.font.to_vec().into()).into())
});

fn code(content: impl Into<String>, color: Color) -> Text {
    Text { font: CODE_FONT.clone(), ..text(content, 14.0, color) }
}

/// Keeps the end of a path, which has the file's name.
fn truncated_from_start(path: &str, max_chars: usize) -> String {
    path.char_indices().nth_back(max_chars).map_or(path.into(), |(start, _)| format!("…{}", &path[start..]))
}

/// A panel that fills from the top down.
struct Column<'a> {
    ui: &'a mut UiFrame,
    /// The index of its first command, before which `finish` puts the background.
    first_command: usize,
    /// Its height is set by `finish`.
    area: Rect,
    /// Where the next thing goes.
    cursor: Vec2,
    inner_width: f32,
    accent: Color,
}

impl<'a> Column<'a> {
    fn new(ui: &'a mut UiFrame, corner: Vec2, width: f32, title: &str, accent: Color) -> Self {
        let mut column = Self {
            first_command: ui.commands.len(),
            ui,
            area: Rect { corner, size: vec2(width, 0.0) },
            cursor: corner + vec2(PADDING, PADDING - 4.0),
            inner_width: width - 2.0 * PADDING,
            accent,
        };
        column.paragraph(text(title, BODY, accent), 6.0);
        column
    }

    fn paragraph(&mut self, content: Text, gap: f32) {
        let size = self.ui.write(self.cursor, Text { wrap: Some(self.inner_width), ..content });
        self.cursor.y += size.y.round() + gap;
    }

    fn message(&mut self, message: &str, size: f32) {
        let lines: Vec<&str> = message.lines().take(MAX_MESSAGE_LINES).collect();
        self.paragraph(text(truncated(&lines.join("\n"), MAX_MESSAGE_CHARS), size, TEXT), 10.0);
    }

    fn source(&mut self, fault: &Fault, lines_around: u32) {
        if fault.file.is_empty() {
            return;
        }
        let line = fault.line.map(|line| format!(":{line}")).unwrap_or_default();
        let max_chars = (self.inner_width / CODE_CHAR_WIDTH) as usize - 10;
        let location = truncated_from_start(&fault.file, max_chars) + &line;
        self.paragraph(code(location, self.accent), 6.0);
        let is_near = |line: &&SourceLine| line.number.abs_diff(fault.line.unwrap_or_default()) <= lines_around;
        let lines: Vec<_> = fault.source.iter().filter(is_near).collect();
        if lines.is_empty() {
            return;
        }
        let well = rect(self.cursor.x, self.cursor.y, self.inner_width, lines.len() as f32 * ROW_HEIGHT + 12.0);
        self.ui.fill(well, 6.0, WELL);
        self.ui.push(Item::Clip(Some(well)));
        for (row, SourceLine { number, text: content }) in lines.into_iter().enumerate() {
            let at = self.cursor + vec2(0.0, 6.0 + row as f32 * ROW_HEIGHT);
            let is_faulty = Some(*number) == fault.line;
            if is_faulty {
                self.ui.fill(rect(at.x, at.y, self.inner_width, ROW_HEIGHT), 0.0, faded(self.accent, 0.18));
                self.ui.fill(rect(at.x, at.y, 3.0, ROW_HEIGHT), 0.0, self.accent);
            }
            let number_color = if is_faulty { self.accent } else { faded(DIM, 0.6) };
            let color = if is_faulty { TEXT } else { DIM };
            let number = Text { align: Align::Right, ..code(number.to_string(), number_color) };
            self.ui.write(at + vec2(48.0, 2.0), number);
            self.ui.write(at + vec2(64.0, 2.0), code(content, color));
        }
        self.ui.push(Item::Clip(None));
        self.cursor.y += well.size.y + 12.0;
    }

    fn stack(&mut self, frames: &[String]) {
        if frames.len() <= 1 {
            return;
        }
        let max_chars = (self.inner_width / CODE_CHAR_WIDTH) as usize - 6;
        let shown = frames.iter().take(MAX_STACK_FRAMES);
        let mut lines: Vec<_> = shown.map(|frame| format!("at {}", truncated_from_start(frame, max_chars))).collect();
        if frames.len() > MAX_STACK_FRAMES {
            lines.push(format!("and {} more", frames.len() - MAX_STACK_FRAMES));
        }
        self.paragraph(code(lines.join("\n"), DIM), 12.0);
    }

    fn buttons(&mut self, advice: &str, buttons: &[TextButton]) {
        self.ui.write(self.cursor + vec2(0.0, 9.0), text(advice, BODY, TEXT));
        for (from_right, &button) in buttons.iter().rev().enumerate() {
            let left = self.cursor.x + self.inner_width - 108.0 - from_right as f32 * 116.0;
            self.ui.button(rect(left, self.cursor.y + 3.0, 108.0, 30.0), button, false);
        }
        self.cursor.y += 42.0;
    }

    fn finish(mut self) {
        self.area.size.y = self.cursor.y + 6.0 - self.area.corner.y;
        self.ui.insert_panel(self.first_command, self.area, faded(self.accent, 0.7));
    }
}

/// `room` is the part of the canvas that no other panel takes.
pub fn draw(ui: &mut UiFrame, app: &App, room: Vec2) {
    let session = &app.session;
    let width = (room.x - 2.0 * MARGIN).min(960.0);
    let corner = vec2((room.x - width) / 2.0, (room.y / 2.0 - 240.0).max(MARGIN)).round();
    if let Some(halted) = &session.halted {
        // Dims the whole game.
        ui.fill(rect(0.0, 0.0, 1e5, 1e5), 0.0, faded(WELL, 0.45));
        let title = if session.run().is_none() {
            "The game cannot start"
        } else if session.is_replay() {
            "The replay cannot go on"
        } else if session.bad_save.is_some() {
            "The game is still paused, as the last save did not load"
        } else if matches!(session.offer(), Some(Offer::SetAside(_))) {
            "An error in a mod paused the game"
        } else {
            "An error paused the game"
        };
        // A fix that does not load has to be dealt with first.
        let fault = session.bad_save.as_ref().unwrap_or(halted);
        fill_halted_panel(Column::new(ui, corner, width, title, RED), fault, app);
    } else if let Some(fault) = &session.fault_to_fix() {
        let title = if session.bad_save.is_some() {
            "This save did not load, so the old code runs on"
        } else {
            "The game runs without a mod, until you save a fix"
        };
        let mut column = Column::new(ui, Vec2::splat(MARGIN), width.min(620.0), title, GOLD);
        column.message(&fault.message, BODY);
        column.source(fault, 1);
        column.finish();
    } else if let Some(run) = session.run()
        && is_at_end_of_replay(app)
        && !run.recorded().errors.is_empty()
    {
        let mut column = Column::new(ui, corner, width, "The recorded run met these errors", RED);
        for error in run.recorded().errors.iter().take(MAX_RECORDED_ERRORS) {
            column.message(error, BODY);
        }
        column.finish();
    }
}

fn describe(offer: &Offer) -> String {
    match offer {
        Offer::SetAside(id) => format!("Save a fix, and the game carries on. Or go on without the mod {id:?}."),
        Offer::Repair(mods) => {
            let names: Vec<String> = mods.iter().map(|id| format!("{id:?}")).collect();
            format!(
                "This does not happen when the run is played again without the mod {}. You can go on from there, though \
                things may stand differently, and this attempt will set no record.",
                names.join(" and the mod ")
            )
        }
    }
}

fn fill_halted_panel(mut column: Column, fault: &Fault, app: &App) {
    column.message(&fault.message, 20.0);
    column.source(fault, 2);
    column.stack(&fault.stack);
    if let Some(path) = app.session.fault_recording() {
        column.paragraph(text(format!("For a bug report, send this recording: {}", path.display()), SMALL, DIM), 8.0);
    }
    let restart = TextButton { label: "Restart", key: "F5", action: Action::Restart };
    if let Some(offer) = app.session.offer() {
        let go_on = TextButton { label: "Go on", key: "Enter", action: Action::AcceptOffer };
        column.paragraph(text(describe(&offer), BODY, GOLD), 4.0);
        column.buttons("", &[go_on, restart, TextButton::LEAVE]);
        column.finish();
        return;
    }
    let advice = if !app.has_live_tools() {
        ""
    } else if app.session.run().is_none() {
        "Save a fix, and the game starts."
    } else if app.session.is_replay() {
        ""
    } else {
        "Save a fix, and the game carries on."
    };
    column.buttons(advice, &[restart, TextButton::LEAVE]);
    column.finish();
}
