//! The panel that asks what to do with a file that was dropped on the window.

use super::ui_frame::{BODY, TextButton, UiFrame, rect, text, truncated};
use crate::app::Offer;
use crate::view::Text;
use crate::window::actions::Action;
use crate::window::palette::{DIM, GOLD, TEXT, WELL, faded};
use glam::{Vec2, vec2};

const WIDTH: f32 = 560.0;
const PADDING: f32 = 24.0;
const BUTTON: Vec2 = vec2(130.0, 34.0);

pub fn draw(ui: &mut UiFrame, offer: &Offer, canvas: Vec2) {
    // It covers all else, and takes every click.
    let everything = rect(0.0, 0.0, canvas.x, canvas.y);
    ui.fill(everything, 0.0, faded(WELL, 0.6));
    ui.panels.push(everything);
    ui.buttons.clear();

    let first_command = ui.commands.len();
    let corner = vec2((canvas.x - WIDTH) / 2.0, canvas.y / 3.0).round();
    let mut cursor = corner + PADDING;
    for (words, size, color) in [(&offer.question, 22.0, TEXT), (&offer.detail, BODY, DIM)] {
        let words = truncated(&words.replace('\n', " "), 200);
        let paragraph = Text { wrap: Some(WIDTH - 2.0 * PADDING), ..text(words, size, color) };
        cursor.y += ui.write(cursor, paragraph).y + 12.0;
    }
    let left = corner.x + WIDTH - PADDING - BUTTON.x;
    let agree = TextButton { label: offer.verb, key: "Enter", action: Action::Answer(true) };
    let cancel = TextButton { label: "Cancel", key: "Esc", action: Action::Answer(false) };
    ui.button(rect(left, cursor.y, BUTTON.x, BUTTON.y), agree, true);
    let watch = TextButton { label: "Watch", key: "Space", action: Action::WatchInstead };
    let others: &[TextButton] = if offer.is_race() { &[watch, cancel] } else { &[cancel] };
    for (&button, place) in others.iter().zip(1..) {
        ui.button(rect(left - (BUTTON.x + 10.0) * place as f32, cursor.y, BUTTON.x, BUTTON.y), button, false);
    }
    let height = cursor.y + BUTTON.y + PADDING - corner.y;
    ui.insert_panel(first_command, rect(corner.x, corner.y, WIDTH, height), faded(GOLD, 0.7));
}
