//! The list of entities, and the fields of the selected entity.

use super::edits::{Edits, entity_call};
use super::style::{dim, text_field, to_egui, well};
use crate::window::palette::{CONTROL, DIM, GOLD, TEXT};
use crate::world::{Entity, Slot, World};
use egui_macroquad::egui::{self, Align2, DragValue, ScrollArea, Sense, TextStyle, Ui};
use glam::{EulerRot, Vec3};

const ROW_HEIGHT: f32 = 20.0;
const FIELDS_HEIGHT: f32 = 146.0;
const XY: [bool; 3] = [true, true, false];
const Z_ONLY: [bool; 3] = [false, false, true];

/// A vector of the selected entity, as a row of fields.
struct Property {
    name: &'static str,
    /// The method of `Entity` that scripts set it with.
    setter: &'static str,
    value: Vec3,
    /// Which of x, y and z a 2D world uses.
    axes_2d: [bool; 3],
    /// How much it changes for each point that the pointer is dragged.
    drag_speed: f64,
}

#[derive(Default)]
pub struct EntityInspector {
    filter: String,
    pub selected: Option<Entity>,
}

/// Its tags or, if it has none, what it is.
fn label(world: &World, entity: Entity) -> String {
    let tags = world.tags.of(entity.index()).collect::<Vec<_>>().join(", ");
    match world.slot(entity) {
        Ok(slot) if tags.is_empty() => format!("({})", world.kind_name(slot)),
        _ => tags,
    }
}

impl EntityInspector {
    pub fn show(&mut self, ui: &mut Ui, world: &World, edits: Option<&mut Edits>) {
        ui.add(text_field(&mut self.filter, "Filter by tag"));
        let filter = self.filter.trim();
        let passes =
            |entity: &Entity| filter.is_empty() || world.tags.of(entity.index()).any(|tag| tag.contains(filter));
        let listed: Vec<Entity> = world.entities().filter(passes).collect();
        ui.label(dim(format!("{} of {} entities", listed.len(), world.count())).small());
        ui.allocate_ui(ui.available_size() - egui::vec2(0.0, FIELDS_HEIGHT), |ui| {
            well(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
                    for &entity in listed.get(rows).unwrap_or_default() {
                        self.row(ui, world, entity);
                    }
                });
            });
        });
        let Some(entity) = self.selected else {
            ui.label(dim("Choose an entity to see it marked in the game, and to move it."));
            return;
        };
        let Ok(slot) = world.slot(entity) else {
            ui.label(dim(format!("Entity {} does not exist now.", entity.index())));
            return;
        };
        fields(ui, world, entity, slot, edits);
    }

    fn row(&mut self, ui: &mut Ui, world: &World, entity: Entity) {
        let (area, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        if response.clicked() {
            self.selected = (self.selected != Some(entity)).then_some(entity);
        }
        let is_selected = self.selected == Some(entity);
        let painter = ui.painter_at(area);
        if is_selected || response.hovered() {
            painter.rect_filled(area, 4.0, to_egui(CONTROL));
        }
        let write = |x: f32, align, text: String, color| {
            let font = TextStyle::Monospace.resolve(ui.style());
            painter.text(area.left_center() + egui::vec2(x, 0.0), align, text, font, to_egui(color));
        };
        write(50.0, Align2::RIGHT_CENTER, entity.index().to_string(), if is_selected { GOLD } else { DIM });
        let parent = world.slot(entity).ok().and_then(|slot| world.parent(slot));
        let parent = parent.map(|parent| format!("in {}", parent.index()));
        write(area.width() - 12.0, Align2::RIGHT_CENTER, parent.unwrap_or_default(), DIM);
        write(62.0, Align2::LEFT_CENTER, label(world, entity), if is_selected { GOLD } else { TEXT });
    }
}

/// With no `edits`, they can only be read.
fn fields(ui: &mut Ui, world: &World, entity: Entity, slot: Slot, mut edits: Option<&mut Edits>) {
    let transform = world.local(slot);
    let (yaw, pitch, roll) = transform.rotation.to_euler(EulerRot::YXZ);
    let rotation = Vec3::new(pitch, yaw, roll);
    let velocity = world.velocity(slot).linear;
    let properties = [
        Property { name: "Position", setter: "teleport", value: transform.position, axes_2d: XY, drag_speed: 0.05 },
        Property { name: "Rotation", setter: "set_rotation", value: rotation, axes_2d: Z_ONLY, drag_speed: 0.01 },
        Property { name: "Scale", setter: "set_scale", value: transform.scale, axes_2d: XY, drag_speed: 0.01 },
        Property { name: "Velocity", setter: "set_velocity", value: velocity, axes_2d: XY, drag_speed: 0.05 },
    ];
    ui.add(egui::Label::new(format!("entity({})   {}", entity.index(), label(world, entity))).truncate());
    if edits.is_none() {
        ui.disable();
    }
    ui.spacing_mut().interact_size.x = 92.0;
    egui::Grid::new(entity).min_col_width(70.0).show(ui, |ui| {
        for Property { name, setter, mut value, axes_2d, drag_speed } in properties {
            ui.label(dim(name));
            for axis in (0..3).filter(|&axis| world.is_three_dimensional() || axes_2d[axis]) {
                // Adding zero turns -0 into 0.
                let mut number = value[axis] + 0.0;
                let field = DragValue::new(&mut number).speed(drag_speed).max_decimals(3).update_while_editing(false);
                let response = ui.add(field);
                if response.changed()
                    && number != value[axis]
                    && let Some(edits) = &mut edits
                {
                    value[axis] = number;
                    edits.waiting = Some(entity_call(entity.index(), setter, value));
                }
            }
            ui.end_row();
        }
    });
}
