//! The `data` that scripts see, as a tree whose values can be changed.

use super::edits::{Edits, assignment, field};
use super::style::{code, dim, text_field, well};
use crate::effects::Notice;
use crate::session::Session;
use crate::window::palette::RED;
use egui_macroquad::egui::{self, Align, CollapsingHeader, DragValue, Layout, ScrollArea, TextEdit, Ui};
use serde_json::Value as Json;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

const REFRESH_EVERY: Duration = Duration::from_millis(300);
/// Of one table. The console reaches the rest.
const MAX_ENTRIES: usize = 300;
const FIELD_WIDTH: f32 = 130.0;

#[derive(Default)]
pub struct DataInspector {
    snapshot: Option<Snapshot>,
    filter: String,
    draft: Option<Draft>,
    /// The paths of the values that were changed here and not written to their files.
    unwritten: BTreeSet<String>,
}

/// A copy of `data`, which is too slow to take in every frame.
struct Snapshot {
    taken: Instant,
    data: Result<Json, String>,
}

/// A string value that is being typed.
struct Draft {
    path: String,
    text: String,
}

/// A path here is a Lua expression, such as `data.game.speeds[2]`.
struct Tree<'a> {
    /// The table that is open at first.
    open_path: String,
    draft: &'a mut Option<Draft>,
    edits: Option<&'a mut Edits>,
    unwritten: &'a mut BTreeSet<String>,
    /// Those that lead to the entry being shown, as its JSON file has them.
    keys: Vec<String>,
    /// The keys and the value whose button was pressed.
    to_write: Option<(Vec<String>, Json)>,
}

struct Entry<'a> {
    name: String,
    key: String,
    path: String,
    value: &'a mut Json,
}

fn entries_of<'a>(path: &'a str, table: &'a mut Json) -> Box<dyn Iterator<Item = Entry<'a>> + 'a> {
    match table {
        Json::Object(fields) => Box::new(fields.iter_mut().map(|(key, value)| Entry {
            name: key.clone(),
            key: key.clone(),
            path: field(path, key),
            value,
        })),
        Json::Array(items) => Box::new((1..).zip(items).map(move |(index, value)| Entry {
            name: index.to_string(),
            key: (index - 1).to_string(),
            path: format!("{path}[{index}]"),
            value,
        })),
        _ => Box::new(std::iter::empty()),
    }
}

fn has_key_containing(value: &Json, word: &str) -> bool {
    match value {
        Json::Object(fields) => {
            fields.iter().any(|(name, value)| name.contains(word) || has_key_containing(value, word))
        }
        Json::Array(items) => items.iter().any(|item| has_key_containing(item, word)),
        _ => false,
    }
}

impl DataInspector {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, edits: Option<&mut Edits>) {
        ui.add(text_field(&mut self.filter, "Filter by name"));
        // A value that is being dragged is ahead of the game's, and a new snapshot would pull it back.
        let is_dragging = ui.ctx().dragged_id().is_some();
        let is_stale = self.snapshot.as_ref().is_some_and(|snapshot| snapshot.taken.elapsed() > REFRESH_EVERY);
        if is_stale && !is_dragging {
            self.snapshot = None;
        }
        let snapshot = self.snapshot.get_or_insert_with(|| Snapshot {
            taken: Instant::now(),
            data: session.script_data().map_err(|fault| fault.to_string()),
        });
        let mut tree = Tree {
            open_path: field("data", session.game()),
            draft: &mut self.draft,
            edits,
            unwritten: &mut self.unwritten,
            keys: Vec::new(),
            to_write: None,
        };
        well(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match &mut snapshot.data {
                Ok(data) => tree.entries(ui, "data", data, self.filter.trim()),
                Err(cause) => {
                    ui.label(code(format!("A script has put more than JSON into data: {cause}"), RED));
                }
            });
        });
        if let Some((keys, value)) = tree.to_write {
            let written = session.write_back(&keys, &value);
            session.add_notice(written.map_or_else(Notice::Warning, |file| Notice::Info(format!("wrote {file}"))));
        }
    }
}

impl Tree<'_> {
    fn entries(&mut self, ui: &mut Ui, path: &str, table: &mut Json, filter: &str) {
        let passes = |entry: &Entry| entry.name.contains(filter) || has_key_containing(entry.value, filter);
        let mut entries = entries_of(path, table).filter(passes);
        for Entry { name, key, path, value } in entries.by_ref().take(MAX_ENTRIES) {
            self.keys.push(key);
            if value.is_object() || value.is_array() {
                let inner_filter = if name.contains(filter) { "" } else { filter };
                let header = CollapsingHeader::new(&name).id_salt((&path, filter));
                let header = header.default_open(path == self.open_path || !filter.is_empty());
                header.show(ui, |ui| self.entries(ui, &path, value, inner_filter));
            } else {
                ui.push_id(&path, |ui| ui.horizontal(|ui| self.leaf(ui, &name, &path, value)));
            }
            self.keys.pop();
        }
        if entries.next().is_some() {
            ui.label(dim(format!("Only the first {MAX_ENTRIES} are shown.")));
        }
    }

    fn leaf(&mut self, ui: &mut Ui, name: &str, path: &str, value: &mut Json) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(10.0);
            let edited = ui.add_enabled_ui(self.edits.is_some(), |ui| self.editor(ui, path, value)).inner;
            if let Some(edited) = edited
                && let Some(edits) = &mut self.edits
            {
                edits.waiting = Some(assignment(path, &edited));
                *value = edited;
                self.unwritten.insert(path.into());
            }
            if self.unwritten.contains(path) && ui.button("Write").on_hover_text("Write it to its JSON file").clicked()
            {
                self.unwritten.remove(path);
                self.to_write = Some((self.keys.clone(), value.clone()));
            }
            let name = egui::Label::new(dim(name)).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
        });
    }

    /// Returns the new value, once there is one.
    fn editor(&mut self, ui: &mut Ui, path: &str, value: &Json) -> Option<Json> {
        match value {
            &Json::Bool(mut is_on) => {
                let response = ui.checkbox(&mut is_on, "");
                response.changed().then_some(is_on.into())
            }
            Json::Number(number) => {
                let mut number = number.as_f64()?;
                // Dragging keeps a whole number whole, as it may be a count. Typing can give any number.
                let is_whole = number.fract() == 0.0;
                let speed = (number.abs() / 100.0).max(if is_whole { 0.1 } else { 0.001 });
                let field = DragValue::new(&mut number).speed(speed).update_while_editing(false);
                let response = ui.add_sized([FIELD_WIDTH, 20.0], field.custom_formatter(|it, _| it.to_string()));
                let number = if is_whole && response.dragged() { number.round() } else { number };
                (response.changed() && number.is_finite() && value.as_f64() != Some(number)).then(|| number.into())
            }
            Json::String(text) => {
                let mut typed = match self.draft.take_if(|draft| draft.path == path) {
                    Some(draft) => draft.text,
                    None => text.clone(),
                };
                let field = TextEdit::singleline(&mut typed).background_color(ui.visuals().widgets.inactive.bg_fill);
                let response = ui.add_sized([FIELD_WIDTH, 20.0], field);
                if response.has_focus() {
                    *self.draft = Some(Draft { path: path.into(), text: typed });
                    return None;
                }
                let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
                (response.lost_focus() && !is_cancelled && typed != *text).then(|| typed.into())
            }
            _ => None,
        }
    }
}
