//! Where the time of the latest frames went.

use super::style::{dim, to_egui};
use crate::color::Color;
use crate::state::{Profile, Spender};
use crate::time::DT;
use crate::window::palette::{BLUE, CONTROL_HOVERED, DIM, GOLD, GREEN, RED, TEXT, VIOLET, WELL};
use egui_macroquad::egui::{self, Align2, Rect, Sense, TextStyle, Ui, pos2};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

const MAX_SAMPLES: usize = 180;
const PACKAGE_COLORS: [Color; 5] = [GOLD, VIOLET, RED, Color([255, 160, 90, 255]), Color([255, 150, 215, 255])];

/// One frame. All times here are in milliseconds.
struct Sample {
    parts: BTreeMap<Part, f32>,
    /// From one frame to the next, with the wait for the display.
    interval: f32,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Tick(Spender),
    /// Checkpoints, the recording and the making of machine code.
    Core,
    Drawing,
}

impl Sample {
    fn part(&self, part: &Part) -> f32 {
        self.parts.get(part).copied().unwrap_or_default()
    }

    fn total(&self) -> f32 {
        self.parts.values().sum()
    }
}

/// One part of every frame, as the graph and the table show it.
struct Series {
    part: Part,
    color: Color,
}

impl Series {
    fn label(&self) -> String {
        match &self.part {
            Part::Tick(Spender::Package(id)) => format!("{id} scripts"),
            Part::Tick(Spender::Physics) => "physics".into(),
            Part::Tick(Spender::Collector) => "collector".into(),
            Part::Core => "core".into(),
            Part::Drawing => "drawing".into(),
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
        let core = advance_time.saturating_sub(profile.values().sum());
        let of_ticks = profile.into_iter().map(|(spender, spent)| (Part::Tick(spender), spent));
        let parts = of_ticks.chain([(Part::Core, core), (Part::Drawing, draw_time)]);
        let parts = parts.map(|(part, spent)| (part, spent.as_secs_f32() * 1e3)).collect();
        self.samples.push_back(Sample { parts, interval: seconds * 1e3 });
        if self.samples.len() > MAX_SAMPLES {
            self.samples.pop_front();
        }
    }

    /// From the bottom of a bar up.
    fn series(&self) -> Vec<Series> {
        let parts = self.samples.iter().flat_map(|sample| sample.parts.keys());
        let packages: BTreeSet<&Part> = parts.filter(|part| matches!(part, Part::Tick(Spender::Package(_)))).collect();
        let packages = packages.into_iter().cloned().zip(PACKAGE_COLORS.into_iter().cycle());
        let rest = [
            (Part::Tick(Spender::Physics), GREEN),
            (Part::Tick(Spender::Collector), TEXT),
            (Part::Core, DIM),
            (Part::Drawing, BLUE),
        ];
        packages.chain(rest).map(|(part, color)| Series { part, color }).collect()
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
                let stats = self.stats(|sample| sample.part(&series.part));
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
            for &Series { ref part, color } in series {
                let above = below + sample.part(part);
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
        profile.extend([(Spender::Package("game".into()), ms(500)), (Spender::Physics, ms(250))]);
        frames.add(profile, ms(1000), ms(125), 2.0);
        frames.add(Profile::default(), ms(0), ms(125), 2.0);
        assert_eq!(frames.stats(|sample| sample.part(&Part::Core)), Stats { mean: 125.0, worst: 250.0 });
        assert_eq!(frames.stats(Sample::total), Stats { mean: 625.0, worst: 1125.0 });
    }
}
