use super::{CommandResult, say};
use crate::app::catalog::{Inspections, Reach};
use crate::app::install::{self, Candidate};
use crate::content::{KeyClash, Kind, Library, Manifest};
use crate::fault::Fault;
use crate::session::Stop;
use crate::store::{Choices, Home};
use crate::suggest::unknown;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// List, install and remove mods, turn them on and off, and see what each one changes
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  moonrail mods\n  moonrail mods on gentle\n  moonrail mods install my_mod-1.0.0.zip"
)]
pub struct Mods {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List them; this is the default
    List,
    /// Turn mods on
    #[command(alias = "enable")]
    On {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Turn mods off
    #[command(alias = "disable")]
    Off {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Copy a mod or a game into the player's folder, and turn a new mod on
    Install {
        /// A zip or a folder
        file: PathBuf,
    },
    /// Take every version of a mod or a game out of the player's folder. Its saved data stays
    #[command(alias = "uninstall")]
    Remove { id: String },
}

/// A package whose manifest is broken counts as a mod.
fn installed_mods(library: &Library) -> Vec<&String> {
    let is_mod = |id: &&String| library.manifest(id).is_none_or(|manifest| manifest.kind == Kind::Mod);
    library.entries.keys().filter(is_mod).collect()
}

/// A mod that is on can be turned off even if it is gone.
fn check_ids(ids: &[String], enabled: bool, library: &Library, choices: &Choices) -> Result<(), Stop> {
    let installed = installed_mods(library);
    for id in ids {
        let is_turned_off = !enabled && choices.mods.contains(id);
        if !installed.contains(&id) && !is_turned_off {
            let cause = unknown("mod", id, &installed);
            return Err(Stop::Usage(format!("{cause}; to install one, use `moonrail mods install FILE`")));
        }
    }
    Ok(())
}

fn describe(manifest: &Manifest, library: &Library) -> String {
    let games = library.games_of(&manifest.id).join(", ");
    let games = if games.is_empty() { "any game" } else { &games };
    let text = format!("{} for {games}: {}", manifest.version, manifest.description);
    text.trim_end_matches(": ").into()
}

fn print_reach(reach: &Reach) {
    let mut overrides = Vec::new();
    for item in &reach.overrides {
        overrides.push(match &item.beaten_by {
            Some(winner) => format!("{} (but {winner} loads later, and wins)", item.asset),
            None => item.asset.clone(),
        });
    }
    let wraps = Vec::from_iter(reach.wraps.iter().cloned());
    let lists =
        [("patches", &reach.patches), ("overrides", &overrides), ("wraps", &wraps), ("translates", &reach.translates)];
    for (verb, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
        say(&format!("    {verb} {}\n", items.join(", ")));
    }
}

fn print_list(library: &Library, choices: &Choices) {
    let installed = installed_mods(library);
    let inspections = Inspections::new(library, choices);
    let width = installed.iter().map(|id| id.chars().count()).max().unwrap_or_default();
    let mut patched = BTreeMap::new();
    for id in installed {
        let is_on = choices.mods.contains(id);
        let state = if is_on { "on " } else { "off" };
        let description = library.manifest(id).map(|manifest| describe(manifest, library)).unwrap_or_default();
        say(&format!("{state} {id:width$}  {description}\n"));
        for other in &library.entries[id].passed_over {
            let why = other.manifest.needs_newer_moonrail().unwrap_or_else(|| "is older".into());
            say(&format!("    not loaded: {} in {}, which {why}\n", other.manifest.version, other.source.label()));
        }
        match &inspections.by_id[id] {
            Err(fault) => say(&format!("    cannot load: {fault}\n")),
            Ok(content) if is_on => {
                patched.extend(&content.data.patched);
                print_reach(&inspections.reach(id));
                for KeyClash { key, action, other } in inspections.key_clashes(id, choices) {
                    say(&format!(
                        "    {} shares the key {} with {}.{}\n",
                        action.name,
                        key.name(),
                        other.package,
                        other.name
                    ));
                }
            }
            Ok(_) => {}
        }
    }
    if !patched.is_empty() {
        say("\nPatched values:\n");
        for (path, patch) in patched {
            say(&format!("  {path} = {}  (set by {})\n", patch.value, patch.by));
        }
    }
}

/// Turns mods on or off in the player's folder. `warnings` are those of reading the choices before.
fn set_mods(home: &Home, ids: &[String], enabled: bool, mut warnings: Vec<String>) -> Result<(), Fault> {
    let change = |choices: &mut Choices| {
        for id in ids {
            choices.set_mod(id, enabled);
        }
    };
    let saved = if ids.is_empty() { Ok(()) } else { home.change_choices(&mut warnings, change) };
    for warning in &warnings {
        // A file that could not be read cannot be saved either, and that is said once.
        if saved.as_ref().err() != Some(warning) {
            eprintln!("warning: {warning}");
        }
    }
    saved.map_err(|cause| Fault::new("", cause))
}

fn switch_and_list(ids: &[String], enabled: bool) -> CommandResult {
    let home = Home::find(!ids.is_empty());
    let library = Library::scan(&home.path);
    let mut warnings = Vec::new();
    let mut choices = home.choices(&mut warnings);
    check_ids(ids, enabled, &library, &choices)?;
    set_mods(&home, ids, enabled, warnings)?;
    for id in ids {
        choices.set_mod(id, enabled);
    }
    print_list(&library, &choices);
    let folder = home.path.join("mods");
    say(&format!("\nTo install a mod, use `moonrail mods install FILE`, or put it in {}\n", folder.display()));
    Ok(true)
}

fn install(file: &Path) -> CommandResult {
    if let Err(error) = file.metadata() {
        return Err(Stop::Usage(format!("{}: {error}", file.display())));
    }
    let home = Home::find(true);
    let candidate = Candidate::read(file, &home)?;
    candidate.install()?;
    let Manifest { id, version, .. } = &candidate.manifest;
    let library = Library::scan(&home.path);
    if candidate.should_be_turned_on(&library) {
        set_mods(&home, std::slice::from_ref(id), true, Vec::new())?;
        say(&format!("Installed {id} {version}, and turned it on\n"));
    } else if let Some(old) = &candidate.installed_version {
        say(&format!("Updated {id} from {old} to {version}\n"));
    } else {
        say(&format!("Installed {id} {version}\n"));
    }
    if let Some(Err(fault)) = Inspections::new(&library, &home.choices(&mut Vec::new())).by_id.get(id) {
        eprintln!("warning: it cannot load yet: {fault}");
    }
    Ok(true)
}

fn remove(id: &str) -> CommandResult {
    let home = Home::find(true);
    let report = install::remove(id, &home)?;
    let library = Library::scan(&home.path);
    if report.is_empty() && library.entries.contains_key(id) {
        return Err(Stop::Usage(format!("{id:?} comes with Moonrail, so it can only be turned off")));
    }
    if report.is_empty() {
        let installed = library.entries.iter().filter(|(_, entry)| !entry.is_bundled());
        return Err(Stop::Usage(unknown("installed package", id, installed.map(|(id, _)| id))));
    }
    say(&(report.join("\n") + "\n"));
    if !library.entries.contains_key(id) {
        set_mods(&home, &[id.into()], false, Vec::new())?;
    }
    Ok(true)
}

impl Mods {
    pub fn execute(self) -> CommandResult {
        match self.action {
            None | Some(Action::List) => switch_and_list(&[], false),
            Some(Action::On { ids }) => switch_and_list(&ids, true),
            Some(Action::Off { ids }) => switch_and_list(&ids, false),
            Some(Action::Install { file }) => install(&file),
            Some(Action::Remove { id }) => remove(&id),
        }
    }
}
