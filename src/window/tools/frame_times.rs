//! Where the time of the latest frames went.

use super::style::{dim, to_egui};
use crate::sim::{DT, Profile};
use crate::view::Color;
use crate::window::palette::{BLUE, CONTROL_HOVERED, DIM, GOLD, GREEN, RED, TEXT, VIOLET, WELL};
use egui_macroquad::egui::{self, Align2, Rect, Sense, TextStyle, Ui, pos2};
use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

const MAX_SAMPLES: usize = 180;
const DRAWING: &str = "(drawing)";
/// Checkpoints, the recording and the making of machine code.
const CORE: &str = "(core)";
const PACKAGE_COLORS: [Color; 5] = [GOLD, VIOLET, RED, Color([255, 160, 90, 255]), Color([255, 150, 215, 255])];

/// One frame. All times here are in milliseconds.
struct Sample {
    parts: Vec<Part>,
    /// From one frame to the next, with the wait for the display.
    interval: f32,
}

struct Part {
    /// A package's id, or a name in brackets.
    name: String,
    spent: f32,
}

impl Sample {
    fn part(&self, name: &str) -> f32 {
        self.parts.iter().find(|part| part.name == name).map_or(0.0, |part| part.spent)
    }

    fn total(&self) -> f32 {
        self.parts.iter().map(|part| part.spent).sum()
    }
}

/// The parts with one name, as the graph and the table show them.
struct Series<'a> {
    name: &'a str,
    color: Color,
}

impl Series<'_> {
    fn label(&self) -> String {
        match self.name.strip_prefix('(') {
            Some(rest) => rest.replace(')', ""),
            None => format!("{} scripts", self.name),
        }
    }
}

#[derive(Debug, PartialEq)]
struct Stats {
    mean: f32,
    worst: f32,
}

impl Stats {
    fn columns(&self) -> [String; 2] {
        [format!("{:.2}", self.mean), format!("{:.2}", self.worst)]
    }
}

/// In bytes.
pub struct MemoryUse {
    pub scripts: usize,
    pub checkpoints: usize,
}

#[derive(Default)]
pub struct FrameTimes {
    /// Oldest first.
    samples: VecDeque<Sample>,
}

impl FrameTimes {
    /// `profile` covers part of `advance_time`.
    pub fn add(&mut self, profile: Profile, advance_time: Duration, draw_time: Duration, seconds: f32) {
        let core = advance_time.saturating_sub(profile.spent.values().sum());
        let parts = profile.spent.into_iter().chain([(CORE.into(), core), (DRAWING.into(), draw_time)]);
        let parts = parts.map(|(name, spent)| Part { name, spent: spent.as_secs_f32() * 1e3 }).collect();
        self.samples.push_back(Sample { parts, interval: seconds * 1e3 });
        if self.samples.len() > MAX_SAMPLES {
            self.samples.pop_front();
        }
    }

    /// From the bottom of a bar up.
    fn series(&self) -> Vec<Series<'_>> {
        let names = self.samples.iter().flat_map(|sample| &sample.parts).map(|part| part.name.as_str());
        let packages: BTreeSet<&str> = names.filter(|name| !name.starts_with('(')).collect();
        let rest = [(Profile::PHYSICS, GREEN), (Profile::COLLECTOR, TEXT), (CORE, DIM), (DRAWING, BLUE)];
        let colored = packages.into_iter().zip(PACKAGE_COLORS.into_iter().cycle()).chain(rest);
        colored.map(|(name, color)| Series { name, color }).collect()
    }

    fn stats(&self, time_of: impl Fn(&Sample) -> f32) -> Stats {
        let mut sum = 0.0;
        let mut worst = 0.0;
        for time in self.samples.iter().map(time_of) {
            sum += time;
            worst = time.max(worst);
        }
        Stats { mean: sum / self.samples.len().max(1) as f32, worst }
    }

    pub fn show(&self, ui: &mut Ui, memory: MemoryUse) {
        let interval = self.stats(|sample| sample.interval).mean;
        ui.label(format!("{:.0} frames a second", 1e3 / interval.max(1.0)));
        let all_series = self.series();
        self.graph(ui, &all_series);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            table_row(ui, "Milliseconds a frame", None, ["mean".into(), "worst".into()]);
            ui.separator();
            for series in all_series.iter().rev() {
                let stats = self.stats(|sample| sample.part(series.name));
                table_row(ui, &series.label(), Some(series.color), stats.columns());
            }
            ui.separator();
            table_row(ui, "all", None, self.stats(Sample::total).columns());
            let scripts = megabytes(memory.scripts);
            let checkpoints = megabytes(memory.checkpoints);
            ui.add_space(6.0);
            ui.label(dim(format!("Scripts hold {scripts:.1} MB, and checkpoints {checkpoints:.1} MB.")).small());
        });
    }

    fn graph(&self, ui: &mut Ui, series: &[Series]) {
        let (area, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 170.0), Sense::hover());
        let painter = ui.painter_at(area);
        let plot = area.shrink(6.0);
        painter.rect_filled(area, 6.0, to_egui(WELL));
        // The scale follows the mean in steps, so that it holds still and one spike does not flatten the rest.
        let ceiling = (self.stats(Sample::total).mean * 1.5).max(1.0).log2().ceil().exp2();
        let y_of = |spent: f32| plot.bottom() - plot.height() * (spent / ceiling).min(1.0);
        let width = plot.width() / MAX_SAMPLES as f32;
        let mut bars = egui::Mesh::default();
        for (age, sample) in self.samples.iter().rev().enumerate() {
            let right = plot.right() - age as f32 * width;
            let mut below = 0.0;
            for &Series { name, color } in series {
                let above = below + sample.part(name);
                let bar = Rect::from_min_max(pos2(right - width, y_of(above)), pos2(right, y_of(below)));
                bars.add_colored_rect(bar, to_egui(color));
                below = above;
            }
        }
        painter.add(bars);
        let budget = DT * 1e3;
        let lower_level = if budget < ceiling * 0.9 { budget } else { ceiling / 2.0 };
        for level in [ceiling, lower_level] {
            painter.hline(plot.x_range(), y_of(level), (1.0, to_egui(CONTROL_HOVERED)));
            let label =
                painter.layout_no_wrap(format!("{level:.1} ms"), TextStyle::Small.resolve(ui.style()), to_egui(DIM));
            let corner = pos2(plot.left() + 2.0, y_of(level) + 3.0);
            painter.rect_filled(Rect::from_min_size(corner, label.size()).expand(2.0), 3.0, to_egui(WELL));
            painter.galley(corner, label, to_egui(DIM));
        }
    }
}

fn table_row(ui: &mut Ui, name: &str, color: Option<Color>, [mean, worst]: [String; 2]) {
    let (area, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 16.0), Sense::hover());
    if let Some(color) = color {
        ui.painter().circle_filled(area.left_center() + egui::vec2(6.0, 0.0), 4.5, to_egui(color));
    }
    let write = |x, align, text: &str| {
        let font = TextStyle::Body.resolve(ui.style());
        ui.painter().text(pos2(x, area.center().y), align, text, font, ui.visuals().text_color());
    };
    write(area.left() + 18.0, Align2::LEFT_CENTER, name);
    write(area.right() - 90.0, Align2::RIGHT_CENTER, &mean);
    write(area.right() - 4.0, Align2::RIGHT_CENTER, &worst);
}

fn megabytes(bytes: usize) -> f32 {
    bytes as f32 / (1024.0 * 1024.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_no_script_or_physics_took_is_the_cores() {
        let ms = Duration::from_millis;
        let mut frames = FrameTimes::default();
        let mut profile = Profile::default();
        profile.spent.extend([("game".into(), ms(500)), (Profile::PHYSICS.into(), ms(250))]);
        frames.add(profile, ms(1000), ms(125), 2.0);
        frames.add(Profile::default(), ms(0), ms(125), 2.0);
        assert_eq!(frames.stats(|sample| sample.part(CORE)), Stats { mean: 125.0, worst: 250.0 });
        assert_eq!(frames.stats(Sample::total), Stats { mean: 625.0, worst: 1125.0 });
    }
}
