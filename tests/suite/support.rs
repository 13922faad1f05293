use moonrail::content::Library;
use moonrail::session::{Launch, Session, SessionOptions};
use serde_json::Value as Json;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// Only so that a broken test ends. Nothing here measures speed.
pub const TIMEOUT: Duration = Duration::from_secs(120);

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Property tests are seeded, so that a failure can be had again.
pub fn cases(count: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases: count, rng_seed, failure_persistence: None, ..Default::default() }
}

/// A working folder with its own player's folder, `home`.
pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Output {
    pub fn json(&self) -> Json {
        serde_json::from_str(self.out.lines().last().unwrap_or_default()).unwrap_or_else(|_| panic!("{self:#?}"))
    }

    /// What was printed before the JSON.
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().filter(|line| !line.starts_with("{\"ticks\"")).collect()
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, 0, "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn fails(self, status: i32, parts: &[&str]) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.out, self.err);
        assert!(!self.err.contains("panicked"), "{}", self.err);
        for part in parts {
            assert!(self.err.contains(part), "expected {part:?} in:\n{}", self.err);
        }
        self
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the game `g`.
    pub fn with_game(main: &str) -> Self {
        let folder = Self::new();
        folder.write("g/mod.json", r#"{"id": "g", "version": "1.0.0", "kind": "game"}"#).write("g/main.lua", main);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, name: &str, from: &str, to: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(from), "{from:?} is not in {name}");
        self.write(name, text.replace(from, to))
    }

    /// A mod for `g`.
    pub fn add_mod(&self, id: &str, main: &str) -> &Self {
        self.manifest(id, r#""depends": {"g": "*"}"#).write(&format!("{id}/main.lua"), main)
    }

    pub fn manifest(&self, id: &str, more: &str) -> &Self {
        self.write(&format!("{id}/mod.json"), format!(r#"{{"id": "{id}", "version": "1.0.0", {more}}}"#))
    }

    pub fn zip(&self, name: &str, entries: &[(&str, &[u8])]) -> &Self {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, bytes) in entries {
            zip.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
            zip.write_all(bytes).unwrap();
        }
        self.write(name, zip.finish().unwrap().into_inner())
    }

    pub fn command_for(&self, program: &Path, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.env("LANGUAGE", "en");
        command.env("MOONRAIL_HOME", self.path("home")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.command_for(Path::new(env!("CARGO_BIN_EXE_moonrail")), line)
    }

    pub fn moonrail(&self, line: &str) -> Output {
        finish(&mut self.command(line))
    }

    /// What the game `g` prints in some ticks.
    #[track_caller]
    pub fn printed(&self, ticks: u32) -> Vec<String> {
        self.moonrail(&format!("run g --seed 1 --ticks {ticks}")).ok().lines().into_iter().map(Into::into).collect()
    }

    /// The same, after checking that the lines and the hash are alike interpreted, as machine code, and switched from
    /// the one to the other at the tick `switch`.
    #[track_caller]
    pub fn printed_in_every_tier(&self, ticks: u32, switch: u32) -> Vec<String> {
        let [interpreted, native, switched] = [u32::MAX, 0, switch].map(|first| {
            let mut command = self.command(&format!("run g --seed 1 --ticks {ticks}"));
            finish(command.env("MOONRAIL_MACHINE_CODE_FROM", first.to_string())).ok()
        });
        assert_eq!(interpreted.out, native.out);
        assert_eq!(interpreted.out, switched.out);
        interpreted.lines().into_iter().map(Into::into).collect()
    }
}

pub fn finish(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into();
    Output { status: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
}

/// A running program whose lines, from both streams, can be waited for. Dropping it kills the program.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
    pub seen: Vec<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { child, lines, seen: Vec::new() }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let deadline = Instant::now() + TIMEOUT;
        while let Ok(line) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            self.seen.push(line.clone());
            if line.contains(text) {
                return line;
            }
        }
        panic!("no line with {text:?}; the last were {:#?}", &self.seen[self.seen.len().saturating_sub(12)..]);
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn status(&mut self) -> i32 {
        self.child.wait().unwrap().code().unwrap_or(-1)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A game in this process, as the window has it, but ticking only when told.
pub struct Game {
    pub folder: Folder,
    pub session: Session,
}

impl Game {
    pub fn new(main: &str) -> Self {
        Self::open(Folder::with_game(main), &[])
    }

    pub fn open(folder: Folder, mods: &[&str]) -> Self {
        let path = |name: &str| folder.path(name).display().to_string();
        let launch = Launch { game: path("g"), mods: mods.iter().map(|id| path(id)).collect(), ..Launch::default() };
        Self::launch(folder, launch)
    }

    pub fn launch(folder: Folder, launch: Launch) -> Self {
        let options =
            SessionOptions { watch: true, history: moonrail::history::History::Full, ..SessionOptions::default() };
        let launch = Launch { seed: launch.seed.or(Some(1)), ..launch };
        let session = Session::open(launch, Library::scan(&folder.path("home")), options).unwrap();
        assert_eq!(session.halted, None);
        Self { folder, session }
    }

    pub fn run(&self) -> &moonrail::history::Run {
        self.session.run().unwrap()
    }

    #[track_caller]
    pub fn tick(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            self.session.advance_redo(TIMEOUT);
            assert!(self.session.advance(&[]), "{:#?}", self.session.halted);
        }
        self
    }

    /// A console line in the game's scope.
    #[track_caller]
    pub fn eval(&mut self, line: &str) -> String {
        let game = self.session.game().to_owned();
        self.session.evaluate(&game, line).unwrap().value
    }

    pub fn printed(&mut self) -> String {
        self.session.take_effects().printed().trim().replace('\n', " ")
    }

    /// As a terminal shows them.
    pub fn notices(&mut self) -> String {
        self.session.take_effects().notices.iter().map(|notice| notice.report() + "\n").collect()
    }

    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Session, bool) -> bool) -> &mut Self {
        let began = Instant::now();
        loop {
            let reloaded = self.session.poll_files(Duration::from_millis(20));
            if done(&self.session, reloaded) {
                return self;
            }
            assert!(began.elapsed() < TIMEOUT, "still waiting, with {:#?}", self.session.bad_save);
        }
    }

    #[track_caller]
    pub fn reloaded(&mut self) -> &mut Self {
        let before = self.session.bad_save.clone();
        self.wait_until(|session, reloaded| reloaded || session.bad_save != before);
        assert_eq!(self.session.bad_save, None);
        self
    }

    /// Saves an edit to `g/main.lua`, and waits for it to load.
    #[track_caller]
    pub fn edit(&mut self, from: &str, to: &str) -> &mut Self {
        self.edit_in("g/main.lua", from, to)
    }

    #[track_caller]
    pub fn edit_in(&mut self, name: &str, from: &str, to: &str) -> &mut Self {
        self.folder.replace(name, from, to);
        self.reloaded()
    }

    /// An edit that changes nothing.
    #[track_caller]
    pub fn touch(&mut self) -> &mut Self {
        self.folder.write("g/main.lua", self.folder.read("g/main.lua") + "\n-- again");
        self.reloaded()
    }
}
