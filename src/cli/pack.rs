use super::options::{check_output, find_package};
use super::{CommandResult, say};
use crate::content::{Kind, Library, STANDALONE_MARK, Selection, Source};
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
#[command(after_help = "Examples:\n  moonrail pack ./my_mod\n  moonrail pack ./my_game --standalone")]
pub struct Pack {
    /// A package's folder or id
    #[arg(default_value = ".")]
    path: String,
    /// The file to write [default: ID-VERSION.zip, in the current folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write an executable for this kind of system that plays the game, with all that it needs inside
    #[arg(long)]
    standalone: bool,
}

type Archive = ZipWriter<Cursor<Vec<u8>>>;

/// Adds a package's files, each with `prefix` before its path. `default_output` is the name that its pack would have.
fn add_package(zip: &mut Archive, source: &Source, prefix: &str, default_output: &str) -> Result<(), Box<dyn Error>> {
    // Earlier packs and recordings may lie in the package's folder.
    let is_wanted = |name: &str| name != default_output && !name.ends_with(".zip") && !name.ends_with(".replay");
    for file in source.read(Selection::of(&is_wanted))?.files {
        zip.start_file(format!("{prefix}{}", file.name), SimpleFileOptions::DEFAULT)?;
        zip.write_all(&file.bytes.unwrap_or_default())?;
    }
    Ok(())
}

fn write_zip(library: &Library, id: &str, default_output: &str, output: &Path) -> Result<(), Box<dyn Error>> {
    let mut zip = Archive::new(Cursor::default());
    add_package(&mut zip, &library.entries[id].source, "", default_output)?;
    write_atomically(output, zip.finish()?.get_ref())?;
    Ok(())
}

/// Writes this executable, followed by a zip that has a folder for the game and for each package that it needs.
fn write_standalone(library: &Library, game: &str, default_output: &str, output: &Path) -> Result<(), Box<dyn Error>> {
    let mut ids = vec![game];
    ids.extend(library.closure(game).into_iter().filter(|id| *id != game));
    let mut zip = Archive::new(Cursor::default());
    for id in &ids {
        add_package(&mut zip, &library.entries[*id].source, &format!("{id}/"), default_output)?;
    }
    zip.set_comment(format!("{STANDALONE_MARK}{}", ids.join(" ")))?;

    let executable = std::env::current_exe()?;
    let mut bytes = std::fs::read(&executable)?;
    bytes.extend(zip.finish()?.into_inner());
    write_atomically(output, &bytes)?;
    if let Destination::File(path) = Destination::of(output)? {
        std::fs::set_permissions(path, executable.metadata()?.permissions())?;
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
        let ending = if self.standalone { std::env::consts::EXE_SUFFIX } else { ".zip" };
        let default_output = format!("{id}-{}{ending}", manifest.version);
        let output = self.output.unwrap_or_else(|| default_output.clone().into());
        check_output("--output", Some(&output))?;
        if super::check::report_faults(&id, &mut loader)? > 0 {
            return Err(Fault::new("", "nothing was packed").into());
        }
        let destination = Destination::of(&output).map_err(|error| Fault::new(output.display(), error))?;
        let written = if self.standalone {
            write_standalone(&loader.library, &id, &default_output, &output)
        } else {
            write_zip(&loader.library, &id, &default_output, &output)
        };
        written.map_err(|error| Fault::new(output.display(), error))?;
        if destination != Destination::StandardOutput {
            say(&format!("{}\n", output.display()));
        }
        Ok(true)
    }
}
