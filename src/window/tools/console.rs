//! Lines of Lua, typed into a package's scope.

use super::log::Log;
use super::style::{dim, text_field};
use crate::session::Session;
use crate::window::palette::{BLUE, DIM, RED, TEXT};
use egui_macroquad::egui::text::{CCursor, CCursorRange};
use egui_macroquad::egui::{self, Key, Modifiers, TextStyle, Ui};

const INTRODUCTION: &str = "A line sees the package's globals and file-level locals, and an expression shows its \
    value.\n\nentity(12) is an entity from the list, and data is all packages' data. Up and down bring back earlier \
    lines.";

#[derive(Default)]
struct History {
    lines: Vec<String>,
    /// How far back the field's line is from; 0 while a new line is being typed.
    lines_back: usize,
    /// The new line, while an earlier one is shown.
    draft: String,
}

impl History {
    fn add(&mut self, line: &str) {
        self.lines.retain(|earlier| earlier != line);
        self.lines.push(line.into());
        self.lines_back = 0;
    }

    fn browse(&mut self, further_back: isize, field: &mut String) {
        if self.lines_back == 0 {
            self.draft.clone_from(field);
        }
        self.lines_back = self.lines_back.saturating_add_signed(further_back).min(self.lines.len());
        field.clone_from(self.lines.get(self.lines.len() - self.lines_back).unwrap_or(&self.draft));
    }
}

#[derive(Default)]
pub struct Console {
    /// The id of the package in whose scope lines run. It falls back to the game if that package is not loaded.
    package: String,
    field: String,
    history: History,
    answers: Log,
}

impl Console {
    /// Runs a line, and adds it and what came of it to the answers. Returns why it failed.
    pub fn run(&mut self, session: &mut Session, package: &str, line: &str) -> Result<(), String> {
        self.answers.add(BLUE, &format!("> {line}"));
        match session.evaluate(package, line) {
            Ok(answer) => {
                self.answers.add(DIM, &answer.printed);
                self.answers.add(TEXT, &answer.value);
                Ok(())
            }
            Err(fault) => {
                let cause = if fault.source.is_empty() { fault.message } else { fault.to_string() };
                self.answers.add(RED, &cause);
                Err(cause)
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, take_focus: bool) {
        let Some(run) = session.run() else { return };
        let content = run.state().content.clone();
        if content.package(&self.package).is_err() {
            self.package.clone_from(&run.state().setup.game);
        }
        ui.horizontal_wrapped(|ui| {
            ui.label(dim("Scope"));
            for package in &content.packages {
                ui.selectable_value(&mut self.package, package.id().into(), package.id());
            }
            let hint = "Take away its things and its state, and run its start again";
            if content.is_mod(&self.package) && ui.button("Restart mod").on_hover_text(hint).clicked() {
                session.restart_mod(&self.package);
            }
        });
        let answers_size = ui.available_size() - egui::vec2(0.0, 32.0);
        ui.allocate_ui(answers_size, |ui| self.answers.show(ui, INTRODUCTION));

        let id = ui.id().with("line");
        let ups = consume_key(ui, id, Key::ArrowUp);
        let downs = consume_key(ui, id, Key::ArrowDown);
        let enters = consume_key(ui, id, Key::Enter);
        let further_back = ups as isize - downs as isize;
        if further_back != 0 {
            self.history.browse(further_back, &mut self.field);
        }
        let mut field = text_field(&mut self.field, "Lua").id(id).font(TextStyle::Monospace).show(ui);
        if further_back != 0 {
            field.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.field.chars().count()))));
            field.state.store(ui.ctx(), id);
        }
        if take_focus {
            field.response.request_focus();
        }
        if enters > 0 && !self.field.trim().is_empty() {
            let line = std::mem::take(&mut self.field);
            self.history.add(&line);
            self.run(session, &self.package.clone(), &line).ok();
        }
    }
}

/// If the field has the focus, takes a key's presses before the field sees them, and returns how many there were.
fn consume_key(ui: &Ui, field: egui::Id, key: Key) -> usize {
    if !ui.memory(|memory| memory.has_focus(field)) {
        return 0;
    }
    ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn history_goes_back_to_the_oldest_line_and_returns_to_the_draft() {
        let mut history = History::default();
        for line in ["a", "b", "a"] {
            history.add(line);
        }
        let mut field = String::from("draft");
        let mut seen = Vec::new();
        for step in [1, 1, 1, -1, -1, -1] {
            history.browse(step, &mut field);
            seen.push(field.clone());
        }
        assert_eq!(seen, ["a", "b", "b", "a", "draft", "draft"]);
    }
}
