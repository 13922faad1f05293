use super::options::subject;
use super::{Outcome, say};
use crate::content::{Loader, Package, Sources};
use crate::fault::Fault;
use crate::script::compile::{compile_file, precompile};
use crate::session::{Launch, Means, Session, Stop, survey};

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

fn file_faults(package: &Package) -> Vec<Fault> {
    let is_script = |path: &str| path.ends_with(".lua");
    precompile(package.files.iter().filter(|(path, _)| is_script(path)).map(|(_, file)| &**file));
    let files = package.files.iter().filter_map(|(path, file)| match is_script(path) {
        true => compile_file(file)
            .as_ref()
            .err()
            .map(|error| Fault::new(package.display_path(path), &error.message).at(error.line, &file.bytes)),
        // A spec may keep broken files to try.
        false => package.json(file).err().filter(|_| !path.starts_with("tests/")),
    });
    let assets = package.assets.iter().filter_map(|(path, asset)| {
        asset.probe().as_ref().err().map(|cause| Fault::new(package.display_path(path), cause))
    });
    files.chain(assets).collect()
}

pub fn warn_of_links(sources: &Sources) {
    for warning in sources.link_warnings() {
        eprintln!("warning: {warning}");
    }
}

/// Prints what is wrong with a package, and returns how many faults it has.
pub fn report_faults(id: &str, loader: &mut Loader) -> Result<usize, Stop> {
    let sources = std::sync::Arc::new(loader.load()?);
    warn_of_links(&sources);
    let mut faults = sources.package(id).map(|one| file_faults(one)).unwrap_or_default();
    let levels = survey(&sources, &loader.game).map(|content| content.levels).unwrap_or_default();
    let own = levels.into_iter().filter(|level| !level.own && level.package.as_deref().unwrap_or(&loader.game) == id);
    for level in [None].into_iter().chain(own.map(|level| Some(level.id))) {
        let launch = Launch { seed: Some(1), level, ..Launch::default() };
        let session = Session::with_loader(launch, loader.clone(), Means::default())?;
        for fault in session.run.iter().flat_map(|run| run.standing_faults()).chain(&session.halted) {
            if !faults.iter().any(|known| {
                (&known.file, known.line) == (&fault.file, fault.line) && fault.message.starts_with(&known.message)
            }) {
                faults.push(fault.clone());
            }
        }
    }
    faults.iter().for_each(|fault| eprintln!("{}", fault.report()));
    Ok(faults.len())
}

impl Check {
    pub fn execute(self) -> Outcome {
        let (id, mut loader) = subject(&self.path)?;
        let count = report_faults(&id, &mut loader)?;
        say(&match count {
            0 => format!("{id}: no faults\n"),
            1 => format!("{id}: 1 fault\n"),
            _ => format!("{id}: {count} faults\n"),
        });
        Ok(count == 0)
    }
}
