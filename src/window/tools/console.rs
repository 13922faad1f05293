//! Lines of Lua, typed into a package's scope.

use super::log::Log;
use super::style::{dim, text_field};
use crate::sim::Run;
use crate::window::palette::{BLUE, DIM, RED, TEXT};
use egui_macroquad::egui::text::{CCursor, CCursorRange};
use egui_macroquad::egui::{self, Key, Modifiers, TextStyle, Ui};

const INTRODUCTION: &str = "A line sees the package's globals and file-level locals, and an expression shows its \
    value.\n\nentity(12) is an entity from the list, and data is all packages' data. Up and down bring back earlier \
    lines.";

#[derive(Default)]
struct History {
    lines: Vec<String>,
    /// How many lines back the field shows, and what it held before.
    back: usize,
    draft: String,
}

impl History {
    fn add(&mut self, line: &str) {
        self.lines.retain(|earlier| earlier != line);
        self.lines.push(line.into());
        self.back = 0;
    }

    fn browse(&mut self, further_back: isize, field: &mut String) {
        if self.back == 0 {
            self.draft.clone_from(field);
        }
        self.back = self.back.saturating_add_signed(further_back).min(self.lines.len());
        field.clone_from(self.lines.get(self.lines.len() - self.back).unwrap_or(&self.draft));
    }
}

#[derive(Default)]
pub struct Console {
    /// The game stands in while this is not loaded.
    package: String,
    field: String,
    history: History,
    answers: Log,
}

impl Console {
    /// Runs a line, and adds it and what came of it to the answers. Returns why it failed.
    pub fn run(&mut self, run: &mut Run, package: &str, line: &str) -> Result<(), String> {
        self.answers.add(BLUE, &format!("> {line}"));
        let printed = run.effects.printed.len();
        let answer = run.evaluate(package, line).map_err(|fault| match fault.source.is_empty() {
            true => fault.message,
            false => fault.to_string(),
        });
        self.answers.add(DIM, run.effects.printed.get(printed..).unwrap_or_default());
        answer.map(|answer| self.answers.add(TEXT, &answer)).inspect_err(|cause| self.answers.add(RED, cause))
    }

    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, take_focus: bool) {
        let content = run.state().content.clone();
        if content.package(&self.package).is_err() {
            self.package.clone_from(&run.state().setup.game);
        }
        ui.horizontal_wrapped(|ui| {
            ui.label(dim("Scope"));
            for package in &content.packages {
                ui.selectable_value(&mut self.package, package.id().into(), package.id());
            }
        });
        let answers = ui.available_size() - egui::vec2(0.0, 32.0);
        ui.allocate_ui(answers, |ui| self.answers.show(ui, INTRODUCTION));

        let id = ui.id().with("line");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let [ups, downs, enters] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(|key| match has_focus {
            true => ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize,
            false => 0,
        });
        let further_back = ups - downs;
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
            self.run(run, &self.package.clone(), &line).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn history_goes_back_to_the_oldest_line_and_returns_to_the_draft() {
        let (mut history, mut field) = (History::default(), String::from("draft"));
        ["a", "b", "a"].into_iter().for_each(|line| history.add(line));
        let seen = [1, 1, 1, -1, -1, -1].map(|step| (history.browse(step, &mut field), field.clone()).1);
        assert_eq!(seen, ["a", "b", "b", "a", "draft", "draft"]);
    }
}
