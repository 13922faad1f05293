//! Where a package's files come from: a folder, a zip or the binary itself.

use super::BadLink;
use include_dir::{Dir, DirEntry};
use std::fs::Metadata;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;
/// Counting folders, and files of kinds that are not read.
const MAX_ENTRIES: usize = MAX_FILES * 10;
const MAX_DEPTH: usize = 16;

/// The comment of the zip at the end of a standalone game's executable starts with this, and goes on with the id.
pub const STANDALONE_MARK: &str = "moonrail standalone ";

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Folder(PathBuf),
    /// With no `folder`, the package is at the top or in one wrapping folder.
    Zip {
        path: PathBuf,
        folder: Option<String>,
    },
    Embedded(&'static Dir<'static>, &'static str),
}

/// The current folder as it was at the start.
static START_FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_dir().ok());

/// What tells, without reading a file, that it has not changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    length: u64,
    modified: SystemTime,
    /// A copy or an unpacked file may have the length and the modification time of the one that it replaces.
    placed: Option<SystemTime>,
    inode: u64,
}

impl Stamp {
    /// The coarsest clock of a file system.
    const RESOLUTION: Duration = Duration::from_secs(2);

    /// None for a file so new that another change could get the same stamp.
    fn of(metadata: &Metadata) -> Option<Self> {
        #[cfg(unix)]
        let (placed, inode) = {
            use std::os::unix::fs::MetadataExt;
            let since_epoch = Duration::from_secs(metadata.ctime().try_into().ok()?);
            (SystemTime::UNIX_EPOCH.checked_add(since_epoch), metadata.ino())
        };
        #[cfg(not(unix))]
        let (placed, inode) = (metadata.created().ok(), 0);
        let modified = metadata.modified().ok()?;
        let age = modified.max(placed.unwrap_or(modified)).elapsed().ok()?;
        (age > Self::RESOLUTION).then_some(Self { length: metadata.len(), modified, placed, inode })
    }
}

pub struct Found {
    pub name: String,
    pub stamp: Option<Stamp>,
    /// Absent when the reader said that it has the file already.
    pub bytes: Option<Arc<[u8]>>,
}

#[derive(Default)]
pub struct Listing {
    /// Sorted by name, as are the links.
    pub files: Vec<Found>,
    pub bad_links: Vec<BadLink>,
}

/// Hidden files, editors' leftovers and what macOS adds to a zip.
pub fn is_litter(part: &str) -> bool {
    part.starts_with(['.', '#']) || part.ends_with('~') || part == "__MACOSX"
}

pub fn has_litter_name(path: &Path) -> bool {
    is_litter(&path.file_name().unwrap_or_default().to_string_lossy())
}

#[derive(Default)]
struct Tally {
    listing: Listing,
    bytes: u64,
}

impl Tally {
    fn add(&mut self, name: String, stamp: Option<Stamp>, size: u64, file: Option<impl Read>) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(size);
        if self.bytes > MAX_BYTES || self.listing.files.len() == MAX_FILES || name.matches('/').count() > MAX_DEPTH {
            let megabytes = MAX_BYTES >> 20;
            return Err(format!(
                "{name}: past the limit of {megabytes} MB, {MAX_FILES} files or {MAX_DEPTH} folders deep"
            ));
        }
        let mut bytes = Vec::new();
        let read = file.map(|file| file.take(size).read_to_end(&mut bytes)).transpose();
        let bytes = read.map_err(|error| format!("{name}: {error}"))?.map(|_| bytes.into());
        self.listing.files.push(Found { name, stamp, bytes });
        Ok(())
    }
}

impl Source {
    pub fn at(path: &Path) -> Self {
        if path.is_dir() { Self::Folder(path.into()) } else { Self::Zip { path: path.into(), folder: None } }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Folder(path) | Self::Zip { path, .. } => Some(path),
            Self::Embedded(..) => None,
        }
    }

    /// With all links followed. None while it does not exist.
    pub fn real_path(&self) -> Option<PathBuf> {
        anchored(self.path()?).canonicalize().ok()
    }

    /// For messages.
    pub fn label(&self) -> String {
        match self {
            Self::Folder(path) | Self::Zip { path, folder: None } => shorten(path),
            Self::Zip { folder: Some(folder), .. } => folder.clone(),
            Self::Embedded(folder, root) => format!("{root}/{}", folder.path().display()),
        }
    }

    /// The files that `wanted` accepts, by name. `has` spares reading one that is unchanged.
    pub fn read(
        &self,
        shallow: bool,
        wanted: &dyn Fn(&str) -> bool,
        has: &dyn Fn(&str, Stamp) -> bool,
    ) -> Result<Listing, String> {
        let mut tally = Tally::default();
        match self {
            Self::Folder(root) => read_folder(&anchored(root), shallow, wanted, has, &mut tally)?,
            Self::Zip { path, folder } => read_zip(&anchored(path), folder.as_deref(), wanted, &mut tally)?,
            Self::Embedded(folder, _) => read_embedded(folder, folder.path(), wanted, &mut tally)?,
        }
        let mut listing = tally.listing;
        listing.files.sort_by(|a, b| a.name.cmp(&b.name));
        listing.bad_links.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(listing)
    }
}

/// A relative path goes by the name of the current folder, so that it still leads right when that folder is replaced.
pub fn anchored(path: &Path) -> PathBuf {
    match &*START_FOLDER {
        Some(start) if start.is_dir() => start.join(path),
        _ => path.into(),
    }
}

/// Relative to the current folder where it lies inside it.
pub fn shorten(path: &Path) -> String {
    let inside = START_FOLDER.as_ref().and_then(|start| path.strip_prefix(start).ok());
    let shown = inside.unwrap_or(path).components().as_path().display().to_string();
    if shown.is_empty() { ".".into() } else { shown }
}

pub fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn read_folder(
    root: &Path,
    shallow: bool,
    wanted: &dyn Fn(&str) -> bool,
    has: &dyn Fn(&str, Stamp) -> bool,
    tally: &mut Tally,
) -> Result<(), String> {
    let root = root.canonicalize().map_err(|error| error.to_string())?;
    let max_depth = if shallow { 1 } else { MAX_DEPTH + 2 };
    let mut walk = walkdir::WalkDir::new(&root).follow_links(true).min_depth(1).max_depth(max_depth).into_iter();
    let name_of = |path: &Path| slashed(path.strip_prefix(&root).unwrap_or(path));
    let mut seen = 0;
    while let Some(entry) = walk.next() {
        seen += 1;
        if seen > MAX_ENTRIES {
            return Err(format!("past the limit of {MAX_FILES} files"));
        }
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                // A link that dangles or loops is named. A file that has just vanished is being saved.
                if let Some(path) = error.path().filter(|path| path.is_symlink() && !has_litter_name(path)) {
                    tally.listing.bad_links.push(BadLink::in_folder(name_of(path), path));
                }
                continue;
            }
        };
        let path = entry.path();
        let name = name_of(path);
        let is_litter = has_litter_name(path);
        let leaves = entry.path_is_symlink() && !path.canonicalize().is_ok_and(|real| real.starts_with(&root));
        if is_litter || leaves {
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            if !is_litter {
                tally.listing.bad_links.push(BadLink::in_folder(name, path));
            }
            continue;
        }
        let Some(about) = (entry.file_type().is_file() && wanted(&name)).then(|| entry.metadata().ok()).flatten()
        else {
            continue;
        };
        let stamp = Stamp::of(&about);
        let is_known = stamp.is_some_and(|stamp| has(&name, stamp));
        match (!is_known).then(|| std::fs::File::open(path)).transpose() {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
            Err(error) => return Err(format!("{name}: {error}")),
            Ok(file) => tally.add(name, stamp, about.len(), file)?,
        }
    }
    Ok(())
}

fn read_zip(path: &Path, folder: Option<&str>, wanted: &dyn Fn(&str) -> bool, tally: &mut Tally) -> Result<(), String> {
    let file = std::fs::File::open(path).map_err(|error| error.to_string())?;
    let mut zip = zip::ZipArchive::new(std::io::BufReader::new(file))
        .map_err(|error| format!("{error} (expected a package: a folder or a zip with a mod.json)"))?;
    if zip.len() > MAX_ENTRIES {
        return Err(format!("past the limit of {MAX_FILES} files"));
    }
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| error.to_string())?;
        let name = entry.name().map_err(|error| error.to_string())?.replace('\\', "/");
        let name = name.trim_start_matches("./");
        if name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == "..") {
            return Err(format!("the entry {name:?} leaves the package"));
        }
        if !entry.is_dir() && !name.split('/').any(is_litter) {
            names.push((index, name.to_owned()));
        }
    }
    let manifests = names.iter().filter(|(_, name)| name.rsplit('/').next().is_some_and(is_manifest));
    let wrapper = manifests.map(|(_, name)| &name[..name.len() - "mod.json".len()]).min_by_key(|top| top.len());
    let top = folder.map_or_else(|| wrapper.unwrap_or_default().into(), |folder| format!("{folder}/"));
    for (index, name) in &names {
        let Some(name) = name.strip_prefix(&top) else { continue };
        if zip.by_index_raw(*index).is_ok_and(|entry| entry.is_symlink()) {
            tally.listing.bad_links.push(BadLink::in_zip(name.into()));
        } else if wanted(name) {
            let entry = zip.by_index(*index).map_err(|error| format!("{name}: {error}"))?;
            let size = entry.size();
            // One byte more than is stated lets the reader reach the end, where it checks the sum.
            tally.add(name.into(), None, size.saturating_add(1), Some(entry))?;
        }
    }
    Ok(())
}

pub fn is_manifest(name: &str) -> bool {
    name.eq_ignore_ascii_case("mod.json")
}

fn read_embedded(folder: &Dir, root: &Path, wanted: &dyn Fn(&str) -> bool, tally: &mut Tally) -> Result<(), String> {
    for entry in folder.entries() {
        let name = slashed(entry.path().strip_prefix(root).unwrap_or(entry.path()));
        match entry {
            DirEntry::Dir(inner) => read_embedded(inner, root, wanted, tally)?,
            DirEntry::File(file) if wanted(&name) && !name.split('/').any(is_litter) => {
                tally.add(name, None, file.contents().len() as u64, Some(file.contents()))?;
            }
            DirEntry::File(_) => {}
        }
    }
    Ok(())
}
