//! What the window shows while the application is at a long task.

use super::ui_frame::{BODY, SMALL, UiFrame, rect, text, truncated};
use crate::view::Command;
use crate::waiting::Task;
use crate::window::palette::{DIM, GOLD, TEXT, WELL, faded};
use glam::{Vec2, vec2};

const DOTS: usize = 3;

pub fn waiting_screen(task: &Task, canvas: Vec2) -> Vec<Command> {
    let mut ui = UiFrame::default();
    let middle = canvas / 2.0;
    let seconds = task.since.elapsed().as_secs_f32();
    ui.fill(rect(0.0, 0.0, canvas.x, canvas.y), 0.0, WELL);
    ui.write_centered(middle - vec2(0.0, 50.0), text(truncated(&task.heading, 80), 26.0, TEXT));
    let script = task.package.as_ref().map(|id| format!(" for the scripts of {id:?}")).unwrap_or_default();
    ui.write_centered(middle - vec2(0.0, 10.0), text(format!("Waiting{script}: {} s", seconds as u32), BODY, DIM));
    for dot in 0..DOTS {
        let brightness = 0.6 + 0.4 * (seconds * 5.0 - dot as f32).sin();
        ui.dot(middle + vec2((dot as f32 - 1.0) * 20.0, 30.0), 4.0, faded(GOLD, brightness));
    }
    ui.write_centered(middle + vec2(0.0, 70.0), text("Esc gives up", SMALL, DIM));
    ui.commands
}

/// For work that shows in the window as it goes. `progress` is from 0 to 1.
pub fn progress_panel(heading: &str, progress: f32, canvas: Vec2) -> Vec<Command> {
    const SIZE: Vec2 = vec2(420.0, 104.0);
    const PADDING: f32 = 24.0;
    let mut ui = UiFrame::default();
    let corner = vec2((canvas.x - SIZE.x) / 2.0, canvas.y - SIZE.y - 2.0 * PADDING).round();
    let bar_width = SIZE.x - 2.0 * PADDING;
    ui.insert_panel(0, rect(corner.x, corner.y, SIZE.x, SIZE.y), faded(GOLD, 0.7));
    ui.write_centered(corner + vec2(SIZE.x / 2.0, 26.0), text(heading, 20.0, TEXT));
    ui.fill(rect(corner.x + PADDING, corner.y + 52.0, bar_width, 8.0), 4.0, WELL);
    ui.fill(rect(corner.x + PADDING, corner.y + 52.0, bar_width * progress, 8.0), 4.0, GOLD);
    ui.write_centered(corner + vec2(SIZE.x / 2.0, 82.0), text("Esc gives up", SMALL, DIM));
    ui.commands
}
