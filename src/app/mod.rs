//! The application behind the window: which game, replay or menu is up, and what passes between them. It needs no
//! display.

pub mod catalog;
mod preview;
mod requests;
mod transport;

pub use preview::Preview;
pub use transport::Transport;

use crate::content::{Library, MENU};
use crate::fault::Fault;
use crate::session::{Launch, Means, Notice, Session, Stop};
use crate::sim::input::InputEvent;
use crate::sim::{Effects, History, Outcome, TICKS_PER_SECOND};
use crate::store::{Choices, Home, Saver};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

pub struct App {
    pub home: Home,
    saver: Rc<Saver>,
    pub choices: Choices,
    pub session: Session,
    pub preview: Option<Preview>,
    pub transport: Transport,
    catalog: Option<catalog::Catalog>,
    /// Of mods, in the game that was played last.
    last_faults: Vec<Fault>,
    /// Whether leaving a game leads to the menu.
    has_menu: bool,

    /// Input from a file, by tick, counted through restarts.
    pub script: BTreeMap<u64, Vec<InputEvent>>,
    pub tick_limit: Option<u64>,
    ticks: u64,
    pub finished: bool,

    /// Rises with each new run, so that the window can drop what it holds of the last.
    pub runs: u64,
    /// Where the recording of the present fault is, for a bug report.
    pub fault_recording: Option<PathBuf>,
    /// For the window to take. What is printed or told has gone to the terminal as well.
    pub effects: Effects,
    pub notices: Vec<Notice>,
}

/// What to begin with.
pub enum Opening<'a> {
    Menu,
    Game(Box<Launch>),
    Replay(&'a Path),
}

impl App {
    pub fn new(opening: Opening) -> Result<Self, Stop> {
        let (home, mut told) = (Home::find(true), Vec::new());
        let (saver, choices) = (Rc::new(Saver::new(home.clone())), home.choices(&mut told));
        // The folder has to exist to be watched. Where it cannot be made, the first save says so.
        std::fs::create_dir_all(home.path.join("levels")).and(std::fs::create_dir_all(home.path.join("mods"))).ok();
        let (library, means) = (Library::scan(&home.path), means(&home, &saver, &choices));
        let mut catalog = None;
        let session = match opening {
            Opening::Game(launch) => Session::open(*launch, library, means)?,
            Opening::Replay(path) => Session::replay(path, Some(&library))?,
            Opening::Menu => {
                let listed = catalog.insert(catalog::Catalog::read(&home, &choices)).to_json(&home, &choices, &[]);
                Session::open(menu(listed), library, means)?
            }
        };
        let mut app = Self {
            has_menu: session.game() == MENU,
            home,
            saver,
            choices,
            session,
            preview: None,
            transport: Transport::default(),
            catalog,
            last_faults: Vec::new(),
            script: BTreeMap::new(),
            tick_limit: None,
            ticks: 0,
            finished: false,
            runs: 0,
            fault_recording: None,
            effects: Effects::default(),
            notices: Vec::new(),
        };
        told.into_iter().for_each(|text| app.tell(Notice::Warning(text)));
        app.collect();
        Ok(app)
    }

    fn means(&self) -> Means {
        means(&self.home, &self.saver, &self.choices)
    }

    pub fn tell(&mut self, notice: Notice) {
        eprintln!("{}", notice.report());
        self.notices.push(notice);
    }

    /// One frame of the window.
    pub fn advance(&mut self, seconds: f32, events: Vec<InputEvent>) {
        let reloaded = self.session.poll_files(Duration::ZERO);
        let due = self.transport.pass(&mut self.session, seconds, events);
        // An edit shows in the very next frame, even one that no tick was due in.
        let (due, run) = (due.max(u32::from(reloaded && !self.transport.paused)), self.runs);
        for _ in 0..due {
            if self.runs != run || self.finished || self.tick_limit.is_some_and(|limit| self.ticks >= limit) {
                break;
            }
            let mut frame = self.transport.frame(&self.session);
            frame.extend(self.script.get(&(self.ticks + 1)).into_iter().flatten().cloned());
            if !self.session.advance(&frame) {
                break;
            }
            self.ticks += 1;
            self.collect();
        }
        self.collect();
        if let Some(run) = self.session.run.as_mut().filter(|_| self.transport.paused) {
            run.show_changes();
        }
        // With a number of ticks to play, nobody is there to fix a fault.
        self.finished |= self.tick_limit.is_some_and(|limit| self.ticks >= limit || self.session.halted.is_some());
        if let (Some(preview), Some(run)) = (&mut self.preview, &self.session.run) {
            preview.transport.paused = self.transport.paused;
            preview.advance(seconds, run.state().input.canvas);
        }
    }

    fn collect(&mut self) {
        let mut effects = self.session.take_effects();
        std::io::stdout().write_all(effects.printed.as_bytes()).ok();
        let notices = self.session.take_notices().into_iter().chain(self.saver.messages().map(Notice::Warning));
        notices.collect::<Vec<_>>().into_iter().for_each(|notice| self.tell(notice));
        match (&self.session.halted, &self.fault_recording) {
            (Some(_), None) => self.fault_recording = self.keep_recording(false),
            (None, _) => self.fault_recording = None,
            _ => {}
        }
        let (requests, run) = (std::mem::take(&mut effects.requests), self.runs);
        self.effects.append(&mut effects);
        for request in requests {
            if self.runs == run {
                self.handle(request).unwrap_or_else(|stop| self.tell(Notice::Warning(stop.to_string())));
            }
        }
    }

    /// Writes the run so far among the player's replays, and returns where.
    pub fn keep_recording(&mut self, asked_for: bool) -> Option<PathBuf> {
        let recording = (!self.session.is_replay()).then(|| self.session.recording())??;
        let id = Home::new_replay_id(self.session.game(), asked_for);
        let path = self.home.replay_path(&id);
        self.saver.run(move |home, _| home.keep_replay(&id, &recording));
        Some(path)
    }

    /// Call before the session is replaced or dropped. A game's own menus have no result, and are not kept.
    pub fn end_run(&mut self) {
        let Some(run) = &self.session.run else { return };
        self.last_faults = run.standing_faults().cloned().collect();
        let state = run.state();
        let has_result = state.outcome != Outcome::Running || state.result.as_object().is_none_or(|r| !r.is_empty());
        let is_long = state.tick >= u64::from(TICKS_PER_SECOND) * if has_result { 1 } else { 30 };
        if is_long && self.session.game() != MENU && self.fault_recording.is_none() {
            self.keep_recording(false);
        }
    }

    fn begin_run(&mut self) {
        self.transport.reset();
        (self.preview, self.fault_recording, self.runs) = (None, None, self.runs + 1);
    }

    fn switch_to(&mut self, session: Session) {
        self.session = session;
        self.begin_run();
    }

    fn restart_as(&mut self, launch: Launch) -> Result<(), Stop> {
        self.end_run();
        let before = std::mem::replace(&mut self.session.launch, launch);
        self.session.start().inspect_err(|_| self.session.launch = before)?;
        self.begin_run();
        Ok(())
    }

    /// The same game again, with the same seed. A replay goes back to its start.
    pub fn restart(&mut self) {
        if self.session.is_replay() {
            self.transport.seeking = Some(0);
        } else if let Err(stop) = self.restart_as(Launch { from_menu: false, ..self.session.launch.clone() }) {
            self.tell(Notice::Warning(stop.to_string()));
        }
    }

    /// Back to the menu, or out.
    pub fn leave(&mut self) {
        if !self.has_menu || self.session.game() == MENU {
            self.finished = true;
            return;
        }
        self.end_run();
        self.saver.flush();
        self.catalog = None;
        let mut catalog = self.catalog_json();
        catalog["after_replay"] = self.session.is_replay().into();
        match Session::open(menu(catalog), self.library(), self.means()) {
            Ok(session) => self.switch_to(session),
            Err(stop) => self.tell(Notice::Warning(stop.to_string())),
        }
    }
}

fn means(home: &Home, saver: &Rc<Saver>, choices: &Choices) -> Means {
    Means {
        home: Some(home.clone()),
        saver: Some(saver.clone()),
        choices: choices.clone(),
        watch: true,
        history: History::Full,
    }
}

fn menu(catalog: serde_json::Value) -> Launch {
    Launch { game: MENU.into(), with_chosen_mods: true, catalog, ..Launch::default() }
}
