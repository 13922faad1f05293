//! Putting packages in the player's folder, and taking them out.

use crate::content::{Kind, Library, MENU, Manifest, Package, Selection, Source, folder_name, packages_in};
use crate::fault::Fault;
use crate::store::{Home, write_atomically};
use std::error::Error;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;

/// Where a package that is a folder goes when it is removed, since it may be the only copy of someone's work.
const REMOVED: &str = "removed";

/// A package that has been read, and may be installed.
#[derive(Clone)]
pub struct Candidate {
    source: Source,
    pub manifest: Manifest,
    /// The version that is installed now.
    pub installed_version: Option<String>,
    destination: PathBuf,
}

fn zip_of(source: &Source) -> Result<Vec<u8>, Box<dyn Error>> {
    if let Source::Zip { path, .. } = source {
        return Ok(std::fs::read(path)?);
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let is_wanted = |name: &str| !name.ends_with(".zip") && !name.ends_with(".replay");
    for file in source.read(Selection::of(&is_wanted))?.files {
        zip.start_file(file.name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(&file.bytes.unwrap_or_default())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A path in `folder` that nothing has yet: `STEM.ENDING`, or else `STEM-2.ENDING` and so on.
pub fn unused_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}{ending}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}{ending}"));
    }
    path
}

impl Candidate {
    /// Fails if the package at `path`, a zip or a folder, could not be read or would not be the one that loads.
    pub fn read(path: &Path, home: &Home) -> Result<Self, Fault> {
        let source = Source::at(path);
        let package = Package::read(&source, None)?;
        package.check_links()?;
        let manifest = package.manifest;
        let Manifest { id, version, .. } = &manifest;
        let refuse = |cause: String| Err(Fault::new(source.label(), cause));
        if let Some(cause) = manifest.needs_newer_moonrail() {
            return refuse(format!("{id:?} {cause}"));
        }
        let library = Library::scan(&home.path);
        let mut destination = unused_path(&home.path.join("mods"), &format!("{id}-{version}"), ".zip");
        let mut installed_version = None;
        if let Some(entry) = library.entries.get(id) {
            if entry.is_bundled() {
                return refuse(format!("the id {id:?} is that of a package that comes with Moonrail"));
            }
            let advice = format!("first use `moonrail mods remove {id}`");
            let place = entry.source.label();
            match (&entry.manifest, &entry.source) {
                (Err(_), _) => return refuse(format!("{place} has its id, and cannot be read ({advice})")),
                (Ok(other), _) if other.version > *version && other.needs_newer_moonrail().is_none() => {
                    return refuse(format!("{id} {} is installed, and is newer ({advice})", other.version));
                }
                (Ok(other), Source::Zip { path, .. }) if other.version == *version => destination = path.clone(),
                (Ok(other), _) if other.version == *version => {
                    return refuse(format!("{id} {version} is installed already, as the folder {place}"));
                }
                (Ok(_), _) => {}
            }
            installed_version = library.manifest(id).map(|other| other.version.to_string());
        }
        Ok(Self { source, manifest, installed_version, destination })
    }

    /// An update stays as it was. A mod for the menu could change the player's choices, so it is only ever turned on
    /// by itself.
    pub fn should_be_turned_on(&self, library: &Library) -> bool {
        let is_for_menu = library.games_of(&self.manifest.id).contains(&MENU);
        self.manifest.kind == Kind::Mod && self.installed_version.is_none() && !is_for_menu
    }

    pub fn install(&self) -> Result<(), Fault> {
        let bytes = zip_of(&self.source).map_err(|error| Fault::new(self.source.label(), error))?;
        write_atomically(&self.destination, &bytes).map_err(|cause| Fault::new("", cause))
    }
}

/// Takes every version of a package out of the player's folder. Returns a line for each, which says what became of it.
pub fn remove(id: &str, home: &Home) -> Result<Vec<String>, Fault> {
    let mut report = Vec::new();
    for source in packages_in(&home.path.join("mods")) {
        let own_id = Package::read_manifest(&source).map_or_else(|_| folder_name(&source), |manifest| manifest.id);
        let Some(path) = source.path().filter(|_| own_id == id) else { continue };
        let fault = |error: std::io::Error| Fault::new(path.display(), format!("could not be removed: {error}"));
        if path.is_dir() {
            let folder = home.path.join(REMOVED);
            let kept = unused_path(&folder, &path.file_name().unwrap_or_default().to_string_lossy(), "");
            std::fs::create_dir_all(folder).and_then(|()| std::fs::rename(path, &kept)).map_err(fault)?;
            report.push(format!("Moved {} to {}", path.display(), kept.display()));
        } else {
            std::fs::remove_file(path).map_err(fault)?;
            report.push(format!("Deleted {}", path.display()));
        }
    }
    Ok(report)
}
