//! `files`

use super::formats::{self, Compression};
use super::*;
use crate::content::{Package, file_key};
use crate::file::File;
use crate::state::Reads;
use crate::suggest::unknown;
use serde_json::Value as Json;
use std::borrow::Cow;

choices!(Compression, "compression" { "zlib" => Zlib, "gzip" => Gzip, "zstd" => Zstd });

/// The calling package and the path, or those of `other:path`.
fn locate<'a>(content: &'a Content, lua: Lua, name: &'a str) -> Result<(&'a Package, &'a str), String> {
    let (id, path) = name.split_once(':').unwrap_or((lua.caller().unwrap_or_default(), name));
    Ok((content.package(id)?, path))
}

fn names(package: &Package) -> impl Iterator<Item = &str> + Clone {
    package.files.iter().filter(|(key, _)| Package::is_plain_text(key)).map(|(_, file)| file.name.as_str())
}

/// Also notes that the run has read it.
fn find<'a>(content: &'a Content, reads: &Reads, lua: Lua, name: &'a str) -> Result<&'a File, String> {
    let (package, path) = locate(content, lua, name)?;
    let key = file_key(path);
    if !Package::is_plain_text(&key) {
        return Err(format!("expected a path under files/ that is not a script or an asset, got {path:?}"));
    }
    let Some(file) = package.files.get(&key) else {
        let missing = || format!("{} in {}", unknown("file", path, names(package)), package.id());
        return Err(package.link_error(path).unwrap_or_else(missing));
    };
    reads.note_script(&format!("{}/{key}", package.id()));
    Ok(file)
}

fn text_of<'a>(file: &'a File, path: &str) -> Result<Cow<'a, str>, String> {
    file.text().map_err(|error| format!("{path}:{}: {}", error.line, error.message))
}

module! {
    /// The text files in a package's `files/` folder, such as maps, dialogue and tables, in any format. A path is one
    /// in the calling package, or `other:path` for one in another. Saving such a file reloads the package, and a
    /// recording holds those that its run has read.
    ///
    /// ```lua
    /// for _, path in ipairs(files.list()) do
    ///   local rows = string.split(files.read(path), "\n")
    ///   print(path, #rows)
    /// end
    /// ```
    MODULE = "files" {
        /// Returns the text of a file such as `"files/cave.txt"`, with every line break as `\n`. It is an error if there
        /// is no such file, or if it is not UTF-8.
        fn read([content, reads], path: &str), lua -> String {
            Ok(text_of(find(content, reads, lua, path)?, path)?.into())
        }

        /// Like `read`, but returns a new copy of what the file holds as JSON, whatever its name ends in.
        fn read_json([content, reads], path: &str), lua -> Value {
            let document = find(content, reads, lua, path)?.document(path).map_err(|fault| fault.to_string())?;
            document.root().push_onto(lua);
            Ok(lua.last())
        }

        /// Like `read`, but returns the root element of what the file holds as XML.
        fn read_xml([content, reads], path: &str), lua -> Json as "XmlElement" {
            let text = text_of(find(content, reads, lua, path)?, path)?;
            formats::parse_xml(&text).map_err(|cause| format!("{path}:{cause}"))
        }

        /// Returns the bytes that a Base64 text stands for, up to 16 MB. With a `compression` it also decompresses them.
        fn unpack([], text: &str, compression: Option<Compression>), lua -> Value as "string" {
            lua.push_bytes(&formats::unpack(text, compression)?);
            Ok(lua.last())
        }

        /// Returns the paths of the files under a folder such as `"files/maps"`, sorted; by default, of all in `files/`.
        fn list([content], folder: Option<&str>), lua -> Vec<String> {
            let name = folder.unwrap_or("files");
            let (package, folder) = locate(content, lua, name)?;
            let owner = &name[..name.len() - folder.len()];
            let prefix = format!("{}/", file_key(folder.trim_end_matches('/')));
            if !prefix.starts_with("files/") {
                return Err(format!("expected files or a folder under it, got {folder:?}"));
            }
            let inside = names(package).filter(|path| file_key(path).starts_with(&prefix));
            Ok(inside.map(|path| format!("{owner}{path}")).collect())
        }
    }
}
