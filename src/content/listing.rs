//! Reads the files of a folder, a zip or an embedded folder into memory, within the limits of a package.

use super::BadLink;
use super::Standalone;
use super::manifest::{MANIFEST_FILE, is_manifest};
use super::paths::{has_litter_name, is_litter, slashed};
use include_dir::{Dir, DirEntry};
use std::fs::{self, Metadata};
use std::io::{BufReader, ErrorKind, Read};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use zip::ZipArchive;

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;
/// This also counts folders, and files of kinds that are not read.
const MAX_ENTRIES: usize = MAX_FILES * 10;
const MAX_DEPTH: usize = 16;

/// A file's metadata. While it stays the same, the file need not be read again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    length: u64,
    modified: SystemTime,
    /// When the file got to its path. This and `inode` tell a copy from an original with the same length and time.
    placed: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    /// The coarsest clock of a file system.
    const RESOLUTION: Duration = Duration::from_secs(2);

    /// None for a file so new that another change could get the same stamp.
    fn of(metadata: &Metadata) -> Option<Self> {
        #[cfg(unix)]
        let placed = SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(metadata.ctime().try_into().ok()?));
        #[cfg(not(unix))]
        let placed = metadata.created().ok();
        let modified = metadata.modified().ok()?;
        let age = modified.max(placed.unwrap_or(modified)).elapsed().ok()?;
        if age <= Self::RESOLUTION {
            return None;
        }
        Some(Self {
            length: metadata.len(),
            modified,
            placed,
            #[cfg(unix)]
            inode: metadata.ino(),
        })
    }
}

pub struct ListedFile {
    /// Its path in the package.
    pub name: String,
    pub stamp: Option<Stamp>,
    /// None if `Selection::is_unchanged` said that it need not be read.
    pub bytes: Option<Arc<[u8]>>,
}

/// Both lists are sorted by name.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<ListedFile>,
    pub bad_links: Vec<BadLink>,
}

/// Which files to read, by their paths in the package.
pub struct Selection<'a> {
    pub is_wanted: &'a dyn Fn(&str) -> bool,
    /// Whether the caller already has the file with this stamp.
    pub is_unchanged: &'a dyn Fn(&str, Stamp) -> bool,
    /// Whether all that is wanted is at the top, so that a folder's subfolders need not be searched.
    pub top_only: bool,
}

impl<'a> Selection<'a> {
    pub fn of(is_wanted: &'a dyn Fn(&str) -> bool) -> Self {
        Self { is_wanted, is_unchanged: &|_, _| false, top_only: false }
    }
}

struct ZipEntry {
    index: usize,
    name: String,
    is_link: bool,
}

pub struct Reader<'a> {
    selection: Selection<'a>,
    listing: Listing,
    total_bytes: u64,
}

impl<'a> Reader<'a> {
    pub fn new(selection: Selection<'a>) -> Self {
        Self { selection, listing: Listing::default(), total_bytes: 0 }
    }

    pub fn finish(mut self) -> Listing {
        self.listing.files.sort_by(|a, b| a.name.cmp(&b.name));
        self.listing.bad_links.sort_by(|a, b| a.name.cmp(&b.name));
        self.listing
    }

    /// Counts one more file against the limits.
    fn count(&mut self, name: &str, size: u64) -> Result<(), String> {
        self.total_bytes = self.total_bytes.saturating_add(size);
        let depth = name.matches('/').count();
        if self.total_bytes > MAX_BYTES || self.listing.files.len() == MAX_FILES || depth > MAX_DEPTH {
            let megabytes = MAX_BYTES >> 20;
            return Err(format!(
                "{name}: past the limit of {megabytes} MB, {MAX_FILES} files or {MAX_DEPTH} folders deep"
            ));
        }
        Ok(())
    }

    /// Reads at most `size` bytes.
    fn add(&mut self, name: String, stamp: Option<Stamp>, size: u64, file: impl Read) -> Result<(), String> {
        self.count(&name, size)?;
        let mut bytes = Vec::new();
        file.take(size).read_to_end(&mut bytes).map_err(|error| format!("{name}: {error}"))?;
        self.listing.files.push(ListedFile { name, stamp, bytes: Some(bytes.into()) });
        Ok(())
    }

    pub fn read_folder(&mut self, root: &Path) -> Result<(), String> {
        let root = root.canonicalize().map_err(|error| error.to_string())?;
        // Deep enough to meet a file that is past the limit.
        let max_depth = if self.selection.top_only { 1 } else { MAX_DEPTH + 2 };
        let mut walk = walkdir::WalkDir::new(&root).follow_links(true).min_depth(1).max_depth(max_depth).into_iter();
        let name_of = |path: &Path| slashed(path.strip_prefix(&root).unwrap_or(path));
        let mut entries = 0;
        while let Some(entry) = walk.next() {
            entries += 1;
            check_entry_count(entries)?;
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    // A link that dangles or loops is named. A file that has just vanished is being saved.
                    if let Some(path) = error.path()
                        && path.is_symlink()
                        && !has_litter_name(path)
                    {
                        self.listing.bad_links.push(BadLink::in_folder(name_of(path), path));
                    }
                    continue;
                }
            };
            let path = entry.path();
            let is_litter = has_litter_name(path);
            let is_bad_link = !is_litter && entry.path_is_symlink() && !leads_into(path, &root);
            if is_bad_link {
                self.listing.bad_links.push(BadLink::in_folder(name_of(path), path));
            }
            let is_skipped = is_litter || is_bad_link;
            if is_skipped && entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            if !is_skipped && entry.file_type().is_file() {
                self.read_file(name_of(path), path)?;
            }
        }
        Ok(())
    }

    /// A file that has just vanished is being saved, and is passed over.
    fn read_file(&mut self, name: String, path: &Path) -> Result<(), String> {
        if !(self.selection.is_wanted)(&name) {
            return Ok(());
        }
        let Ok(metadata) = path.metadata() else { return Ok(()) };
        let stamp = Stamp::of(&metadata);
        if stamp.is_some_and(|stamp| (self.selection.is_unchanged)(&name, stamp)) {
            self.count(&name, metadata.len())?;
            self.listing.files.push(ListedFile { name, stamp, bytes: None });
            return Ok(());
        }
        match fs::File::open(path) {
            Ok(file) => self.add(name, stamp, metadata.len(), file),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(format!("{name}: {error}")),
        }
    }

    /// With no `folder`, the package is in the outermost folder that has a manifest.
    pub fn read_zip(&mut self, path: &Path, folder: Option<&str>) -> Result<(), String> {
        let file = fs::File::open(path).map_err(|error| error.to_string())?;
        // In a standalone game, a signature may follow the zip.
        let length = match folder.and_then(|_| Standalone::read(path)) {
            Some(standalone) => standalone.end,
            None => file.metadata().map_err(|error| error.to_string())?.len(),
        };
        let mut zip = ZipArchive::new(BufReader::new(file.take(length)))
            .map_err(|error| format!("{error} (expected a package: a folder or a zip with a mod.json)"))?;
        let entries = zip_entries(&mut zip)?;
        let prefix = match folder {
            Some(folder) => format!("{folder}/"),
            None => manifest_prefix(&entries).into(),
        };
        for entry in &entries {
            let Some(name) = entry.name.strip_prefix(&prefix) else { continue };
            if entry.is_link {
                self.listing.bad_links.push(BadLink::in_zip(name.into()));
            } else if (self.selection.is_wanted)(name) {
                let file = zip.by_index(entry.index).map_err(|error| format!("{name}: {error}"))?;
                // The zip reader verifies the checksum only when it is asked for a byte past the end.
                let size = file.size().saturating_add(1);
                self.add(name.into(), None, size, file)?;
            }
        }
        Ok(())
    }

    /// `folder` is the package's folder `root`, or one inside it.
    pub fn read_embedded(&mut self, folder: &Dir, root: &Path) -> Result<(), String> {
        for entry in folder.entries() {
            let name = slashed(entry.path().strip_prefix(root).unwrap_or(entry.path()));
            match entry {
                DirEntry::Dir(inner) => self.read_embedded(inner, root)?,
                DirEntry::File(file) if (self.selection.is_wanted)(&name) && !name.split('/').any(is_litter) => {
                    self.add(name, None, file.contents().len() as u64, file.contents())?;
                }
                DirEntry::File(_) => {}
            }
        }
        Ok(())
    }
}

fn check_entry_count(count: usize) -> Result<(), String> {
    if count > MAX_ENTRIES {
        return Err(format!("past the limit of {MAX_FILES} files"));
    }
    Ok(())
}

fn leads_into(link: &Path, folder: &Path) -> bool {
    link.canonicalize().is_ok_and(|target| target.starts_with(folder))
}

/// Without folders and litter.
fn zip_entries(zip: &mut ZipArchive<impl Read + std::io::Seek>) -> Result<Vec<ZipEntry>, String> {
    check_entry_count(zip.len())?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| error.to_string())?;
        let name = entry.name().map_err(|error| error.to_string())?.replace('\\', "/");
        let name = name.trim_start_matches("./");
        if name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == "..") {
            return Err(format!("the entry {name:?} leaves the package"));
        }
        if !entry.is_dir() && !name.split('/').any(is_litter) {
            entries.push(ZipEntry { index, name: name.into(), is_link: entry.is_symlink() });
        }
    }
    Ok(entries)
}

/// What comes before `mod.json` in the shortest path of one: nothing, or a folder and a slash.
fn manifest_prefix(entries: &[ZipEntry]) -> &str {
    let manifests = entries.iter().filter(|entry| entry.name.rsplit('/').next().is_some_and(is_manifest));
    match manifests.min_by_key(|entry| entry.name.len()) {
        Some(entry) => &entry.name[..entry.name.len() - MANIFEST_FILE.len()],
        None => "",
    }
}
