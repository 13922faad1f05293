//! Each part of the code keeps to its imports, as `docs/architecture.md` says.

use crate::support::project;

fn files_with(words: &[&str]) -> Vec<String> {
    let files = walkdir::WalkDir::new(project("src")).into_iter().flatten();
    let sources = files.filter(|file| file.path().extension().is_some_and(|ending| ending == "rs" || ending == "lua"));
    let has_word = |file: &walkdir::DirEntry| {
        let text = std::fs::read_to_string(file.path()).unwrap();
        text.lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .any(|line| words.iter().any(|word| line.contains(word)))
    };
    let name = |file: walkdir::DirEntry| {
        file.path().strip_prefix(project("src")).unwrap().to_string_lossy().replace('\\', "/")
    };
    sources.filter(has_word).map(name).collect()
}

#[test]
fn each_library_stays_in_its_layer() {
    let rules: [(&[&str], &[&str]); 9] = [
        (&["macroquad", "miniquad::", "egui"], &["window/"]),
        (&["mlua"], &["script/"]),
        (&["rapier"], &["world/physics/"]),
        (&["maudio"], &["sound.rs"]),
        (&["unsafe "], &["script/vm/", "window/", "sound.rs"]),
        (&["crate::window"], &["window/", "cli/"]),
        (&["crate::script", "crate::api"], &["script/", "api/", "sim/", "cli/"]),
        (&["crate::store"], &["session/", "app/", "window/", "cli/"]),
        // Only as examples in help texts.
        (&["cowboy", "puente", "obstacle", "beam", " train"], &["cli/"]),
    ];
    for (words, allowed) in rules {
        let users = files_with(words);
        assert!(!users.is_empty(), "nothing uses {words:?}");
        let strays: Vec<_> = users.iter().filter(|file| !allowed.iter().any(|place| file.starts_with(place))).collect();
        assert!(strays.is_empty(), "{words:?} belong in {allowed:?}, not in {strays:?}");
    }
}
