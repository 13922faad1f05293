//! Messages for a name that is not one of the valid ones.

const MOST_LISTED: usize = 24;
/// In characters. The rest of a longer name is neither compared nor shown.
const LONGEST_NAME: usize = 100;
/// On a scale from 0 to 1.
const LEAST_SIMILARITY: f64 = 0.75;

/// The choice that `name` most likely misspells.
pub fn nearest<S: AsRef<str>>(name: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let name: String = name.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect();
    let mut nearest = None;
    let mut highest = 0.0;
    for choice in choices {
        let similarity = strsim::jaro_winkler(&name, &choice.as_ref().to_lowercase());
        if similarity > LEAST_SIMILARITY && similarity >= highest {
            nearest = Some(choice);
            highest = similarity;
        }
    }
    nearest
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
    let name: String = name.chars().take(LONGEST_NAME).collect();
    if listed.is_empty() {
        return format!("unknown {what} {name:?} (there are none)");
    }
    format!("unknown {what} {name:?} ({guess}expected {})", listed.join(", "))
}
