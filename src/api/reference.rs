//! `docs/api.md`, made from the stubs.

const INTRODUCTION: &str = "# Lua API

Moonrail makes this page from its bindings. [Modding](modding.md) shows how the parts fit together, and
[formats](formats.md) gives the language, the files and the limits. File-level code may define things and register
handlers; whatever changes the world belongs in `start` or later. An asset's name is its path in your package,
such as `\"assets/ship.glb\"`, or `\"other:assets/ship.glb\"` for another package's.
";

/// A type and the words after it. A type has spaces only inside brackets or after a colon.
fn split_type(text: &str) -> (&str, &str) {
    let (mut depth, mut previous) = (0, ' ');
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '<' | '{' => depth += 1,
            ')' | '>' | '}' => depth -= 1,
            ' ' if depth == 0 && previous != ':' => return (&text[..at], &text[at + 1..]),
            _ => {}
        }
        previous = letter;
    }
    (text, "")
}

pub fn markdown() -> String {
    let (mut modules, mut types, mut contents) = (String::new(), String::new(), Vec::new());
    for block in super::stubs::declarations().split("\n\n") {
        let prose = block.lines().filter(|line| !line.starts_with("---@")).filter_map(|line| line.strip_prefix("---"));
        let prose: String = prose.map(|line| format!("{}\n", line.trim_start())).collect();
        let tagged = |tag| block.lines().filter_map(move |line| line.strip_prefix("---@")?.strip_prefix(tag));
        let last = block.lines().last().unwrap_or_default();
        if let Some(name) = last.trim_start_matches("local ").strip_suffix(" = {}") {
            contents.push(format!("[{name}](#{})", name.to_lowercase()));
            modules += &format!("\n## {name}\n\n{prose}\n");
        } else if let Some((name, _)) = last.strip_prefix("function ").and_then(|rest| rest.split_once('(')) {
            let parameters: Vec<_> = tagged("param ").map(|text| text.replacen(' ', ": ", 1)).collect();
            let returns: Vec<_> = tagged("return ").collect();
            let arrow = if returns.is_empty() { "" } else { " → " };
            let gap = if prose.is_empty() { "\n" } else { "\\\n  " };
            let prose = prose.replace('\n', "\n  ");
            let entry = format!("- `{name}({}){arrow}{}`{gap}{prose}", parameters.join(", "), returns.join(", "));
            modules += entry.trim_end_matches(' ');
        } else if let Some(name) = tagged("class ").chain(tagged("alias ")).next() {
            types += &format!("\n### {}\n\n{prose}", split_type(name).0);
            for (index, field) in tagged("field ").enumerate() {
                let (name, rest) = field.trim_start_matches("public ").split_once(' ').unwrap_or_default();
                let (kind, meaning) = split_type(rest);
                types += if index == 0 { "\n| Field | Type | |\n|---|---|---|\n" } else { "" };
                types +=
                    &format!("| `{}` | `{}` | {meaning} |\n", name.trim_end_matches('?'), kind.replace('|', "\\|"));
            }
        }
    }
    let page = format!("{INTRODUCTION}\n{} · [types](#types)\n{modules}\n## Types\n{types}", contents.join(" · "));
    page.replace("\n\n\n", "\n\n")
}
