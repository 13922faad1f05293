use super::{Outcome, say};
use crate::app::catalog::inspect;
use crate::content::{Kind, Library};
use crate::fault::Fault;
use crate::session::Stop;
use crate::store::Home;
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

impl Mods {
    pub fn execute(self) -> Outcome {
        let (ids, enabled) = match self.action {
            Some(Action::On { ids }) => (ids, true),
            Some(Action::Off { ids }) => (ids, false),
            Some(Action::List) | None => (Vec::new(), false),
        };
        let (home, mut told) = (Home::find(!ids.is_empty()), Vec::new());
        let (library, mut choices) = (Library::scan(&home.path), home.choices(&mut told));
        let is_mod = |id: &&String| library.manifest(id).is_none_or(|manifest| manifest.kind == Kind::Mod);
        let installed: Vec<&String> = library.entries.keys().filter(is_mod).collect();
        if let Some(id) = ids.iter().find(|id| !installed.contains(id) && (enabled || !choices.mods.contains(*id))) {
            let folder = home.path.join("mods");
            return Err(Stop::Usage(format!(
                "{}; to install one, put it in {}",
                unknown("mod", id, &installed),
                folder.display()
            )));
        }
        let change = |all: &mut crate::store::Choices| {
            all.mods.retain(|id| !ids.contains(id));
            all.mods.extend(ids.iter().filter(|_| enabled).cloned());
        };
        change(&mut choices);
        let saved = if ids.is_empty() { Ok(()) } else { home.change_choices(&mut told, change) };
        told.iter().filter(|text| saved.as_ref().err() != Some(text)).for_each(|text| eprintln!("warning: {text}"));
        saved.map_err(|cause| Fault::new("", cause))?;

        let (inspected, mut patched) = (inspect(&library, &choices), BTreeMap::new());
        let width = installed.iter().map(|id| id.chars().count()).max().unwrap_or_default();
        for id in installed {
            let (is_on, games) = (choices.mods.contains(id), library.games_of(id).join(", "));
            let about = library.manifest(id).map(|manifest| {
                let games = if games.is_empty() { "any game" } else { &games };
                format!("{} for {games}: {}", manifest.version, manifest.description)
            });
            let about = about.unwrap_or_default();
            say(&format!("{} {id:width$}  {}\n", if is_on { "on " } else { "off" }, about.trim_end_matches(": ")));
            match &inspected[id] {
                Err(fault) => say(&format!("    cannot load: {fault}\n")),
                Ok(content) if is_on => patched.extend(&content.data.patched),
                Ok(_) => {}
            }
        }
        if !patched.is_empty() {
            say("\nPatched values:\n");
            for (place, patched) in patched {
                say(&format!("  {place} = {}  (set by {})\n", patched.value, patched.by));
            }
        }
        say(&format!("\nTo install a mod, put its folder or zip in {}\n", home.path.join("mods").display()));
        Ok(true)
    }
}
