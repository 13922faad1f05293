//! Each part of the code imports only from those below it, as `docs/architecture.md` says.

use crate::support::project;
use std::collections::{BTreeMap, BTreeSet};

/// From the bottom up. Modules may import from their own layer too, as long as no cycle forms, except the engines.
const LAYERS: [&str; 7] = [
    "asset color effects fault file input json mesh preferences suggest time transform view waiting",
    ENGINES,
    "state api kernel",
    "sim",
    "history",
    "store session app",
    "sound window cli",
];
const ENGINES: &str = "content script world";

/// The code of each file in `src/` without its comments, by its path there.
fn sources() -> BTreeMap<String, String> {
    let mut sources = BTreeMap::new();
    for file in walkdir::WalkDir::new(project("src")).into_iter().flatten() {
        let name = file.path().strip_prefix(project("src")).unwrap().to_string_lossy().replace('\\', "/");
        if name.ends_with(".rs") || name.ends_with(".lua") {
            let text = std::fs::read_to_string(file.path()).unwrap();
            let code: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.insert(name, code.join("\n"));
        }
    }
    sources
}

fn leading_name(text: &str) -> &str {
    text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The first name of each path in `a::b` or `{a::b, c::{d, e}}`.
fn first_names(paths: &str) -> Vec<&str> {
    if !paths.starts_with('{') {
        return vec![leading_name(paths)];
    }
    let mut names = Vec::new();
    let mut depth = 0;
    for (at, letter) in paths.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        if depth == 0 {
            break;
        }
        if depth == 1 && "{,".contains(letter) {
            names.push(leading_name(&paths[at + 1..]));
        }
    }
    names
}

/// For each top-level module, the others that it names: through `crate::`, or through enough `super::`.
fn import_graph(sources: &BTreeMap<String, String>) -> BTreeMap<&str, BTreeSet<&str>> {
    let files = sources.iter().filter(|(name, _)| name.ends_with(".rs") && !["lib.rs", "main.rs"].contains(&&***name));
    let mut graph: BTreeMap<&str, BTreeSet<&str>> =
        files.clone().map(|(name, _)| (leading_name(name), [].into())).collect();
    let modules: BTreeSet<&str> = graph.keys().copied().collect();
    for (name, code) in files {
        let own = leading_name(name);
        let depth = name.trim_end_matches("/mod.rs").split('/').count();
        for root in ["crate::".to_owned(), "super::".repeat(depth)] {
            let named = code.split(&root).skip(1).flat_map(first_names);
            graph.get_mut(own).unwrap().extend(named.filter(|other| *other != own && modules.contains(other)));
        }
    }
    graph
}

fn violations(sources: &BTreeMap<String, String>) -> Vec<String> {
    let layer = |module: &str| {
        let found = LAYERS.iter().position(|layer| layer.split(' ').any(|name| name == module));
        found.unwrap_or_else(|| panic!("{module} is in no layer"))
    };
    let mut graph = import_graph(sources);
    let mut found = Vec::new();
    for (module, imports) in &graph {
        for import in imports {
            let are_engines = [module, import].iter().all(|name| LAYERS[layer(name)] == ENGINES);
            if layer(import) > layer(module) || are_engines {
                found.push(format!("{module} imports {import}"));
            }
        }
    }
    // What is left after taking away, again and again, each module that imports none of the rest.
    while let Some((&leaf, _)) = graph.iter().find(|(_, imports)| imports.iter().all(|one| !graph.contains_key(one))) {
        graph.remove(leaf);
    }
    if !graph.is_empty() {
        found.push(format!("a cycle among {:?}", graph.keys()));
    }
    found
}

#[test]
fn imports_go_down_the_layers_and_form_no_cycle() {
    assert_eq!(violations(&sources()), [""; 0]);
}

#[test]
fn an_upward_import_or_a_cycle_is_found_however_it_is_written() {
    for (file, line, expected) in [
        ("world/step.rs", "use crate::{fault::Fault, sim::{Sim}};", "world imports sim"),
        ("world/step.rs", "use super::super::content::Content;", "world imports content"),
        ("script/mod.rs", "fn f(_: &super::state::State) {}", "script imports state"),
        ("color.rs", "use crate::view::Look;", "a cycle"),
    ] {
        let mut sources = sources();
        sources.get_mut(file).unwrap().push_str(line);
        assert!(violations(&sources).iter().any(|violation| violation.starts_with(expected)), "{line}");
    }
}

#[test]
fn each_library_stays_in_its_layer() {
    let rules: [(&[&str], &[&str]); 8] = [
        (&["macroquad", "miniquad::", "egui"], &["window/"]),
        (&["mlua"], &["script/"]),
        (&["rapier"], &["world/physics/"]),
        (&["maudio"], &["sound/device.rs", "asset/audio.rs"]),
        (&["kira"], &["sound/"]),
        (&["unsafe "], &["script/vm/", "window/", "sound/device.rs", "asset/audio.rs"]),
        (&["crate::api", "crate::kernel"], &["api/", "kernel/", "sim/", "cli/"]),
        // Only as examples in help texts.
        (&["cowboy", "puente", "obstacle", "beam", " train"], &["cli/"]),
    ];
    let sources = sources();
    for (words, allowed) in rules {
        let users = sources.iter().filter(|(_, code)| words.iter().any(|word| code.contains(word)));
        let users: Vec<&String> = users.map(|(name, _)| name).collect();
        assert!(!users.is_empty(), "nothing uses {words:?}");
        let strays: Vec<_> = users.iter().filter(|file| !allowed.iter().any(|place| file.starts_with(place))).collect();
        assert!(strays.is_empty(), "{words:?} belong in {allowed:?}, not in {strays:?}");
    }
}
