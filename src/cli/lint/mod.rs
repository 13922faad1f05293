//! What `check` warns of: things that are probably mistakes, though the package loads with them.

mod colors;
mod files;
mod texts;

pub use files::Usage;

use crate::content::{Content, KeyClash, Kind, Library, Loader, Package, mentions, survey};
use crate::fault::Fault;
use crate::store::Home;
use crate::suggest::nearest;
use std::collections::BTreeSet;

/// The package that is being checked.
pub struct Subject<'a> {
    pub package: &'a Package,
    /// Its game, with it loaded.
    pub content: &'a Content,
    pub library: &'a Library,
}

impl Subject<'_> {
    fn warning(&self, key: &str, line: Option<u32>, message: String) -> Fault {
        Fault { line, ..Fault::new(self.package.display_path(key), message) }
    }

    /// An installed game with the mods that the player has on, and with this package.
    fn among_chosen_mods(&self, game: &str) -> Option<Content> {
        let choices = Home::find(false).choices(&mut Vec::new());
        let mut mods = self.library.mods_for(game, &choices.mods);
        mods.push(self.package.id().into());
        let sources = Loader::new(self.library.clone(), game.into(), mods).load_packages().ok()?;
        survey(&sources.into(), game).ok()
    }

    /// Another installed package, with this one loaded beside it.
    pub fn beside(&self, other: &str) -> Option<Content> {
        self.library.manifest(other)?;
        let game = self.library.games_of(other).first().copied().unwrap_or(other);
        let mut loader = Loader::new(self.library.clone(), game.into(), vec![other.into(), self.package.id().into()]);
        survey(&loader.load().ok()?.into(), game).ok()
    }
}

/// The quoted names with a dot that a package has, other than as the event of a handler.
fn possible_events(package: &Package) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (_, script) in package.scripts() {
        let text = script.text().unwrap_or_default();
        let mut before = "";
        for piece in text.split(['"', '\'']) {
            let is_handled = before.trim_end().trim_end_matches('(').ends_with("events.on");
            if piece.contains('.') && !piece.contains(char::is_whitespace) && !is_handled {
                names.insert(piece.into());
            }
            before = piece;
        }
    }
    names
}

fn unsent_events(subject: &Subject) -> Vec<Fault> {
    let sent: BTreeSet<String> = subject.content.packages.iter().flat_map(|package| possible_events(package)).collect();
    let mut warnings = Vec::new();
    for (key, script) in subject.package.scripts() {
        for mention in mentions(script, "events.on") {
            let Some(event) = mention.name else { continue };
            let Some((owner, _)) = event.split_once('.') else { continue };
            let is_absent = subject.content.find(owner).is_none()
                && (subject.package.manifest.may_use(owner) || subject.library.entries.contains_key(owner));
            // A name may be put together as the script runs, as in `"game." .. outcome`.
            let is_beginning = |name: &String| name.ends_with(['.', '_']) && event.starts_with(name);
            if !is_absent && !sent.contains(&event) && !sent.iter().any(is_beginning) {
                let guess = nearest(&event, &sent).map(|near| format!(" (did you mean {near:?}?)")).unwrap_or_default();
                warnings.push(subject.warning(key, Some(mention.line), format!("nothing sends {event:?}{guess}")));
            }
        }
    }
    warnings
}

fn key_clashes(subject: &Subject) -> Vec<Fault> {
    let id = subject.package.id();
    let mut games = vec![subject.content.game()];
    if subject.library.games_of(id).is_empty() && subject.package.manifest.kind == Kind::Mod {
        games = subject.library.of_kind(Kind::Game).map(|manifest| manifest.id.as_str()).collect();
    }
    let Some(file) = subject.package.files.get("data/input.json") else { return Vec::new() };
    let mut warnings = Vec::new();
    for content in games.into_iter().filter_map(|game| subject.among_chosen_mods(game)) {
        for KeyClash { key, action, other } in content.key_clashes(id, &Default::default()) {
            let message =
                format!("{}: the key {:?} is also that of {}.{}", action.name, key.name(), other.package, other.name);
            let warning = file.fault_at_key(&subject.package.display_path("data/input.json"), &action.name, message);
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
    warnings
}

pub fn warnings(subject: &Subject, usage: &Usage) -> Vec<Fault> {
    let mut warnings = files::unread(subject, usage);
    warnings.extend(unsent_events(subject));
    warnings.extend(key_clashes(subject));
    warnings.extend(colors::warnings(subject));
    warnings.extend(texts::warnings(subject));
    warnings
}
