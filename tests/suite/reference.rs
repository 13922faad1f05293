//! `docs/api.md` describes everything, and what it says is so.

use crate::support::{Folder, project};
use moonrail::api::reference;

/// A `##` or `###` heading, and the text up to the next one.
struct Section {
    title: String,
    text: String,
}

fn sections(page: &str, marker: &str) -> Vec<Section> {
    let section = |part: &str| {
        let (title, text) = part.split_once('\n').unwrap();
        Section { title: title.into(), text: text.trim().into() }
    };
    page.split(&format!("\n{marker} ")).skip(1).map(section).collect()
}

fn modules() -> Vec<Section> {
    let page = reference::markdown();
    let (modules, _types) = page.split_once("\n## Types\n").unwrap();
    sections(modules, "##")
}

struct Function {
    name: String,
    description: String,
    is_marked: bool,
}

fn functions() -> Vec<Function> {
    const MARK: &str = "*Not at file level.*";
    let mut functions = Vec::new();
    for module in modules() {
        for entry in module.text.split("\n- `").skip(1) {
            let (signature, description) = entry.split_once('\n').unwrap_or((entry, ""));
            functions.push(Function {
                name: signature.split('(').next().unwrap().into(),
                description: description.replace(MARK, "").trim().into(),
                is_marked: description.contains(MARK),
            });
        }
    }
    assert!(functions.len() > 100, "the page's layout has changed");
    functions
}

#[test]
fn every_function_type_and_field_has_a_description() {
    let page = reference::markdown();
    let mut missing = Vec::new();
    for function in functions() {
        if function.description.is_empty() {
            missing.push(function.name);
        }
    }
    let types = sections(&page, "###");
    assert!(types.len() > 20, "the page's layout has changed");
    for Section { title, text } in modules().into_iter().chain(types) {
        if text.is_empty() || text.starts_with(['|', '-']) || text.starts_with("```") {
            missing.push(title.clone());
        }
        for row in text.lines().filter(|line| line.ends_with("|  |")) {
            missing.push(format!("{title}: {row}"));
        }
    }
    assert!(missing.is_empty(), "these need a doc comment in src/api: {missing:#?}");
}

/// A game with the files that the examples name.
fn example_game() -> Folder {
    let folder = Folder::new();
    let bundled = |path: &str| std::fs::read(project(path)).unwrap();
    folder.manifest("my_game", r#""kind": "game""#);
    folder.write("my_game/data/input.json", r#"{"jump": ["space"], "left": ["a"], "right": ["d"]}"#);
    folder.write("my_game/levels/my_game/first.json", r#"{"name": "First"}"#);
    folder.write("my_game/assets/ship.png", bundled("mods/firefly/assets/glow.png"));
    folder.write("my_game/assets/jump.wav", bundled("mods/firefly/assets/catch.wav"));
    folder.write("my_game/locale/en.ftl", "score = Score: { $points }");
    folder.write("my_game/files/cave.txt", "#.#");
    folder.write("keys.json", r#"[{"tick": 5, "press": "space"}]"#);
    folder
}

/// Whether a line begins the body of a function, a branch or a loop.
fn opens_a_body(line: &str) -> bool {
    line.ends_with(" then") || line.ends_with(" do") || (line.contains("function(") && line.ends_with(')'))
}

#[test]
fn every_module_has_an_example_and_all_of_it_runs() {
    for Section { title, text } in modules() {
        let (_, rest) = text.split_once("```lua\n").unwrap_or_else(|| panic!("{title} has no example"));
        let (example, _) = rest.split_once("```").unwrap();
        // Each body says that it ran, so that a handler which is never called cannot hide a mistake.
        let mut source = String::new();
        let mut signs = Vec::new();
        for (line, number) in example.lines().zip(1..) {
            source += line;
            if opens_a_body(line) {
                let sign = format!("reached line {number}");
                source += &format!(" print({sign:?})");
                signs.push(sign);
            }
            source += "\n";
        }
        let folder = example_game();
        let output = if title == "spec" {
            folder.write("my_game/tests/example.lua", source).moonrail("test my_game")
        } else {
            folder.write("my_game/main.lua", source).moonrail("run my_game --seed 1 --ticks 300 --input keys.json")
        };
        assert!(output.status == 0 && output.err.is_empty(), "the example of {title}:\n{}{}", output.out, output.err);
        for sign in signs {
            assert!(output.lines().contains(&sign.as_str()), "the example of {title} never {sign}");
        }
    }
}

#[test]
fn the_marked_calls_are_those_that_file_level_code_may_not_make() {
    // A file that is first required in `start` has an entity to call methods on.
    let folder = Folder::with_game("events.on('start', function() entity = world.spawn({}) require('calls') end)");
    let mut calls = String::from(
        "local function try(name, ...)
           local ok, problem = pcall(...)
           if not ok and problem:find('file-level code', 1, true) then print(name) end
         end\n",
    );
    let mut marked = Vec::new();
    for Function { name, is_marked, .. } in functions() {
        calls += &match name.strip_prefix("Entity:") {
            Some(method) => format!("try({name:?}, entity.{method}, entity)\n"),
            None => format!("try({name:?}, assert({name}))\n"),
        };
        if is_marked {
            marked.push(name);
        }
    }
    assert_eq!(folder.write("g/calls.lua", calls).printed(1), marked);
}

#[test]
fn the_whole_vector_library_is_described() {
    let page = reference::markdown();
    let names = Folder::with_game("for name in pairs(vector) do print(name) end").printed(1);
    assert!(names.len() > 10);
    for name in names {
        assert!(
            page.contains(&format!("- `vector.{name}(")) || page.contains(&format!("| `{name}` | `vector` |")),
            "{name}"
        );
    }
}
