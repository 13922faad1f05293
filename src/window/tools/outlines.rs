//! Colliders, joints, contacts, rays and the future of an entity, as lines over the game.

use super::style::to_egui;
use crate::color::Color;
use crate::history::Forecast;
use crate::state::State;
use crate::time::TICKS_PER_SECOND;
use crate::view::{Command, Fill, Item, Layer};
use crate::window::palette::{BLUE, DIM, GOLD, GREEN, RED, TEXT, VIOLET, WELL, faded};
use crate::world::Entity;
use crate::world::physics::Outline;
use egui_macroquad::egui::{RichText, Ui};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

/// A kind of outline, with its checkbox.
struct Category {
    kind: Outline,
    label: &'static str,
    color: Color,
}

const CATEGORIES: [Category; 4] = [
    Category { kind: Outline::Collider, label: "Colliders", color: GREEN },
    Category { kind: Outline::Joint, label: "Joints", color: VIOLET },
    Category { kind: Outline::Contact, label: "Contacts", color: RED },
    Category { kind: Outline::Ray, label: "Rays", color: BLUE },
];
const MAX_ITEMS: usize = 60_000;
/// Lines are clipped this many half canvases from the centre. A window can show more than a recording's canvas.
const CLIP_EXTENT: f32 = 2.0;
/// In metres. Lines beyond it fade, or they would crowd together at the horizon.
const FADE_DISTANCE: f32 = 80.0;

#[derive(Default)]
pub struct Outlines {
    /// For each of [`CATEGORIES`].
    shown: [bool; CATEGORIES.len()],
}

/// The part of a line in clip space that is in view.
fn visible_part([from, to]: [Vec4; 2]) -> Option<[Vec4; 2]> {
    // To the four sides and the near plane. Inside, they are all positive.
    let plane_distances = |point: Vec4| {
        let extent = point.w * CLIP_EXTENT;
        [extent + point.x, extent - point.x, extent + point.y, extent - point.y, point.w - 0.1]
    };
    let mut enter = 0.0_f32;
    let mut leave = 1.0_f32;
    for (start, end) in plane_distances(from).into_iter().zip(plane_distances(to)) {
        match (start >= 0.0, end >= 0.0) {
            (false, false) => return None,
            (false, true) => enter = enter.max(start / (start - end)),
            (true, false) => leave = leave.min(start / (start - end)),
            (true, true) => {}
        }
    }
    (enter <= leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}

fn on_canvas(clip: Vec4, canvas: Vec2) -> Vec2 {
    (clip.xy() / clip.w * Vec2::new(1.0, -1.0) + 1.0) / 2.0 * canvas
}

/// A line through one point for each tick, with a dot every half second.
fn draw_path(
    items: &mut Vec<Item>,
    points: &[Vec3],
    on_screen: impl Fn([Vec3; 2]) -> Option<[Vec2; 2]>,
    color: Color,
    width: f32,
) {
    for (pair, tick) in points.windows(2).zip(1..) {
        let Some([from, to]) = on_screen([pair[0], pair[1]]) else { continue };
        items.push(Item::Line { from, to, width, color });
        if tick % (TICKS_PER_SECOND / 2) == 0 {
            items.push(Item::Circle { center: to, radius: width / 2.0 + 3.0, fill: Fill { color, ..Fill::default() } });
        }
    }
}

impl Outlines {
    pub fn any(&self) -> bool {
        self.shown.contains(&true)
    }

    pub fn shows(&self, kind: Outline) -> bool {
        self.color_if_shown(kind).is_some()
    }

    fn color_if_shown(&self, kind: Outline) -> Option<Color> {
        let index = CATEGORIES.iter().position(|category| category.kind == kind)?;
        self.shown[index].then_some(CATEGORIES[index].color)
    }

    pub fn show_switches(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (category, is_on) in CATEGORIES.iter().zip(&mut self.shown) {
                let label = RichText::new(category.label).color(to_egui(if *is_on { category.color } else { DIM }));
                ui.checkbox(is_on, label);
                ui.add_space(6.0);
            }
        });
    }

    /// On the game's own canvas, as of its last tick.
    pub fn commands(&self, state: &State, selected: Option<Entity>, forecast: Option<&Forecast>) -> Vec<Command> {
        let canvas = state.simulation.input.canvas;
        let matrix = state.presentation.camera.matrix(state.simulation.world.is_three_dimensional(), canvas);
        let project = |ends: [Vec3; 2]| visible_part(ends.map(|end| matrix * end.extend(1.0)));
        let mut items = Vec::new();
        let mut line = |kind: Outline, from: Vec3, to: Vec3| {
            let Some(color) = self.color_if_shown(kind) else { return };
            if items.len() >= MAX_ITEMS {
                return;
            }
            let Some(ends) = project([from, to]) else { return };
            let distance = ends[0].w.min(ends[1].w);
            let color = faded(color, (FADE_DISTANCE / distance).min(1.0));
            let [from, to] = ends.map(|end| on_canvas(end, canvas));
            items.push(Item::Line { from, to, width: 1.3, color });
            // A joint or a contact may have no length at all.
            if kind != Outline::Collider {
                let center = if kind == Outline::Contact { from } else { to };
                items.push(Item::Circle { center, radius: 2.5, fill: Fill { color, ..Fill::default() } });
            }
        };
        if self.any()
            && let Some(engine) = state.simulation.world.queries()
        {
            engine.outline(&mut line);
        }
        for &[from, to] in state.profiler.rays() {
            line(Outline::Ray, from, to);
        }

        if let Some(forecast) = forecast {
            let on_screen = |ends: [Vec3; 2]| project(ends).map(|ends| ends.map(|end| on_canvas(end, canvas)));
            draw_path(&mut items, &forecast.old.points, on_screen, faded(TEXT, 0.45), 2.0);
            draw_path(&mut items, &forecast.new.points, on_screen, faded(WELL, 0.7), 5.5);
            draw_path(&mut items, &forecast.new.points, on_screen, GOLD, 3.0);
        }
        if let Some(entity) = selected
            && let Ok(slot) = state.simulation.world.slot(entity)
            && let Some([at, _]) = project([state.simulation.world.global(slot).position; 2])
        {
            // A dark ring under a gold one shows on any background.
            for (color, radius, width) in [(WELL, 15.5, 5.0), (GOLD, 14.0, 2.0)] {
                let fill = Fill { color, outline: Some(width), ..Fill::default() };
                items.push(Item::Circle { center: on_canvas(at, canvas), radius, fill });
            }
        }
        items.into_iter().map(|item| Command { layer: Layer::Screen, item }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::{CANVAS, Camera};

    fn drawn(three_dimensional: bool, ends: [Vec3; 2]) -> Option<[Vec2; 2]> {
        let matrix = Camera::default().matrix(three_dimensional, CANVAS);
        let part = visible_part(ends.map(|end| matrix * end.extend(1.0)));
        part.map(|ends| ends.map(|end| on_canvas(end, CANVAS).round()))
    }

    #[test]
    fn a_2d_line_lands_where_the_camera_shows_it() {
        let expected = [Vec2::new(640.0, 360.0), Vec2::new(820.0, 0.0)];
        assert_eq!(drawn(false, [Vec3::ZERO, Vec3::new(5.0, 10.0, 0.0)]), Some(expected));
    }

    #[test]
    fn what_lies_behind_the_camera_is_cut_off() {
        let [_, cut] = drawn(true, [Vec3::new(0.0, -1.0, 0.0), Vec3::new(0.0, -1.0, 50.0)]).unwrap();
        assert_eq!(cut, Vec2::new(640.0, 1080.0));
        assert_eq!(drawn(true, [Vec3::Z * 30.0, Vec3::Z * 50.0]), None);
    }
}
