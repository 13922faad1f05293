//! A package's own shaders, with no display. `pictures.rs` has what they draw.

use crate::support::{Folder, Game};

const GOOD: &str = "uniform float amount = 1.0;\nvec4 shade(vec4 color, vec2 uv) {\nreturn color * amount;\n}";

fn game_with(main: &str, shader: &str) -> Folder {
    let folder = Folder::with_game(main);
    folder.write("g/assets/a.glsl", shader);
    folder
}

#[test]
fn check_names_the_line_of_a_shaders_fault() {
    let cases = [
        ("color = colour;", "colour"),
        ("color = color.xy + color.xyz;", ""),
        ("while (true) {}", "fixed bounds"),
        ("for (;;) {}", "fixed bounds"),
        ("for (int i = 0; i < int(amount); i++) {}", "fixed bounds"),
        ("for (int i = 0; i < 8; i--) {}", "fixed bounds"),
        ("for (int i = 0; i < 200; i++) { for (int j = 0; j < 200; j++) { color *= 2.0; } }", "steps for a pixel"),
        ("color = shade(color, uv);", "call itself"),
        ("float many[100000000];", "no arrays"),
        ("#define LOOP while", "no preprocessor"),
    ];
    for (statement, cause) in cases {
        let shader = GOOD.replace("return", &format!("/* one\ntwo */\n{statement}\nreturn"));
        game_with("", &shader).moonrail("check g").fails(1, &["g/assets/a.glsl:5", cause]);
    }
    game_with("", "").moonrail("check g").fails(1, &["a.glsl:1", "vec4 shade("]);
    game_with("", GOOD).moonrail("check g").ok();
}

#[test]
fn calls_that_multiply_count_as_a_loop_does() {
    let mut shader = String::from("float f0(float x) { return x; }\n");
    for level in 1..30 {
        shader += &format!("float f{level}(float x) {{ return f{0}(x) + f{0}(x + 1.0); }}\n", level - 1);
    }
    game_with("", &(shader + GOOD)).moonrail("check g").fails(1, &["steps for a pixel"]);
}

#[test]
fn a_misspelt_or_mistyped_uniform_is_an_error() {
    for (uniforms, cause) in [("amuont = 1", "amount"), ("amount = 'much'", "expected a finite number")] {
        let main = format!("events.on('draw', function() draw.effect({{ file = 'assets/a.glsl', {uniforms} }}) end)");
        game_with(&main, GOOD).moonrail("run g --ticks 1").fails(1, &["main.lua:1", "draw.effect", cause]);
    }
}

#[test]
fn a_saved_shader_reaches_looks_unless_it_is_broken() {
    let main = "events.on('start', function() world.spawn({ look = { shader = 'assets/a.glsl' } }) end)";
    let mut game = Game::open(game_with(main, GOOD), &[]);
    let default_amount = |game: &mut Game| {
        let list = game.tick(1).run().state().draw_list();
        let material = list.entities.appearances[0].looks.as_ref().unwrap()[0].material.clone().unwrap();
        material.shader.shader().unwrap().uniforms[0].default.x
    };
    assert_eq!(default_amount(&mut game), 1.0);
    game.edit_in("g/assets/a.glsl", "1.0", "2.0");
    assert_eq!(default_amount(&mut game), 2.0);

    game.folder.replace("g/assets/a.glsl", "return color", "return colour");
    game.wait_until(|session, _| session.bad_save.is_some());
    let report = game.session.bad_save.as_ref().unwrap().report();
    assert!(report.contains("a.glsl:3"), "{report}");
    assert_eq!(default_amount(&mut game), 2.0);
}
