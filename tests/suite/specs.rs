//! Runs the Lua specs of every package in the project.

use crate::support::{Folder, project};

fn run_specs_in(folder: &str) {
    let packages: Vec<_> = project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!packages.is_empty());
    for package in packages.iter().filter(|path| path.is_dir()) {
        let output = crate::support::finish(Folder::new().command("test").arg(package));
        let failures: Vec<_> = output.out.lines().filter(|line| !line.starts_with("ok ")).collect();
        assert_eq!(output.status, 0, "{}:\n{}\n{}", package.display(), failures.join("\n"), output.err);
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
    for name in ["physics", "by_hand", "fast_and_slow", "platforms", "rods", "seams", "separations"] {
        let spec = std::fs::read(project(&format!("tests/specs/api/tests/{name}.lua"))).unwrap();
        folder.write(&format!("api_3d/tests/{name}.lua"), spec);
    }
    folder.moonrail("test api_3d").ok();
}
