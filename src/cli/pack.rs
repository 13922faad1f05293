use super::options::{check_output, find_package};
use super::runtime::Runtime;
use super::{CommandResult, say};
use crate::content::{Kind, Library, Package, Selection, Source, Standalone};
use crate::fault::Fault;
use crate::session::Stop;
use crate::store::{Destination, write_atomically};
use std::error::Error;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Check a package and write it as a zip, or a game as one executable
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  moonrail pack ./my_mod\n  moonrail pack ./my_game --standalone\n  \
    moonrail pack ./my_game --standalone --runtime moonrail.exe")]
pub struct Pack {
    /// A package's folder or id
    #[arg(default_value = ".")]
    path: String,
    /// The file to write [default: ID-VERSION.zip, in the current folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write an executable that plays the game, with all that it needs inside
    #[arg(long)]
    standalone: bool,
    /// The Moonrail executable to build it on, such as the one for Windows [default: this one]
    #[arg(long, value_name = "FILE", requires = "standalone")]
    runtime: Option<PathBuf>,
}

type Archive = ZipWriter<Cursor<Vec<u8>>>;

/// Adds a package's files, each with `prefix` before its path. `stem` is the name of its packs, without an ending.
fn add_package(zip: &mut Archive, source: &Source, prefix: &str, stem: &str) -> Result<(), Box<dyn Error>> {
    // Earlier packs and recordings may lie in the package's folder.
    let is_wanted =
        |name: &str| name != stem && ![".zip", ".exe", ".replay"].iter().any(|ending| name.ends_with(ending));
    for file in source.read(Selection::of(&is_wanted))?.files {
        zip.start_file(format!("{prefix}{}", file.name), SimpleFileOptions::DEFAULT)?;
        zip.write_all(&file.bytes.unwrap_or_default())?;
    }
    Ok(())
}

fn write_zip(library: &Library, id: &str, stem: &str, output: &Path) -> Result<(), Box<dyn Error>> {
    let mut zip = Archive::new(Cursor::default());
    add_package(&mut zip, &library.entries[id].source, "", stem)?;
    write_atomically(output, zip.finish()?.get_ref())?;
    Ok(())
}

/// Writes the runtime, followed by a zip that has a folder for the game and for each package that it needs.
fn write_standalone(
    library: &Library,
    game: &str,
    mut runtime: Runtime,
    stem: &str,
    output: &Path,
) -> Result<(), Box<dyn Error>> {
    let mut ids = vec![game];
    ids.extend(library.closure(game).into_iter().filter(|id| *id != game));
    let mut zip = Archive::new(Cursor::default());
    for id in &ids {
        add_package(&mut zip, &library.entries[*id].source, &format!("{id}/"), stem)?;
    }
    zip.set_comment(Standalone::comment(&ids))?;

    let package = Package::read(&library.entries[game].source, None).map_err(|fault| fault.to_string())?;
    if let Some(icon) = package.icon() {
        runtime.set_icon(&icon?)?;
    }
    let mut bytes = runtime.bytes;
    bytes.extend(zip.finish()?.into_inner());
    write_atomically(output, &bytes)?;
    #[cfg(unix)]
    if let Destination::File(path) = Destination::of(output)? {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

impl Pack {
    pub fn execute(self) -> CommandResult {
        let (id, mut loader) = find_package(&self.path)?;
        let manifest = loader.library.entries[&id].manifest.clone()?;
        if self.standalone && manifest.kind != Kind::Game {
            return Err(Stop::Usage(format!("--standalone needs a game, and {id:?} is not one")));
        }
        let runtime = if self.standalone { Some(Runtime::read(self.runtime.as_deref())?) } else { None };
        let stem = format!("{id}-{}", manifest.version);
        let ending = runtime.as_ref().map_or(".zip", Runtime::ending);
        let output = self.output.unwrap_or_else(|| format!("{stem}{ending}").into());
        check_output("--output", Some(&output))?;
        if let Some(runtime) = &runtime {
            runtime.check_name(&output)?;
        }
        if super::check::report_faults(&id, &mut loader)? > 0 {
            return Err(Fault::new("", "nothing was packed").into());
        }
        let destination = Destination::of(&output).map_err(|error| Fault::new(output.display(), error))?;
        let written = match runtime {
            Some(runtime) => write_standalone(&loader.library, &id, runtime, &stem, &output),
            None => write_zip(&loader.library, &id, &stem, &output),
        };
        written.map_err(|error| Fault::new(output.display(), error))?;
        if destination != Destination::StandardOutput {
            say(&format!("{}\n", output.display()));
        }
        Ok(true)
    }
}
