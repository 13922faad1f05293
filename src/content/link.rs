//! Symbolic links in a package that are not followed.

use super::file_key;
use crate::fault::Fault;
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BadLink {
    /// Its path in the package.
    pub name: String,
    /// Scripts can see this, so it says nothing of what is outside the package, not even whether a file exists.
    cause: String,
    /// Where it points, for the warning alone.
    #[serde(skip)]
    target: Option<String>,
    #[serde(skip)]
    pub may_be_folder: bool,
}

impl BadLink {
    /// The link at `path`, which is called `name` in its package.
    pub fn in_folder(name: String, path: &Path) -> Self {
        let is_dangling = !path.exists();
        let remark = if is_dangling { ", which does not exist" } else { "" };
        Self {
            name,
            cause: "a link that leaves the package or leads nowhere".into(),
            target: path.read_link().ok().map(|target| format!("{}{remark}", target.display())),
            may_be_folder: path.is_dir() || (is_dangling && path.extension().is_none()),
        }
    }

    pub fn in_zip(name: String) -> Self {
        let may_be_folder = Path::new(&name).extension().is_none();
        Self { name, cause: "a link, and those in a zip are not followed".into(), target: None, may_be_folder }
    }

    /// Whether the file with this `file_key` is the link itself, or would be inside it.
    pub fn hides(&self, key: &str) -> bool {
        Path::new(key).starts_with(file_key(&self.name))
    }

    /// For when a file is needed that the link hides. `label` is that of its package.
    pub fn fault(&self, label: &str) -> Fault {
        let message = format!("this is {} (put a copy in its place)", self.cause);
        Fault::new(format!("{label}/{}", self.name), message)
    }

    pub fn warning(&self, label: &str) -> String {
        let target = self.target.as_ref().map(|target| format!(" (it points to {target})")).unwrap_or_default();
        format!("{label}/{} is left out: it is {}{target}", self.name, self.cause)
    }
}
