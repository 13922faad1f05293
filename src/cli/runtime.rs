//! The Moonrail executable that a standalone game is built on.

use crate::asset::Icon;
use crate::content::Standalone;
use crate::session::Stop;
use std::error::Error;
use std::path::Path;

/// Every executable of this release has these bytes, whichever system it is for.
static RELEASE_MARK: &str = concat!("\0moonrail runtime ", env!("CARGO_PKG_VERSION"), "\0");

pub struct Runtime {
    pub bytes: Vec<u8>,
}

impl Runtime {
    /// With no `path`, it is the running executable. A game that is already packed into it is left out.
    pub fn read(path: Option<&Path>) -> Result<Self, Stop> {
        let own = std::env::current_exe().unwrap_or_default();
        let path = path.unwrap_or(&own);
        let refuse = |cause: String| Stop::Usage(format!("--runtime {}: {cause}", path.display()));
        let mut bytes = std::fs::read(path).map_err(|error| refuse(error.to_string()))?;
        if let Some(standalone) = Standalone::read(path) {
            bytes.truncate(standalone.start as usize);
        }
        // Otherwise the compiler could turn the mark into instructions, and leave its bytes out.
        if memchr::memmem::find(&bytes, std::hint::black_box(RELEASE_MARK).as_bytes()).is_none() {
            let release = env!("CARGO_PKG_VERSION");
            return Err(refuse(format!("expected an executable of Moonrail {release}, which checks the game")));
        }
        Ok(Self { bytes })
    }

    fn is_for_windows(&self) -> bool {
        self.bytes.starts_with(b"MZ")
    }

    pub fn ending(&self) -> &'static str {
        if self.is_for_windows() { ".exe" } else { "" }
    }

    pub fn check_name(&self, output: &Path) -> Result<(), Stop> {
        let is_exe = output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
        if is_exe && !self.is_for_windows() {
            let advice = "add --runtime with the moonrail.exe of this release";
            return Err(Stop::Usage(format!("{} would not be a Windows program ({advice})", output.display())));
        }
        Ok(())
    }

    /// Only a Windows executable has an icon of its own.
    pub fn set_icon(&mut self, icon: &Icon) -> Result<(), Box<dyn Error>> {
        if !self.is_for_windows() {
            return Ok(());
        }
        let failed = |cause: &dyn std::fmt::Debug| format!("the runtime cannot be given an icon: {cause:?}");
        let mut image = editpe::Image::parse(&self.bytes[..]).map_err(|cause| failed(&cause))?;
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(icon.to_ico()?).map_err(|cause| failed(&cause))?;
        image.set_resource_directory(resources).map_err(|cause| failed(&cause))?;
        self.bytes = image.data().to_vec();
        Ok(())
    }
}
