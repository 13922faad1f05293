//! Messages for a name that is not one of the valid ones.

const MOST_LISTED: usize = 24;

/// The choice that `name` most likely misspells.
pub fn nearest<S: AsRef<str>>(name: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let name: String = name.chars().take(100).flat_map(char::to_lowercase).collect();
    let likeness = |choice: &S| strsim::jaro_winkler(&name, &choice.as_ref().to_lowercase());
    let scored = choices.into_iter().map(|choice| (likeness(&choice), choice));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// `unknown shape "bal" (did you mean "ball"? expected ball, box)`
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, choices: impl IntoIterator<Item = S>) -> String {
    let choices: Vec<S> = choices.into_iter().collect();
    let mut listed: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    let guess = nearest(name, &listed).map(|guess| format!("did you mean {guess:?}? ")).unwrap_or_default();
    if listed.len() > MOST_LISTED {
        listed.truncate(MOST_LISTED);
        listed.push("…");
    }
    let name: String = name.chars().take(100).collect();
    match listed.is_empty() {
        true => format!("unknown {what} {name:?} (there are none)"),
        false => format!("unknown {what} {name:?} ({guess}expected {})", listed.join(", ")),
    }
}
