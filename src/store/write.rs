//! Writing a file whole or not at all, and removing the temporary files that a killed process leaves.

use super::Home;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A temporary file's name is these two with random letters between, which no file of the player's is called.
const TEMPORARY_PREFIX: &str = ".moonrail-";
const TEMPORARY_SUFFIX: &str = ".unfinished";
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What a path leads to, once its links are followed.
#[derive(Debug, PartialEq)]
pub enum Destination {
    /// An ordinary file, which need not exist yet.
    File(PathBuf),
    StandardOutput,
    StandardError,
    /// A pipe, a device or an open descriptor. It can be written to, but not replaced.
    Stream,
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        let descriptors = Path::new("/dev/fd").canonicalize().ok();
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let folder = path.parent().unwrap_or(&path);
            // A descriptor may lead on to an ordinary file, but whoever holds it would not see a replacement.
            if descriptors.is_some() && folder.canonicalize().ok() == descriptors {
                return Ok(match path.file_name().and_then(|number| number.to_str()) {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream,
                });
            }
            if !path.is_symlink() {
                let is_stream = path.metadata().is_ok_and(|metadata| !metadata.is_file());
                return Ok(if is_stream { Self::Stream } else { Self::File(path) });
            }
            path = folder.join(path.read_link()?);
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// Afterwards the file holds all of `bytes`, or is as it was. A link stays, and what it leads to is written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write(path, bytes).map_err(|error| format!("could not save {}: {error}", path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    match Destination::of(path)? {
        Destination::File(path) => replace(&path, bytes),
        Destination::StandardOutput => write_stream(io::stdout(), bytes),
        Destination::StandardError => write_stream(io::stderr(), bytes),
        Destination::Stream => write_stream(File::options().append(true).open(path)?, bytes),
    }
}

fn write_stream(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes)?;
    stream.flush()
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut temporary = locked_temporary_file(folder)?;
    let file = temporary.as_file_mut();
    #[cfg(unix)]
    if let Ok(old) = path.metadata() {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and some file systems keep neither of these.
        fchown(&*file, Some(old.uid()), Some(old.gid())).ok();
        file.set_permissions(old.permissions()).ok();
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    put_in_place(temporary, path)
}

#[cfg(not(windows))]
fn put_in_place(temporary: NamedTempFile, path: &Path) -> io::Result<()> {
    temporary.persist(path)?;
    File::open(path.parent().unwrap_or(path))?.sync_all()
}

/// Windows refuses while another program has the old file open, as a second copy of Moonrail or a virus scanner does
/// for a moment. Its locks also keep readers out, so the new file is closed first.
#[cfg(windows)]
fn put_in_place(temporary: NamedTempFile, path: &Path) -> io::Result<()> {
    let temporary = temporary.into_temp_path();
    for milliseconds in [1, 5, 20, 100, 400] {
        if fs::rename(&temporary, path).is_ok() {
            return Ok(());
        }
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
    }
    fs::rename(&temporary, path)
}

/// The lock shows that the writer is alive, since the system lifts it when the process ends.
fn locked_temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .suffix(TEMPORARY_SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // Where a file system has no locks, `remove_if_abandoned` gets none either, and leaves the file alone.
        temporary.as_file().lock().ok();
        // Another copy that started just before the lock was taken may have removed it.
        if temporary.path().try_exists()? {
            return Ok(temporary);
        }
    }
}

fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    file.try_lock_shared()?;
    fs::remove_file(path)
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

impl Home {
    /// Removes the temporary files of writes that were killed. What cannot be removed now stays for a later start.
    pub fn remove_abandoned_files(&self) {
        for entry in self.written_folders().iter().flat_map(|folder| entries(folder)) {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            let is_temporary = name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX);
            if is_temporary && entry.path().is_file() {
                remove_if_abandoned(&entry.path()).ok();
            }
        }
    }

    /// The folders that saves go to. A file that is a link is written in the folder that it leads to.
    fn written_folders(&self) -> BTreeSet<PathBuf> {
        let mut own = vec![self.path.clone()];
        own.extend(["saves", "replays", "mods", "gifs"].map(|name| self.path.join(name)));
        own.extend(entries(&self.path.join("levels")).map(|game| game.path()));
        let mut folders = BTreeSet::new();
        for entry in own.iter().flat_map(|folder| entries(folder)) {
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            if is_link && let Ok(Destination::File(target)) = Destination::of(&entry.path()) {
                folders.extend(target.parent().map(Path::to_owned));
            }
        }
        folders.extend(own);
        folders
    }
}
