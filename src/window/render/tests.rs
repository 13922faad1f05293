//! The batches and particles, which need no window.

use super::*;
use crate::color::Color;
use crate::transform::Transform;
use crate::view::*;
use glam::{Vec2, Vec3};
use std::sync::Arc;

fn cube() -> Appearance {
    let look = Look {
        shape: Shape::Box { size: Vec3::ONE },
        local: Transform::IDENTITY,
        color: Color::WHITE,
        sprite: None,
        tiles: Vec2::ONE,
        pose: None,
        material: None,
        glow: 0.0,
        additive: false,
        casts_shadow: true,
        fogged: true,
    };
    Appearance { looks: Some(Arc::new([look])), visible: true, ..Appearance::default() }
}

fn label(layer: Layer, size: f32) -> Command {
    let text = Text {
        text: "Ab".into(),
        position: Vec2::ZERO,
        size,
        color: Color::WHITE,
        align: Align::Left,
        font: None,
        wrap: None,
    };
    Command { layer, item: Item::Text(text) }
}

fn with_frame(
    three_dimensional: bool,
    placed: &[(Vec3, Appearance)],
    commands: &[Command],
    check: impl FnOnce(&Frame),
) {
    let entities = &mut Entities::default();
    for (position, appearance) in placed.iter().cloned() {
        entities.push(Transform { position, ..Transform::IDENTITY }, appearance);
    }
    let list = DrawList { three_dimensional, entities, ..DrawList::of_commands(CANVAS, commands) };
    check(&Frame { list: &list, alpha: 1.0, window: CANVAS, options: DrawOptions::default() });
}

#[test]
fn only_what_the_camera_sees_is_submitted() {
    let hidden = (Vec3::ZERO, Appearance { visible: false, ..cube() });
    let mut entities = [Vec3::ZERO, Vec3::Z * 30.0, Vec3::X * 19.5, Vec3::X * 25.0].map(|at| (at, cube())).to_vec();
    entities.push(hidden);
    let mut batch = SceneBatch::default();
    with_frame(true, &entities, &[], |frame| batch.build(frame));
    assert_eq!(batch.instance_count(), 2);
}

#[test]
fn z_orders_entities_and_commands_together() {
    let front = Color([255, 0, 0, 255]);
    let back = Color([0, 0, 255, 255]);
    let text = Color::WHITE;
    let entities =
        [(Vec3::Z * 2.0, Appearance { tint: front, ..cube() }), (Vec3::ZERO, Appearance { tint: back, ..cube() })];
    // At the same z, a command is drawn over an entity. Cubes that follow each other share a draw call.
    let cases = [
        (-1.0, [text, back, front], 2),
        (0.0, [back, text, front], 3),
        (1.0, [back, text, front], 3),
        (2.0, [back, front, text], 2),
    ];
    let mut batch = Batch2d::default();
    for (z, order, draw_calls) in cases {
        with_frame(false, &entities, &[label(Layer::World(z), 1.0)], |frame| batch.build(frame));
        assert_eq!(batch.colors_in_drawing_order(), order, "with text at {z}");
        assert_eq!(batch.triangle_count(), 8, "with text at {z}");
        assert_eq!(batch.draw_call_count(), draw_calls, "with text at {z}");
    }
}

#[test]
fn text_of_every_size_keeps_all_its_glyphs() {
    let mut batch = Batch2d::default();
    let letters = ('A'..='Z').chain('a'..='z').chain('А'..='я');
    for (letter, size) in letters.flat_map(|letter| [120.0, 160.0, 200.0, 250.0].map(|size| (letter, size))) {
        let mut command = label(Layer::Screen, size);
        if let Item::Text(text) = &mut command.item {
            text.text = letter.into();
        }
        with_frame(false, &[], &[command], |frame| batch.build(frame));
        assert_eq!(batch.triangle_count(), 2, "{letter} at {size}");
    }
}

#[test]
fn degenerate_shapes_do_not_panic() {
    let mut commands = Vec::new();
    for size in [0.0, -5.0, 1e-20, 1e30, f32::NAN] {
        let point = Vec2::splat(size);
        for outline in [None, Some(size)] {
            let fill = Fill { radius: size, outline, ..Fill::default() };
            let items = [
                Item::Rect(Rect { corner: Vec2::ONE, size: point }, fill),
                Item::Circle { center: Vec2::ONE, radius: size, fill },
                Item::Line { from: point, to: point, width: size, color: Color::WHITE },
                Item::Polygon(Vec::new(), fill),
                Item::Polygon(vec![point; 3], fill),
                Item::Polygon(vec![Vec2::X, point, Vec2::Y], fill),
                Item::Clip(Some(Rect { corner: point, size: point })),
                label(Layer::Screen, size).item,
            ];
            commands.extend(items.map(|item| Command { layer: Layer::Screen, item }));
        }
    }
    with_frame(false, &[], &commands, |frame| Batch2d::default().build(frame));
}

#[test]
fn particles_keep_their_rate_and_their_cap_and_stand_still_in_a_pause() {
    let emitter = Arc::new(Particles { count: 100.0, ..Particles::default() });
    with_frame(true, &[(Vec3::ZERO, Appearance { emitter: Some(emitter), ..cube() })], &[], |frame| {
        let mut particles = ParticleSystem::default();
        for seconds in [0.1, 0.0, 0.1] {
            particles.advance(frame.list, 1.0, seconds);
        }
        assert_eq!(particles.count(), 20);
        particles.emit(&Particles { count: 1e30, ..Particles::default() });
        assert_eq!(particles.count(), 20_000);
        particles.advance(frame.list, 1.0, 1.0);
        assert_eq!(particles.count(), 10);
    });
}

#[test]
fn a_frame_leaves_out_what_it_cannot_afford() {
    let crowd = |shape: Shape, count: usize| {
        let look = Look { shape, ..cube().looks.unwrap()[0].clone() };
        vec![(Vec3::ZERO, Appearance { looks: Some(Arc::new([look])), ..cube() }); count]
    };
    let few = crowd(Shape::Box { size: Vec3::splat(30.0) }, 100);
    let covering = crowd(Shape::Box { size: Vec3::splat(30.0) }, 10_000);
    for (entities, is_cut_short) in [(few, false), (covering, true)] {
        let mut flat = Batch2d::default();
        with_frame(false, &entities, &[], |frame| flat.build(frame));
        assert_eq!((flat.is_cut_short(), flat.triangle_count() < 2 * entities.len()), (is_cut_short, is_cut_short));
        let mut scene = SceneBatch::default();
        with_frame(true, &entities, &[], |frame| scene.build(frame));
        assert_eq!((scene.is_cut_short(), scene.instance_count() < entities.len()), (is_cut_short, is_cut_short));
    }
}
