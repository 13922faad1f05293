use super::lint::{self, Subject, Usage};
use super::options::find_package;
use super::{CommandResult, say};
use crate::asset::AssetKind;
use crate::content::{Loader, Package, Sources, is_locale_file, survey};
use crate::fault::Fault;
use crate::script::compile::Script;
use crate::session::{Launch, Session, SessionOptions, Stop};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Find faults in a package without playing it
///
/// It compiles every script, reads every data file, level and asset, applies the patches, and loads and starts the
/// package, once alone and once with each of its levels. It warns of files that nothing will read, events that
/// nothing sends, keys that another package has, bad colours in patches, and texts that are missing or stale.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  moonrail check ./my_mod")]
pub struct Check {
    /// A package's folder, zip or id
    #[arg(default_value = ".")]
    path: String,
}

fn is_script(path: &str) -> bool {
    path.ends_with(".lua")
}

#[derive(Default)]
struct Findings {
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
}

/// The scripts that do not compile, the JSON that does not parse and the assets that do not decode.
fn check_files(package: &Package, usage: &Usage) -> Findings {
    let scripts = package.files.iter().filter(|(path, _)| is_script(path));
    Script::parse_all(&Vec::from_iter(scripts.map(|(_, file)| file.as_ref())));
    let mut faults = Vec::new();
    let mut warnings = Vec::new();
    for (path, file) in &package.files {
        // A spec may keep broken JSON, to test how the game takes it. Loading reads the texts.
        let is_json_to_check = !path.starts_with("tests/") && !is_locale_file(path) && !Package::is_plain_text(path);
        let found = if usage.is_needed(path) { &mut faults } else { &mut warnings };
        if is_script(path) {
            if let Err(error) = Script::of(file) {
                found.push(Fault::new(package.display_path(path), &error.message).at(error.line, &file.bytes));
            }
        } else if is_json_to_check && let Err(fault) = package.check_json(file) {
            found.push(fault);
        }
    }
    if let Some(Err(cause)) = package.thumbnail() {
        faults.push(Fault::new(package.display_path("mod.json"), format!("thumbnail: {cause}")));
    }
    if let Some(Err(cause)) = package.icon() {
        faults.push(Fault::new(package.display_path("mod.json"), format!("icon: {cause}")));
    }
    for (path, asset) in &package.assets {
        if let Some(fault) = package.shader_fault(path) {
            faults.push(fault);
        } else if let Err(cause) = asset.probe() {
            faults.push(Fault::new(package.display_path(path), cause));
        } else if AssetKind::of(path) == Some(AssetKind::Model) {
            let ignored = asset.model().unwrap_or_default().ignored;
            warnings.extend(ignored.into_iter().map(|what| Fault::new(package.display_path(path), what)));
        }
    }
    Findings { faults, warnings }
}

/// The faults of overriding the assets of installed packages that it does not depend on.
fn override_faults(subject: &Subject) -> Vec<Fault> {
    let owners: BTreeSet<&str> = subject.package.overrides().filter_map(|(asset, _)| asset.split('/').next()).collect();
    let absent = owners.into_iter().filter(|owner| subject.content.find(owner).is_none());
    let left_out = absent.filter_map(|owner| subject.beside(owner)).flat_map(|content| content.left_out);
    left_out.filter(|fault| fault.package.as_deref() == Some(subject.package.id())).collect()
}

/// All that can be told without running a script.
fn examine(id: &str, sources: &Arc<Sources>, loader: &Loader) -> Findings {
    let Some(package) = sources.package(id) else { return Findings::default() };
    let content = survey(sources, &loader.game).ok().filter(|content| content.find(id).is_some());
    let usage = Usage::of(package, content.as_ref());
    let mut findings = check_files(package, &usage);
    if let Some(content) = &content {
        let subject = Subject { package, content, library: &loader.library };
        findings.faults.extend(override_faults(&subject));
        findings.warnings.extend(lint::warnings(&subject, &usage));
    }
    findings
}

/// The ids of the levels that the package `id` brings. Bundled levels that are in no package count as the game's.
fn levels_of(id: &str, sources: &Arc<Sources>, game: &str) -> Vec<String> {
    let Ok(content) = survey(sources, game) else { return Vec::new() };
    let mut ids = Vec::new();
    for level in content.levels {
        let owner = level.package.as_deref().unwrap_or(game);
        if owner == id && !level.own {
            ids.push(level.id);
        }
    }
    ids
}

/// The faults of loading and starting the game.
fn start_faults(loader: &Loader, level: Option<String>) -> Result<Vec<Fault>, Stop> {
    let launch = Launch { seed: Some(1), level, ..Launch::default() };
    let session = Session::with_loader(launch, loader.clone(), SessionOptions::default())?;
    let mut faults = Vec::new();
    if let Some(run) = session.run() {
        faults.extend(run.standing_faults());
    }
    faults.extend(session.halted);
    Ok(faults)
}

/// A fault of a run may add to the message, as in saying that the mod was set aside.
fn repeats(fault: &Fault, known: &Fault) -> bool {
    fault.file == known.file && fault.line == known.line && fault.message.starts_with(&known.message)
}

pub fn warn_of_links(sources: &Sources) {
    for warning in sources.link_warnings() {
        eprintln!("warning: {warning}");
    }
}

/// Prints what is wrong with a package, and returns how many faults it has.
pub fn report_faults(id: &str, loader: &mut Loader) -> Result<usize, Stop> {
    let sources = Arc::new(loader.load()?);
    warn_of_links(&sources);
    let Findings { mut faults, warnings } = examine(id, &sources, loader);
    let mut found = start_faults(loader, None)?;
    for level in levels_of(id, &sources, &loader.game) {
        found.extend(start_faults(loader, Some(level))?);
    }
    for fault in found {
        if !faults.iter().any(|known| repeats(&fault, known)) {
            faults.push(fault);
        }
    }
    for warning in warnings.iter().filter(|warning| !faults.iter().any(|fault| repeats(fault, warning))) {
        eprintln!("warning: {warning}");
    }
    for fault in &faults {
        eprintln!("{}", fault.report());
    }
    Ok(faults.len())
}

impl Check {
    pub fn execute(self) -> CommandResult {
        let (id, mut loader) = find_package(&self.path)?;
        let count = report_faults(&id, &mut loader)?;
        say(&match count {
            0 => format!("{id}: no faults\n"),
            1 => format!("{id}: 1 fault\n"),
            _ => format!("{id}: {count} faults\n"),
        });
        Ok(count == 0)
    }
}
