//! Texts in many languages, as Fluent files: `locale/LANGUAGE.ftl` for a package's own, and
//! `locale/PACKAGE/LANGUAGE.ftl` for another's.

use super::Package;
use crate::fault::{Fault, SyntaxError};
use crate::file::File;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use unic_langid::LanguageIdentifier;

pub const ENGLISH: &str = "en";
/// English that is half as long again, for trying out layouts.
const STRETCHED: &str = "en-XA";

/// In one message. The parser goes one call deeper for each that it is inside.
const MAX_BRACKETS: usize = 100;
const MAX_TEXT_BYTES: usize = 1 << 20;
const MAX_FRACTION_DIGITS: usize = 10;

pub fn is_locale_file(key: &str) -> bool {
    key.starts_with("locale/") && key.ends_with(".ftl")
}

/// In its usual spelling. It takes `pt_br` and `es_ES.UTF-8` too.
pub fn language_code(typed: &str) -> Result<String, String> {
    let tag = typed.split(['.', '@']).next().unwrap_or_default();
    match tag.parse::<LanguageIdentifier>() {
        Ok(language) if language.language.as_str().len() <= 3 && !language.language.is_empty() => {
            Ok(language.to_string())
        }
        _ => Err(format!("expected a language's code, such as en, es or pt-BR, got {typed:?}")),
    }
}

/// The id of the message or the term that begins on this line.
pub fn entry_id(line: &str) -> Option<&str> {
    let id = line.split_once('=')?.0.trim_end();
    is_message_id(id.strip_prefix('-').unwrap_or(id)).then_some(id)
}

pub fn is_message_id(id: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    id.starts_with(|letter: char| letter.is_ascii_alphabetic()) && id.chars().all(is_allowed)
}

fn check_entries(text: &str) -> Result<(), SyntaxError> {
    let mut brackets = 0;
    let mut ids = BTreeSet::new();
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(id) = entry_id(line) {
            brackets = 0;
            if !ids.insert(id) {
                return Err(SyntaxError::at(number, format!("{id:?} is in this file twice")));
            }
        }
        brackets += line.matches(['{', '(']).count();
        if brackets > MAX_BRACKETS {
            return Err(SyntaxError::at(number, format!("past the limit of {MAX_BRACKETS} brackets in a message")));
        }
    }
    Ok(())
}

pub fn parse_locale_file(file: &File) -> &Result<Arc<FluentResource>, SyntaxError> {
    file.parsed(|| {
        let text = file.text()?;
        check_entries(&text)?;
        FluentResource::try_new(text.to_string()).map(Arc::new).map_err(|(_, errors)| {
            // The parser may have read on into the next message before it gave up.
            let start = errors[0].slice.as_ref().map_or(errors[0].pos.start, |slice| slice.start);
            let line = text.bytes().take(start).filter(|byte| *byte == b'\n').count() as u32 + 1;
            SyntaxError::at(line, format!("{} (a message is written `id = text`)", errors[0]))
        })
    })
}

/// One file of texts.
#[derive(Debug)]
pub struct LocaleFile {
    /// The id of the package whose texts they are.
    pub target: String,
    pub language: String,
    pub file: Arc<File>,
    pub resource: Arc<FluentResource>,
}

impl LocaleFile {
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.resource.entries().filter_map(|entry| match entry {
            Entry::Message(message) => Some(message.id.name),
            _ => None,
        })
    }
}

impl Package {
    pub fn locale_files(&self) -> Result<Vec<LocaleFile>, Fault> {
        let mut found = Vec::new();
        for (key, file) in self.files.iter().filter(|(key, _)| is_locale_file(key)) {
            let fault = |cause: &str| Fault::new(self.display_path(key), cause).of(self.id());
            let name = &key["locale/".len()..key.len() - ".ftl".len()];
            let (target, language) = name.split_once('/').unwrap_or((self.id(), name));
            let language = language_code(language)
                .map_err(|cause| fault(&format!("{cause} (the path is locale/CODE.ftl or locale/PACKAGE/CODE.ftl)")))?;
            let resource =
                parse_locale_file(file).clone().map_err(|error| fault(&error.message).at(error.line, &file.bytes))?;
            found.push(LocaleFile { target: target.into(), language, file: file.clone(), resource });
        }
        Ok(found)
    }
}

/// Fluent's `NUMBER`, which asks for ordinals and for a least number of decimals.
fn number<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    let Some(FluentValue::Number(number)) = positional.first() else { return FluentValue::Error };
    let mut number = number.clone();
    number.options.merge(named);
    let digits = &mut number.options.minimum_fraction_digits;
    *digits = digits.map(|digits| digits.min(MAX_FRACTION_DIGITS));
    FluentValue::Number(number)
}

fn stretched(text: &str) -> Cow<'_, str> {
    let mut longer = String::new();
    for (place, letter) in text.chars().enumerate() {
        longer.push(letter);
        if place % 2 == 1 && letter != '\n' {
            longer.push(letter);
        }
    }
    longer.into()
}

/// A text that refuses to grow without end, as messages that refer to each other could make it.
#[derive(Default)]
struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if self.0.len() + more.len() > MAX_TEXT_BYTES {
            return Err(fmt::Error);
        }
        self.0.push_str(more);
        Ok(())
    }
}

/// A package's texts in one language.
struct Translation {
    code: String,
    language: LanguageIdentifier,
    /// In load order. A later message replaces one with its id.
    files: Vec<Arc<LocaleFile>>,
    bundle: OnceLock<FluentBundle<Arc<FluentResource>>>,
}

impl Translation {
    fn new(code: &str) -> Self {
        let language = code.parse().unwrap_or_default();
        Self { code: code.into(), language, files: Vec::new(), bundle: OnceLock::new() }
    }

    fn bundle(&self) -> &FluentBundle<Arc<FluentResource>> {
        self.bundle.get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(vec![self.language.clone()]);
            // The marks for text that runs from right to left would be drawn as boxes.
            bundle.set_use_isolating(false);
            bundle.add_function("NUMBER", number).expect("it is the bundle's first entry");
            if self.code == STRETCHED {
                bundle.set_transform(Some(stretched));
            }
            for file in &self.files {
                bundle.add_resource_overriding(file.resource.clone());
            }
            bundle
        })
    }

    fn format(&self, id: &str, values: Option<&FluentArgs>) -> Option<Result<String, String>> {
        let bundle = self.bundle();
        let pattern = bundle.get_message(id)?.value()?;
        let mut text = Bounded::default();
        let mut errors = Vec::new();
        // The library panics on a number that its plural rules cannot take, which a stranger's file may hold.
        let written = catch_unwind(AssertUnwindSafe(|| bundle.write_pattern(&mut text, pattern, values, &mut errors)));
        Some(match (written, errors.first()) {
            (Ok(Ok(())), None) => Ok(text.0),
            (Ok(Ok(())), Some(error)) => Err(error.to_string()),
            (Ok(Err(_)), _) => Err(format!("past the limit of {} MB for a text", MAX_TEXT_BYTES >> 20)),
            (Err(_), _) => Err("a number in it has no plural form".into()),
        })
    }

    /// How well it serves a reader of `wanted`, from 0 for best. Last come languages that the reader may not know.
    fn distance(&self, wanted: &LanguageIdentifier) -> u8 {
        let own = &self.language;
        let has_other_script = own.script.is_some() && wanted.script.is_some() && own.script != wanted.script;
        let is_related = own.language == wanted.language && !has_other_script;
        if own == wanted {
            0
        } else if self.code == STRETCHED {
            u8::MAX
        } else if is_related && own.region.is_none() {
            1
        } else if is_related {
            2
        } else if self.code == ENGLISH {
            3
        } else {
            FOREIGN
        }
    }
}

const FOREIGN: u8 = 4;

#[derive(Default)]
pub struct Texts {
    /// By the id of the package whose texts they are.
    packages: BTreeMap<String, Vec<Translation>>,
}

impl fmt::Debug for Texts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_set().entries(self.packages.keys()).finish()
    }
}

impl Texts {
    /// `packages` are in load order.
    pub fn collect(packages: &[Arc<Package>]) -> Result<Self, Fault> {
        let mut own = Vec::new();
        let mut for_others = Vec::new();
        for package in packages {
            for file in package.locale_files()? {
                if file.target == package.id() { own.push(file) } else { for_others.push(file) }
            }
        }
        let mut texts = Self::default();
        // A translation need not depend on what it translates, so it may have loaded first.
        for file in own.into_iter().chain(for_others).map(Arc::new) {
            texts.add(&file.language, &file);
            if file.language == ENGLISH {
                texts.add(STRETCHED, &file);
            }
        }
        Ok(texts)
    }

    fn add(&mut self, code: &str, file: &Arc<LocaleFile>) {
        let translations = self.packages.entry(file.target.clone()).or_default();
        let place = translations.iter().position(|translation| translation.code == code).unwrap_or_else(|| {
            translations.push(Translation::new(code));
            translations.len() - 1
        });
        translations[place].files.push(file.clone());
    }

    fn translations(&self, package: &str) -> &[Translation] {
        self.packages.get(package).map(Vec::as_slice).unwrap_or_default()
    }

    /// The message in the nearest language that has it and can fill it in. With `may_be_foreign`, that may be a
    /// language other than the wanted one or English.
    fn nearest(&self, message: Message, language: &str, may_be_foreign: bool) -> Option<Result<String, String>> {
        let wanted = language.parse().unwrap_or_default();
        let mut candidates: Vec<_> =
            self.translations(message.package).iter().map(|it| (it.distance(&wanted), it)).collect();
        candidates.retain(|(distance, _)| *distance < FOREIGN || (*distance == FOREIGN && may_be_foreign));
        candidates.sort_by_key(|(distance, _)| *distance);
        let mut failure = None;
        for (distance, translation) in candidates {
            if distance == FOREIGN && failure.is_some() {
                break;
            }
            match translation.format(message.id, message.values) {
                Some(Ok(text)) => return Some(Ok(text)),
                Some(error) => failure = Some(error),
                None => {}
            }
        }
        failure
    }

    /// None if the package has no such message in any language.
    pub fn text(&self, message: Message, language: &str) -> Option<Result<String, String>> {
        self.nearest(message, language, true)
    }

    /// For a text whose English is in a JSON file: its translation, if it has one.
    pub fn find(&self, package: &str, id: &str, language: &str) -> Option<String> {
        self.nearest(Message { package, id, values: None }, language, false)?.ok()
    }

    /// The files with a package's texts in exactly this language.
    pub fn files(&self, package: &str, language: &str) -> &[Arc<LocaleFile>] {
        let found = self.translations(package).iter().find(|translation| translation.code == language);
        found.map(|translation| translation.files.as_slice()).unwrap_or_default()
    }

    /// The codes of the languages that any package has texts in, each with its own name for itself, if that is given.
    pub fn languages(&self) -> BTreeMap<&str, Option<String>> {
        let mut languages = BTreeMap::new();
        for translation in self.packages.values().flatten().filter(|translation| translation.code != STRETCHED) {
            let name: &mut Option<String> = languages.entry(translation.code.as_str()).or_default();
            if name.is_none() {
                *name = translation.format(LANGUAGE_NAME, None).and_then(Result::ok);
            }
        }
        languages
    }

    /// Whether a reader of `language` gets any text that is not a fallback.
    pub fn has_language(&self, language: &str) -> bool {
        let wanted: LanguageIdentifier = language.parse().unwrap_or_default();
        let mut translations = self.packages.values().flatten();
        wanted.language.as_str() == ENGLISH || translations.any(|it| it.language.language == wanted.language)
    }
}

/// The message in which any file may say what its language is called.
pub const LANGUAGE_NAME: &str = "language-name";

#[derive(Clone, Copy)]
pub struct Message<'a> {
    pub package: &'a str,
    pub id: &'a str,
    pub values: Option<&'a FluentArgs<'a>>,
}
