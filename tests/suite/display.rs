//! An X server of our own, for the window test and the benchmarks.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Xvfb {
    server: Child,
    /// For `DISPLAY`.
    pub name: String,
    /// Holds the screen's pixels, as the file `Xvfb_screen0`.
    pub folder: tempfile::TempDir,
}

impl Xvfb {
    /// None where Xvfb is not installed.
    pub fn start() -> Option<Self> {
        let (mut command, folder) = (Command::new("Xvfb"), tempfile::tempdir().unwrap());
        command.arg("-fbdir").arg(folder.path());
        command.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let (mut server, mut number) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?, String::new());
        BufReader::new(server.stdout.take()?).read_line(&mut number).unwrap();
        Some(Self { server, folder, name: format!(":{}", number.trim()) })
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Asked to end, it removes its socket; killed, it would not.
        Command::new("sh").arg("-c").arg(format!("kill {}", self.server.id())).status().ok();
        self.server.wait().ok();
    }
}
