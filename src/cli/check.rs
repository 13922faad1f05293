use super::options::find_package;
use super::{CommandResult, say};
use crate::content::survey;
use crate::content::{Loader, Package, Sources};
use crate::fault::Fault;
use crate::script::compile::Script;
use crate::session::{Launch, Session, SessionOptions, Stop};
use std::sync::Arc;

/// Find faults in a package without playing it
///
/// It compiles every script, reads every data file, level and asset, applies the patches, and loads and starts the
/// package, once alone and once with each of its levels.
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

/// The scripts that do not compile, the JSON that does not parse and the assets that do not decode.
fn file_faults(package: &Package) -> Vec<Fault> {
    let scripts = package.files.iter().filter(|(path, _)| is_script(path));
    Script::parse_all(&Vec::from_iter(scripts.map(|(_, file)| file.as_ref())));
    let mut faults = Vec::new();
    for (path, file) in &package.files {
        // A spec may keep broken JSON, to test how the game takes it.
        let may_be_broken = path.starts_with("tests/");
        if is_script(path) {
            if let Err(error) = Script::of(file) {
                faults.push(Fault::new(package.display_path(path), &error.message).at(error.line, &file.bytes));
            }
        } else if !may_be_broken && let Err(fault) = package.check_json(file) {
            faults.push(fault);
        }
    }
    for (path, asset) in &package.assets {
        if let Err(cause) = asset.probe() {
            faults.push(Fault::new(package.display_path(path), cause));
        }
    }
    faults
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
    let mut faults = match sources.package(id) {
        Some(package) => file_faults(package),
        None => Vec::new(),
    };
    let mut found = start_faults(loader, None)?;
    for level in levels_of(id, &sources, &loader.game) {
        found.extend(start_faults(loader, Some(level))?);
    }
    for fault in found {
        if !faults.iter().any(|known| repeats(&fault, known)) {
            faults.push(fault);
        }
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
