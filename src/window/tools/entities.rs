//! The list of entities, and the fields of the chosen one.

use super::edits::{Edits, entity_call};
use super::style::{dim, text_field, to_egui, well};
use crate::window::palette::{CONTROL, DIM, GOLD, TEXT};
use crate::world::{Entity, Slot, World};
use egui_macroquad::egui::{self, Align2, DragValue, ScrollArea, Sense, TextStyle, Ui};
use glam::{EulerRot, Vec3};

const ROW: f32 = 20.0;
const FIELDS_HEIGHT: f32 = 146.0;
/// Which of x, y and z a 2D world uses.
const AXES_2D: [bool; 3] = [true, true, false];

#[derive(Default)]
pub struct EntityInspector {
    filter: String,
    pub chosen: Option<Entity>,
}

/// Its tags or, if it has none, what it is.
fn label(world: &World, entity: Entity) -> String {
    match (world.tags.of(entity.index()).collect::<Vec<_>>().join(", "), world.slot(entity)) {
        (tags, Ok(slot)) if tags.is_empty() => format!("({})", world.nature(slot)),
        (tags, _) => tags,
    }
}

impl EntityInspector {
    pub fn show(&mut self, ui: &mut Ui, world: &World, edits: Option<&mut Edits>) {
        ui.add(text_field(&mut self.filter, "Filter by tag"));
        let filter = self.filter.trim();
        let passes = |one: &Entity| filter.is_empty() || world.tags.of(one.index()).any(|tag| tag.contains(filter));
        let listed: Vec<Entity> = world.entities().filter(passes).collect();
        ui.label(dim(format!("{} of {} entities", listed.len(), world.count())).small());
        ui.allocate_ui(ui.available_size() - egui::vec2(0.0, FIELDS_HEIGHT), |ui| {
            well(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, listed.len(), |ui, rows| {
                    listed.get(rows).into_iter().flatten().for_each(|&entity| self.row(ui, world, entity));
                });
            });
        });
        match self.chosen.map(|entity| (entity, world.slot(entity))) {
            Some((entity, Ok(slot))) => fields(ui, world, entity, slot, edits),
            Some((entity, Err(_))) => _ = ui.label(dim(format!("Entity {} does not exist now.", entity.index()))),
            None => _ = ui.label(dim("Choose an entity to see it marked in the game, and to move it.")),
        }
    }

    fn row(&mut self, ui: &mut Ui, world: &World, entity: Entity) {
        let (area, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW), Sense::click());
        if response.clicked() {
            self.chosen = (self.chosen != Some(entity)).then_some(entity);
        }
        let (is_chosen, painter) = (self.chosen == Some(entity), ui.painter_at(area));
        if is_chosen || response.hovered() {
            painter.rect_filled(area, 4.0, to_egui(CONTROL));
        }
        let write = |x: f32, align, words: String, color| {
            let font = TextStyle::Monospace.resolve(ui.style());
            painter.text(area.left_center() + egui::vec2(x, 0.0), align, words, font, to_egui(color));
        };
        write(50.0, Align2::RIGHT_CENTER, entity.index().to_string(), if is_chosen { GOLD } else { DIM });
        let parent = world.slot(entity).ok().and_then(|slot| world.parent(slot));
        let parent = parent.map(|parent| format!("in {}", parent.index()));
        write(area.width() - 12.0, Align2::RIGHT_CENTER, parent.unwrap_or_default(), DIM);
        write(62.0, Align2::LEFT_CENTER, label(world, entity), if is_chosen { GOLD } else { TEXT });
    }
}

/// With no `edits`, they can only be read.
fn fields(ui: &mut Ui, world: &World, entity: Entity, slot: Slot, mut edits: Option<&mut Edits>) {
    let at = world.local(slot);
    let (yaw, pitch, roll) = at.rotation.to_euler(EulerRot::YXZ);
    let rows = [
        ("Position", "teleport", at.position, AXES_2D, 0.05),
        ("Rotation", "set_rotation", Vec3::new(pitch, yaw, roll), AXES_2D.map(|used| !used), 0.01),
        ("Scale", "set_scale", at.scale, AXES_2D, 0.01),
        ("Velocity", "set_velocity", world.velocity(slot).0, AXES_2D, 0.05),
    ];
    ui.add(egui::Label::new(format!("entity({})   {}", entity.index(), label(world, entity))).truncate());
    if edits.is_none() {
        ui.disable();
    }
    ui.spacing_mut().interact_size.x = 92.0;
    egui::Grid::new(entity).min_col_width(70.0).show(ui, |ui| {
        for (name, method, mut value, axes_2d, per_point) in rows {
            ui.label(dim(name));
            for axis in (0..3).filter(|&axis| world.is_three_dimensional() || axes_2d[axis]) {
                // Adding zero turns -0 into 0.
                let mut number = value[axis] + 0.0;
                let field = DragValue::new(&mut number).speed(per_point).max_decimals(3).update_while_editing(false);
                if let (true, Some(edits)) = (ui.add(field).changed() && number != value[axis], &mut edits) {
                    value[axis] = number;
                    edits.waiting = Some(entity_call(entity.index(), method, value));
                }
            }
            ui.end_row();
        }
    });
}
