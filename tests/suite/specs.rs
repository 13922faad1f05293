//! Runs the Lua specs of every package in the project.

use crate::support::{Folder, finish, project};

/// Interpreted, as machine code, and switched from the one to the other on the way.
const FIRST_TICKS_OF_MACHINE_CODE: [&str; 3] = ["4000000000", "0", "37"];

fn run_specs_in(folder: &str) {
    let packages: Vec<_> = project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!packages.is_empty());
    for package in packages.iter().filter(|path| path.is_dir()) {
        for first_tick in FIRST_TICKS_OF_MACHINE_CODE {
            let folder = Folder::new();
            let output = finish(folder.command("test").arg(package).env("MOONRAIL_MACHINE_CODE_FROM", first_tick));
            let failures: Vec<_> = output.out.lines().filter(|line| !line.starts_with("ok ")).collect();
            let failures = failures.join("\n");
            assert_eq!(output.status, 0, "{} ({first_tick}):\n{failures}\n{}", package.display(), output.err);
        }
    }
}

#[test]
fn bundled_packages() {
    run_specs_in("scripts");
}

#[test]
fn example_mods() {
    run_specs_in("mods");
}

#[test]
fn the_api() {
    run_specs_in("tests/specs");
}

#[test]
fn the_same_physics_specs_hold_in_3d() {
    let folder = Folder::new();
    folder.manifest("api_3d", r#""kind": "game", "dimensions": 3"#);
    for name in [
        "physics",
        "by_hand",
        "crowds",
        "fast_and_slow",
        "mover",
        "platforms",
        "rebuilding",
        "rods",
        "seams",
        "separations",
    ] {
        let spec = std::fs::read(project(&format!("tests/specs/api/tests/{name}.lua"))).unwrap();
        folder.write(&format!("api_3d/tests/{name}.lua"), spec);
    }
    folder.moonrail("test api_3d").ok();
}
