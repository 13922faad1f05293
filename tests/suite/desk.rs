//! A working folder with a display of its own, for the tests that open a window.

use crate::display::Xvfb;
use crate::support::{Folder, Running, TIMEOUT, finish};
use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

/// A mod that says which of some texts come onto the screen and leave it, and where they are.
const PROBE: &str = "local shown = {}
    events.on('start', function() print('run of', game.id(), game.seed()) end)
    events.on('draw', function()
      for _, text in ipairs({ TEXTS }) do
        local at = spec.find_text(text)
        if (at ~= nil) ~= (shown[text] or false) then
          print(at and string.format('shows %s @ %d %d', text, at.x, at.y) or 'hides ' .. text)
        end
        shown[text] = at ~= nil
      end
    end)";

pub struct Desk {
    display: Xvfb,
    pub folder: Folder,
}

impl Desk {
    /// None where the tools are missing, and the test should be skipped.
    pub fn new(folder: Folder) -> Option<Self> {
        let display = Command::new("xdotool").arg("version").output().ok().and_then(|_| Xvfb::start());
        if display.is_none() {
            assert!(std::env::var_os("MOONRAIL_REQUIRE_WINDOW").is_none(), "Xvfb and xdotool are required");
            // Past the test runner's capture.
            std::io::stderr().write_all(b"a window test was skipped: it needs Xvfb and xdotool\n").unwrap();
        }
        Some(Self { display: display?, folder })
    }

    pub fn probe(&self, game: &str, texts: &[&str]) {
        let (id, texts) = (format!("probe_{game}"), format!("{texts:?}"));
        let manifest = format!(r#"{{"id": "{id}", "version": "1.0.0", "depends": {{"{game}": "*"}}}}"#);
        self.folder.write(&format!("home/mods/{id}/mod.json"), manifest);
        self.folder.write(&format!("home/mods/{id}/main.lua"), PROBE.replace("TEXTS", texts.trim_matches(['[', ']'])));
        self.folder.moonrail(&format!("mods on {id}")).ok();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.folder.command(line);
        command.env("DISPLAY", &self.display.name);
        command
    }

    pub fn display_name(&self) -> &str {
        &self.display.name
    }

    pub fn send(&self, events: &str) {
        finish(Command::new("xdotool").args(events.split(' ')).env("DISPLAY", &self.display.name)).ok();
    }

    #[cfg(target_os = "linux")]
    pub fn set_layout(&self, layout: &str) {
        // The first key that xdotool sends would bring back the layout of its own keyboard.
        self.send("key Shift_L");
        finish(Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display.name)).ok();
    }

    pub fn click_on(&self, window: &mut Running, text: &str) {
        let line = window.wait_for(&format!("shows {text} @"));
        self.send(&format!("mousemove {} click 1", line.split_once("@ ").unwrap().1));
    }

    /// From the XWD file in which Xvfb keeps the screen.
    fn screen(&self) -> image::RgbImage {
        let file = std::fs::read(self.display.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 1280 * 720 * 4..].chunks(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]);
        image::RgbImage::from_vec(1280, 720, pixels.collect()).unwrap()
    }

    #[track_caller]
    pub fn wait_for_pixel(&self, x: u32, y: u32, fits: impl Fn([u8; 3]) -> bool) {
        let began = Instant::now();
        while !fits(self.screen()[(x, y)].0) {
            assert!(began.elapsed() < TIMEOUT, "the pixel at {x}, {y} is {:?}", self.screen()[(x, y)]);
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}
