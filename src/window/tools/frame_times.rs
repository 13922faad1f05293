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

/// In milliseconds.
struct Sample {
    parts: Vec<(String, f32)>,
    /// From one frame to the next, with the wait for the display.
    interval: f32,
}

impl Sample {
    fn part(&self, name: &str) -> f32 {
        self.parts.iter().find(|(other, _)| other == name).map_or(0.0, |(_, spent)| *spent)
    }

    fn total(&self) -> f32 {
        self.parts.iter().map(|(_, spent)| spent).sum()
    }
}

#[derive(Default)]
pub struct FrameTimes(VecDeque<Sample>);

impl FrameTimes {
    /// `profile` covers part of `advancing`.
    pub fn add(&mut self, profile: Profile, advancing: Duration, drawing: Duration, seconds: f32) {
        let core = advancing.saturating_sub(profile.spent.values().sum());
        let parts = profile.spent.into_iter().chain([(CORE.into(), core), (DRAWING.into(), drawing)]);
        let parts = parts.map(|(name, spent)| (name, spent.as_secs_f32() * 1e3)).collect();
        self.0.push_back(Sample { parts, interval: seconds * 1e3 });
        self.0.drain(..self.0.len().saturating_sub(MAX_SAMPLES));
    }

    /// From the bottom of a bar up.
    fn series(&self) -> Vec<(&str, Color)> {
        let names = self.0.iter().flat_map(|sample| &sample.parts).map(|(name, _)| name.as_str());
        let packages: BTreeSet<&str> = names.filter(|name| !name.starts_with('(')).collect();
        let rest = [(Profile::PHYSICS, GREEN), (Profile::COLLECTOR, TEXT), (CORE, DIM), (DRAWING, BLUE)];
        packages.into_iter().zip(PACKAGE_COLORS.into_iter().cycle()).chain(rest).collect()
    }

    fn mean_and_worst(&self, of: impl Fn(&Sample) -> f32) -> [f32; 2] {
        let (sum, worst) = self.0.iter().map(of).fold((0.0, 0.0), |(sum, worst), one| (sum + one, one.max(worst)));
        [sum / self.0.len().max(1) as f32, worst]
    }

    pub fn show(&self, ui: &mut Ui, memory: [usize; 2]) {
        let [interval, _] = self.mean_and_worst(|sample| sample.interval);
        ui.label(format!("{:.0} frames a second", 1e3 / interval.max(1.0)));
        let series = self.series();
        self.graph(ui, &series);
        let row = |ui: &mut Ui, name: &str, color: Option<Color>, columns: [String; 2]| {
            let (area, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 16.0), Sense::hover());
            color.map(|color| {
                ui.painter().circle_filled(area.left_center() + egui::vec2(6.0, 0.0), 4.5, to_egui(color))
            });
            let write = |x, align, words: &str| {
                let font = TextStyle::Body.resolve(ui.style());
                ui.painter().text(pos2(x, area.center().y), align, words, font, ui.visuals().text_color());
            };
            write(area.left() + 18.0, Align2::LEFT_CENTER, name);
            write(area.right() - 90.0, Align2::RIGHT_CENTER, &columns[0]);
            write(area.right() - 4.0, Align2::RIGHT_CENTER, &columns[1]);
        };
        let figures = |both: [f32; 2]| both.map(|spent| format!("{spent:.2}"));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            row(ui, "Milliseconds a frame", None, ["mean".into(), "worst".into()]);
            ui.separator();
            for &(name, color) in series.iter().rev() {
                let label = name.strip_prefix('(').map_or(format!("{name} scripts"), |name| name.replace(')', ""));
                row(ui, &label, Some(color), figures(self.mean_and_worst(|sample| sample.part(name))));
            }
            ui.separator();
            row(ui, "all", None, figures(self.mean_and_worst(Sample::total)));
            let [scripts, history] = memory.map(|bytes| bytes as f32 / (1 << 20) as f32);
            ui.add_space(6.0);
            ui.label(dim(format!("Scripts hold {scripts:.1} MB, and checkpoints {history:.1} MB.")).small());
        });
    }

    fn graph(&self, ui: &mut Ui, series: &[(&str, Color)]) {
        let (area, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 170.0), Sense::hover());
        let (painter, plot) = (ui.painter_at(area), area.shrink(6.0));
        painter.rect_filled(area, 6.0, to_egui(WELL));
        // The scale follows the mean in steps, so that it holds still and one spike does not flatten the rest.
        let ceiling = (self.mean_and_worst(Sample::total)[0] * 1.5).max(1.0).log2().ceil().exp2();
        let y_of = |spent: f32| plot.bottom() - plot.height() * (spent / ceiling).min(1.0);
        let width = plot.width() / MAX_SAMPLES as f32;
        let mut bars = egui::Mesh::default();
        for (age, sample) in self.0.iter().rev().enumerate() {
            let (right, mut below) = (plot.right() - age as f32 * width, 0.0);
            for &(name, color) in series {
                let above = below + sample.part(name);
                let bar = Rect::from_min_max(pos2(right - width, y_of(above)), pos2(right, y_of(below)));
                bars.add_colored_rect(bar, to_egui(color));
                below = above;
            }
        }
        painter.add(bars);
        let budget = DT * 1e3;
        for level in [ceiling, if budget < ceiling * 0.9 { budget } else { ceiling / 2.0 }] {
            painter.hline(plot.x_range(), y_of(level), (1.0, to_egui(CONTROL_HOVERED)));
            let label =
                painter.layout_no_wrap(format!("{level:.1} ms"), TextStyle::Small.resolve(ui.style()), to_egui(DIM));
            let corner = pos2(plot.left() + 2.0, y_of(level) + 3.0);
            painter.rect_filled(Rect::from_min_size(corner, label.size()).expand(2.0), 3.0, to_egui(WELL));
            painter.galley(corner, label, to_egui(DIM));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_no_script_or_physics_took_is_the_cores() {
        let (mut frames, mut profile, ms) = (FrameTimes::default(), Profile::default(), Duration::from_millis);
        profile.spent.extend([("game".into(), ms(500)), (Profile::PHYSICS.into(), ms(250))]);
        frames.add(profile, ms(1000), ms(125), 2.0);
        frames.add(Profile::default(), ms(0), ms(125), 2.0);
        assert_eq!(frames.mean_and_worst(|sample| sample.part(CORE)), [125.0, 250.0]);
        assert_eq!(frames.mean_and_worst(Sample::total), [625.0, 1125.0]);
    }
}
