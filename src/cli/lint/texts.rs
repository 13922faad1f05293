//! Texts that a translation lacks, and those that it has to no purpose.

use super::Subject;
use crate::content::locale::{ENGLISH, LANGUAGE_NAME, LocaleFile, entry_id, is_message_id};
use crate::content::{Content, file_key, mentions};
use crate::fault::Fault;
use crate::suggest::{nearest, unknown};
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};

/// In data and levels, a string under one of these keys is taken to be for players.
const TEXT_FIELDS: [&str; 4] = ["name", "label", "hint", "description"];

/// A message of a Fluent file, or a string in a JSON file that a message may translate.
#[derive(Default)]
struct Original {
    /// Whether a translation is incomplete without it.
    is_expected: bool,
    variables: BTreeSet<String>,
}

/// By id.
type Originals = BTreeMap<String, Original>;

struct WrittenMessage {
    id: String,
    line: u32,
    variables: BTreeSet<String>,
}

fn variables_in(line: &str) -> impl Iterator<Item = String> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    // Outside braces a dollar sign is only text.
    let placeables = line.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let after_signs = placeables.flat_map(|placeable| placeable.split('$').skip(1));
    after_signs.filter_map(move |rest| rest.split(|letter| !is_in_name(letter)).next()).map(String::from)
}

fn messages(file: &LocaleFile) -> Vec<WrittenMessage> {
    let mut found: Vec<WrittenMessage> = Vec::new();
    for (line, text) in (1..).zip(file.file.text().unwrap_or_default().lines()) {
        if let Some(id) = entry_id(text) {
            found.push(WrittenMessage { id: id.into(), line, variables: BTreeSet::new() });
        }
        if let Some(message) = found.last_mut().filter(|_| !text.starts_with('#')) {
            message.variables.extend(variables_in(text));
        }
    }
    // A term is a translator's own.
    found.retain(|message| !message.id.starts_with('-'));
    found
}

fn add_strings(originals: &mut Originals, id: &str, value: &Json) {
    for (key, field) in value.as_object().into_iter().flatten() {
        let id = format!("{id}-{key}");
        if field.as_str().is_some_and(|text| !text.is_empty()) {
            let is_expected = TEXT_FIELDS.contains(&key.as_str());
            originals.insert(id, Original { is_expected, ..Original::default() });
        } else {
            add_strings(originals, &id, field);
        }
    }
}

/// All that can be translated in the package `id`.
fn originals(content: &Content, id: &str) -> Originals {
    let mut originals = Originals::new();
    let optional = Original::default;
    let expected = || Original { is_expected: true, ..Original::default() };
    originals.insert("name".into(), optional());
    let has_description = content.find(id).is_some_and(|package| !package.manifest.description.is_empty());
    originals.insert("description".into(), if has_description { expected() } else { optional() });
    for setting in content.settings.iter().filter(|setting| setting.package == id) {
        originals.insert(format!("setting-{}", setting.name), expected());
        for choice in setting.choices.iter().flatten() {
            originals.insert(format!("setting-{}-{choice}", setting.name), expected());
        }
    }
    for action in content.actions.iter().filter(|action| action.package == id) {
        originals.insert(format!("action-{}", action.name), expected());
    }
    for name in
        content.data.packages.get(id).into_iter().flat_map(|files| files.keys()).filter(|name| *name != "settings")
    {
        add_strings(&mut originals, &format!("data-{name}"), &content.data.json(id, name).unwrap_or_default());
    }
    for level in content.levels.iter().filter(|level| !level.own) {
        if level.package.as_deref().unwrap_or(content.game()) == id {
            add_strings(&mut originals, &format!("level-{}", level.id), &level.file.json("").unwrap_or_default());
        }
    }
    originals.retain(|id, _| is_message_id(id));
    for message in content.texts.files(id, ENGLISH).iter().flat_map(|file| messages(file)) {
        let original = originals.entry(message.id).or_default();
        original.is_expected = true;
        original.variables.extend(message.variables);
    }
    originals.insert(LANGUAGE_NAME.into(), optional());
    originals
}

fn check_translation(subject: &Subject, content: &Content, file: &LocaleFile, warnings: &mut Vec<Fault>) {
    let key = file_key(&file.file.name);
    let originals = originals(content, &file.target);
    for WrittenMessage { id, line, variables } in messages(file) {
        let cause = match originals.get(&id) {
            Some(original) => {
                let Some(stray) = variables.difference(&original.variables).next() else { continue };
                format!("the English text has no ${stray}")
            }
            None => {
                let guess = nearest(&id, originals.keys()).map(|near| format!(" (did you mean {near:?}?)"));
                format!("{} has no such text{}", file.target, guess.unwrap_or_default())
            }
        };
        warnings.push(subject.warning(&key, Some(line), format!("the text {id:?} is stale: {cause}")));
    }
    // A file for `es-MX` needs only what differs from `es`.
    let general = file.language.split('-').next().unwrap_or_default();
    let files = [general, &file.language].into_iter().flat_map(|language| content.texts.files(&file.target, language));
    let translated: BTreeSet<&str> = files.flat_map(|file| file.ids()).collect();
    let expected = originals.iter().filter(|(_, original)| original.is_expected).map(|(id, _)| id.as_str());
    let missing: Vec<&str> = expected.filter(|id| !translated.contains(id)).collect();
    if !missing.is_empty() && general != ENGLISH {
        warnings.push(subject.warning(&key, None, format!("texts are missing: {}", missing.join(", "))));
    }
}

/// The calls of `locale.text` that will fail.
fn unknown_texts(subject: &Subject, warnings: &mut Vec<Fault>) {
    let own_files = subject.package.locale_files().unwrap_or_default();
    for (key, script) in subject.package.scripts() {
        for mention in mentions(script, "locale.text") {
            let Some(name) = mention.name else { continue };
            let (owner, id) = name.split_once(':').unwrap_or((subject.package.id(), &name));
            let english = subject.content.texts.files(owner, ENGLISH).iter().map(AsRef::as_ref);
            let files = english.chain(own_files.iter().filter(|file| file.target == owner));
            let ids: BTreeSet<&str> = files.flat_map(LocaleFile::ids).collect();
            if !ids.contains(id) && subject.content.find(owner).is_some() {
                warnings.push(subject.warning(key, Some(mention.line), unknown("text", id, ids)));
            }
        }
    }
}

pub fn warnings(subject: &Subject) -> Vec<Fault> {
    let mut warnings = Vec::new();
    unknown_texts(subject, &mut warnings);
    for file in subject.package.locale_files().unwrap_or_default().iter().filter(|file| file.language != ENGLISH) {
        if subject.content.find(&file.target).is_some() {
            check_translation(subject, subject.content, file, &mut warnings);
        } else if let Some(content) = subject.beside(&file.target) {
            check_translation(subject, &content, file, &mut warnings);
        }
    }
    warnings
}
