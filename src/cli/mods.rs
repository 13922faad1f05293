use super::{CommandResult, say};
use crate::app::catalog::inspect;
use crate::content::{Kind, Library, Manifest};
use crate::fault::Fault;
use crate::session::Stop;
use crate::store::{Choices, Home};
use crate::suggest::unknown;
use std::collections::BTreeMap;

/// List the mods, turn them on and off, and see which one set each patched value
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  moonrail mods\n  moonrail mods on gentle")]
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
}

/// A package whose manifest is broken counts as a mod.
fn installed_mods(library: &Library) -> Vec<&String> {
    let is_mod = |id: &&String| library.manifest(id).is_none_or(|manifest| manifest.kind == Kind::Mod);
    library.entries.keys().filter(is_mod).collect()
}

/// A mod that is on can be turned off even if it is gone.
fn check_ids(ids: &[String], enabled: bool, library: &Library, choices: &Choices, home: &Home) -> Result<(), Stop> {
    let installed = installed_mods(library);
    for id in ids {
        let is_turned_off = !enabled && choices.mods.contains(id);
        if !installed.contains(&id) && !is_turned_off {
            let cause = unknown("mod", id, &installed);
            let folder = home.path.join("mods");
            return Err(Stop::Usage(format!("{cause}; to install one, put it in {}", folder.display())));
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

fn print_list(library: &Library, choices: &Choices) {
    let installed = installed_mods(library);
    let inspected = inspect(library, choices);
    let width = installed.iter().map(|id| id.chars().count()).max().unwrap_or_default();
    let mut patched = BTreeMap::new();
    for id in installed {
        let is_on = choices.mods.contains(id);
        let state = if is_on { "on " } else { "off" };
        let description = library.manifest(id).map(|manifest| describe(manifest, library)).unwrap_or_default();
        say(&format!("{state} {id:width$}  {description}\n"));
        match &inspected[id] {
            Err(fault) => say(&format!("    cannot load: {fault}\n")),
            Ok(content) if is_on => patched.extend(&content.data.patched),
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

impl Mods {
    pub fn execute(self) -> CommandResult {
        let enabled = matches!(self.action, Some(Action::On { .. }));
        let ids = match self.action {
            Some(Action::On { ids } | Action::Off { ids }) => ids,
            Some(Action::List) | None => Vec::new(),
        };
        let home = Home::find(!ids.is_empty());
        let library = Library::scan(&home.path);
        let mut warnings = Vec::new();
        let mut choices = home.choices(&mut warnings);
        check_ids(&ids, enabled, &library, &choices, &home)?;

        let change = |choices: &mut Choices| {
            for id in &ids {
                choices.set_mod(id, enabled);
            }
        };
        change(&mut choices);
        let saved = if ids.is_empty() { Ok(()) } else { home.change_choices(&mut warnings, change) };
        for warning in &warnings {
            // A file that could not be read cannot be saved either, and that is said once.
            if saved.as_ref().err() != Some(warning) {
                eprintln!("warning: {warning}");
            }
        }
        saved.map_err(|cause| Fault::new("", cause))?;

        print_list(&library, &choices);
        say(&format!("\nTo install a mod, put its folder or zip in {}\n", home.path.join("mods").display()));
        Ok(true)
    }
}
