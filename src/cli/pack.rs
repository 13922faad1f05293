use super::options::{check_output, subject};
use super::{Outcome, say};
use crate::content::{Kind, STANDALONE_MARK, Selection, Source};
use crate::fault::Fault;
use crate::session::Stop;
use crate::store::{Destination, write_atomically};
use std::error::Error;
use std::io::{Cursor, Write};
use std::path::PathBuf;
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

fn add(zip: &mut Archive, source: &Source, folder: &str, skip: &str) -> Result<(), Box<dyn Error>> {
    // An earlier pack may lie in the folder.
    let wanted = |name: &str| name != skip && !name.ends_with(".zip") && !name.ends_with(".replay");
    for file in source.read(Selection::of(&wanted))?.files {
        zip.start_file(format!("{folder}{}", file.name), SimpleFileOptions::DEFAULT)?;
        zip.write_all(&file.bytes.unwrap_or_default())?;
    }
    Ok(())
}

impl Pack {
    pub fn execute(self) -> Outcome {
        let (id, mut loader) = subject(&self.path)?;
        let manifest = loader.library.entries[&id].manifest.clone()?;
        if self.standalone && manifest.kind != Kind::Game {
            return Err(Stop::Usage(format!("--standalone needs a game, and {id:?} is not one")));
        }
        let ending = if self.standalone { std::env::consts::EXE_SUFFIX } else { ".zip" };
        let name = format!("{id}-{}{ending}", manifest.version);
        let output = self.output.unwrap_or_else(|| name.clone().into());
        check_output("--output", Some(&output))?;
        if super::check::report_faults(&id, &mut loader)? > 0 {
            return Err(Fault::new("", "nothing was packed").into());
        }
        let library = &loader.library;
        let destination = Destination::of(&output).map_err(|error| Fault::new(output.display(), error))?;
        let pack = || -> Result<(), Box<dyn Error>> {
            let (mut zip, mut bytes) = (Archive::new(Cursor::default()), Vec::new());
            if self.standalone {
                let needed = library.closure(&id).into_iter().filter(|other| *other != id);
                let ids: Vec<&str> = [id.as_str()].into_iter().chain(needed).collect();
                ids.iter().try_for_each(|id| add(&mut zip, &library.entries[*id].source, &format!("{id}/"), &name))?;
                zip.set_comment(format!("{STANDALONE_MARK}{}", ids.join(" ")))?;
                bytes = std::fs::read(std::env::current_exe()?)?;
            } else {
                add(&mut zip, &library.entries[&id].source, "", &name)?;
            }
            bytes.extend(zip.finish()?.into_inner());
            write_atomically(&output, &bytes)?;
            if self.standalone
                && let Destination::File(path) = &destination
            {
                std::fs::set_permissions(path, std::env::current_exe()?.metadata()?.permissions())?;
            }
            Ok(())
        };
        pack().map_err(|error| Fault::new(output.display(), error))?;
        if destination != Destination::StandardOutput {
            say(&format!("{}\n", output.display()));
        }
        Ok(true)
    }
}
