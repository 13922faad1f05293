//! The `data` that scripts see, as a tree whose values can be changed.

use super::edits::{Edits, assignment, field};
use super::style::{code, dim, text_field, well};
use crate::sim::Run;
use crate::window::palette::RED;
use egui_macroquad::egui::{self, Align, CollapsingHeader, DragValue, Layout, ScrollArea, TextEdit, Ui};
use serde_json::Value as Json;
use std::time::{Duration, Instant};

const REFRESH_EVERY: Duration = Duration::from_millis(300);
/// Of one table. The console reaches the rest.
const MAX_ENTRIES: usize = 300;
const FIELD_WIDTH: f32 = 130.0;

#[derive(Default)]
pub struct DataInspector {
    read: Option<(Instant, Result<Json, String>)>,
    filter: String,
    /// The place of the string that is being typed, and its text so far.
    draft: Option<(String, String)>,
}

struct Tree<'a> {
    /// The place of the table that is open at first.
    open: String,
    draft: &'a mut Option<(String, String)>,
    edits: Option<&'a mut Edits>,
}

fn mentions(value: &Json, word: &str) -> bool {
    match value {
        Json::Object(fields) => fields.iter().any(|(name, value)| name.contains(word) || mentions(value, word)),
        Json::Array(items) => items.iter().any(|item| mentions(item, word)),
        _ => false,
    }
}

impl DataInspector {
    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, edits: Option<&mut Edits>) {
        ui.add(text_field(&mut self.filter, "Filter by name"));
        // A value under the pointer may be ahead of the game's.
        let is_dragging = ui.ctx().dragged_id().is_some();
        self.read.take_if(|(when, _)| when.elapsed() > REFRESH_EVERY && !is_dragging);
        let read = || (Instant::now(), run.sim.ask("data", ()).map_err(|fault| fault.to_string()));
        let (_, data) = self.read.get_or_insert_with(read);
        let mut tree = Tree { open: field("data", &run.state().setup.game), draft: &mut self.draft, edits };
        well(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match data {
                Ok(data) => tree.entries(ui, "data", data, self.filter.trim()),
                Err(cause) => _ = ui.label(code(format!("A script has put more than JSON into data: {cause}"), RED)),
            });
        });
    }
}

impl Tree<'_> {
    fn entries(&mut self, ui: &mut Ui, place: &str, table: &mut Json, filter: &str) {
        let entries: Box<dyn Iterator<Item = (String, String, &mut Json)>> = match table {
            Json::Object(fields) => Box::new(fields.iter_mut().map(|(key, at)| (key.clone(), field(place, key), at))),
            Json::Array(items) => {
                Box::new((1..).zip(items).map(|(index, at)| (index.to_string(), format!("{place}[{index}]"), at)))
            }
            _ => return,
        };
        let mut entries = entries.filter(|(name, _, value)| name.contains(filter) || mentions(value, filter));
        for (name, place, value) in entries.by_ref().take(MAX_ENTRIES) {
            if !value.is_object() && !value.is_array() {
                ui.push_id(&place, |ui| ui.horizontal(|ui| self.leaf(ui, &name, &place, value)));
                continue;
            }
            let inner_filter = if name.contains(filter) { "" } else { filter };
            let header = CollapsingHeader::new(&name).id_salt((&place, filter));
            let header = header.default_open(place == self.open || !filter.is_empty());
            header.show(ui, |ui| self.entries(ui, &place, value, inner_filter));
        }
        if entries.next().is_some() {
            ui.label(dim(format!("Only the first {MAX_ENTRIES} are shown.")));
        }
    }

    fn leaf(&mut self, ui: &mut Ui, name: &str, place: &str, value: &mut Json) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(10.0);
            let edited = ui.add_enabled_ui(self.edits.is_some(), |ui| self.editor(ui, place, value)).inner;
            if let (Some(edited), Some(edits)) = (edited, &mut self.edits) {
                edits.waiting = Some(assignment(place, &edited));
                *value = edited;
            }
            let name = egui::Label::new(dim(name)).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
        });
    }

    /// Returns the new value, once there is one.
    fn editor(&mut self, ui: &mut Ui, place: &str, value: &Json) -> Option<Json> {
        match value {
            &Json::Bool(mut is_on) => ui.checkbox(&mut is_on, "").changed().then_some(is_on.into()),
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
                let mut typed = self.draft.take_if(|(at, _)| at == place).map_or_else(|| text.clone(), |draft| draft.1);
                let field = TextEdit::singleline(&mut typed).background_color(ui.visuals().widgets.inactive.bg_fill);
                let response = ui.add_sized([FIELD_WIDTH, 20.0], field);
                if response.has_focus() {
                    *self.draft = Some((place.into(), typed));
                    return None;
                }
                let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
                (response.lost_focus() && !is_cancelled && typed != *text).then(|| typed.into())
            }
            _ => None,
        }
    }
}
