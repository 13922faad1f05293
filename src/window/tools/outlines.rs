//! Colliders, joints, contacts and rays, as lines over the game.

use super::style::to_egui;
use crate::sim::State;
use crate::view::{Color, Command, Fill, Item, Layer};
use crate::window::palette::{BLUE, DIM, GOLD, GREEN, RED, VIOLET, WELL, faded};
use crate::world::Entity;
use crate::world::physics::Outline;
use egui_macroquad::egui::{RichText, Ui};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

const KINDS: [(Outline, &str, Color); 4] = [
    (Outline::Collider, "Colliders", GREEN),
    (Outline::Joint, "Joints", VIOLET),
    (Outline::Contact, "Contacts", RED),
    (Outline::Ray, "Rays", BLUE),
];
const MAX_ITEMS: usize = 60_000;
/// In half canvases from the centre. A window can show more than a recording's canvas.
const REACH: f32 = 2.0;
/// In metres. Further lines fade, or the horizon would be a thicket.
const CLEAR_DISTANCE: f32 = 80.0;

/// Which of [`KINDS`] are shown.
#[derive(Default)]
pub struct Outlines([bool; 4]);

/// The part of a line in clip space that is in view.
fn visible_part([from, to]: [Vec4; 2]) -> Option<[Vec4; 2]> {
    let margins = |at: Vec4| [at.x, -at.x, at.y, -at.y].map(|side| side + at.w * REACH).into_iter().chain([at.w - 0.1]);
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for (start, end) in margins(from).zip(margins(to)) {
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

impl Outlines {
    pub fn any(&self) -> bool {
        self.0.contains(&true)
    }

    pub fn shows(&self, kind: Outline) -> bool {
        KINDS.iter().zip(self.0).any(|((other, ..), is_on)| is_on && *other == kind)
    }

    pub fn show_switches(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for ((_, name, color), is_on) in KINDS.into_iter().zip(&mut self.0) {
                let label = RichText::new(name).color(to_egui(if *is_on { color } else { DIM }));
                ui.checkbox(is_on, label);
                ui.add_space(6.0);
            }
        });
    }

    /// On the game's own canvas, as of its last tick.
    pub fn commands(&self, state: &State, chosen: Option<Entity>) -> Vec<Command> {
        let canvas = state.input.canvas;
        let matrix = state.camera.matrix(state.world.is_three_dimensional(), canvas);
        let project = |ends: [Vec3; 2]| visible_part(ends.map(|end| matrix * end.extend(1.0)));
        let mut items = Vec::new();
        let mut line = |kind: Outline, from: Vec3, to: Vec3| {
            let place = KINDS.iter().position(|(other, ..)| *other == kind).filter(|&place| self.0[place]);
            let Some(place) = place.filter(|_| items.len() < MAX_ITEMS) else { return };
            let Some(ends) = project([from, to]) else { return };
            let color = faded(KINDS[place].2, (CLEAR_DISTANCE / ends[0].w.min(ends[1].w)).min(1.0));
            let [from, to] = ends.map(|end| on_canvas(end, canvas));
            items.push(Item::Line { from, to, width: 1.3, color });
            // A joint or a contact may have no length at all.
            if kind != Outline::Collider {
                let center = if kind == Outline::Contact { from } else { to };
                items.push(Item::Circle { center, radius: 2.5, fill: Fill { color, ..Fill::default() } });
            }
        };
        if let Some(engine) = state.world.queries().filter(|_| self.any()) {
            engine.outline(&mut line);
        }
        state.rays.iter().flatten().for_each(|&[from, to]| line(Outline::Ray, from, to));

        let position = chosen.and_then(|entity| Some(state.world.global(state.world.slot(entity).ok()?).position));
        if let Some([at, _]) = position.and_then(|position| project([position; 2])) {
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
