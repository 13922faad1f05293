//! Makes egui look like the overlays.

use crate::color::Color;
use crate::view::text;
use crate::window::palette::{CONTROL, CONTROL_HOVERED, DIM, GOLD, PANEL, TEXT, WELL};
use crate::window::translator::WHEEL_UNITS_PER_NOTCH;
use egui_macroquad::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui_macroquad::egui::{self, Color32, FontData, FontFamily, FontId, RichText, Stroke, TextStyle, Ui};

/// egui-macroquad divides the wheel's units by this on every platform.
const ASSUMED_WHEEL_UNITS: f32 = 90.0;
const POINTS_PER_NOTCH: f32 = 60.0;

pub fn to_egui(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn dim(content: impl Into<String>) -> RichText {
    RichText::new(content).color(to_egui(DIM))
}

pub fn code(content: impl Into<String>, color: Color) -> RichText {
    RichText::new(content).monospace().color(to_egui(color))
}

pub fn panel() -> egui::Frame {
    egui::Frame::new()
        .fill(to_egui(PANEL))
        .stroke(Stroke::new(1.0, to_egui(CONTROL)))
        .corner_radius(10)
        .inner_margin(12)
}

/// A sunken area that takes all the room that is left.
pub fn well(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    egui::Frame::new().fill(to_egui(WELL)).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        content(ui);
    });
}

pub fn text_field<'a>(content: &'a mut String, hint: &str) -> egui::TextEdit<'a> {
    egui::TextEdit::singleline(content).hint_text(dim(hint)).desired_width(f32::INFINITY).margin(egui::vec2(8.0, 5.0))
}

pub fn install(context: &egui::Context) {
    let family = InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Highest };
    context.add_font(FontInsert::new("built-in", FontData::from_static(text::BUILT_IN_FILE), vec![family]));
    context.options_mut(|options| {
        options.line_scroll_speed = POINTS_PER_NOTCH * ASSUMED_WHEEL_UNITS / WHEEL_UNITS_PER_NOTCH;
        options.zoom_with_keyboard = false;
    });
    context.set_theme(egui::Theme::Dark);
    context.style_mut(|style| {
        for text_style in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(text_style, FontId::proportional(14.0));
        }
        style.text_styles.insert(TextStyle::Small, FontId::proportional(12.0));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
        style.spacing.item_spacing = egui::vec2(6.0, 6.0);
        style.spacing.button_padding = egui::vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;

        let visuals = &mut style.visuals;
        visuals.extreme_bg_color = to_egui(WELL);
        visuals.selection.bg_fill = to_egui(CONTROL.mix(GOLD, 0.16));
        visuals.selection.stroke = Stroke::new(1.0, to_egui(GOLD));
        visuals.text_cursor.stroke.color = to_egui(GOLD);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = to_egui(CONTROL);
        let fills = [
            (&mut widgets.noninteractive, CONTROL),
            (&mut widgets.inactive, CONTROL),
            (&mut widgets.hovered, CONTROL_HOVERED),
            (&mut widgets.active, CONTROL_HOVERED),
        ];
        for (widget, fill) in fills {
            widget.bg_fill = to_egui(fill);
            widget.weak_bg_fill = to_egui(fill);
            widget.fg_stroke.color = to_egui(TEXT);
            widget.corner_radius = 5.into();
            widget.expansion = 0.0;
        }
        widgets.hovered.bg_stroke = Stroke::NONE;
    });
}
