//! The application behind the window: which game, replay or menu is up, and what passes between them. It needs no
//! display.

pub mod catalog;
mod clip;
mod dropped;
pub mod install;
mod preview;
mod requests;
mod transport;

pub use clip::Clip;
pub use dropped::Offer;
pub use preview::Preview;
pub use transport::Transport;

use crate::content::locale::{ENGLISH, language_code};
use crate::content::{Library, MENU, Package, Standalone};
use crate::effects::{Effects, Notice, Request};
use crate::fault::Fault;
use crate::history::History;
use crate::input::InputEvent;
use crate::session::{Collected, Driver, Launch, Session, SessionOptions, Stop};
use crate::store::{Choices, Home, Saver};
use catalog::Catalog;
use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Once a frame's ticks have taken this long, it runs no more, so that the window answers between slow ticks.
const LONGEST_TICKING: Duration = Duration::from_millis(50);

pub struct App {
    pub home: Home,
    saver: Rc<Saver>,
    pub choices: Choices,
    pub session: Session,
    pub driver: Driver,
    pub preview: Option<Preview>,
    pub transport: Transport,
    /// What to do with the files that were dropped on the window, oldest first.
    pub offers: VecDeque<Offer>,
    /// For the window to take and save.
    pub clip: Option<Clip>,
    /// In the driver's ticks.
    last_gif_at: Option<u64>,
    /// From `--language`. It holds until the player chooses another.
    given_language: Option<String>,
    catalog: Option<Catalog>,
    /// The catalog of a game other than the menu, once it has asked for one.
    run_catalog: Option<Catalog>,
    /// Of mods, in the game that was played last.
    last_faults: Vec<Fault>,
    /// Whether leaving a game leads to the menu.
    has_menu: bool,
    pub finished: bool,
    /// Rises with each new run, so that the window can drop what it holds of the last.
    pub runs: u64,
}

/// What to begin with.
pub enum Opening<'a> {
    Menu { language: Option<String> },
    Game(Box<Launch>),
    Replay(&'a Path),
}

/// What the window is to show and play of one frame. Prints and notices have gone to the terminal as well.
#[derive(Default)]
pub struct FrameEffects {
    pub session: Effects,
    pub preview: Effects,
}

impl App {
    pub fn new(opening: Opening) -> Result<Self, Stop> {
        Self::in_home(Home::find(true), opening)
    }

    pub fn in_home(home: Home, opening: Opening) -> Result<Self, Stop> {
        // So that the player finds where to put things. Where they cannot be made, the first save says so.
        for folder in ["levels", "mods"] {
            std::fs::create_dir_all(home.path.join(folder)).ok();
        }
        let mut warnings = Vec::new();
        let given_language = match &opening {
            Opening::Menu { language } => language.clone(),
            Opening::Game(launch) => launch.language.clone(),
            Opening::Replay(_) => None,
        };
        let mut app = Self {
            saver: Rc::new(Saver::new(home.clone())),
            choices: home.choices(&mut warnings),
            home,
            session: Session::default(),
            driver: Driver::default(),
            preview: None,
            transport: Transport::default(),
            offers: VecDeque::new(),
            clip: None,
            last_gif_at: None,
            given_language,
            catalog: None,
            run_catalog: None,
            last_faults: Vec::new(),
            has_menu: false,
            finished: false,
            runs: 0,
        };
        app.session = match opening {
            Opening::Game(launch) => app.open(*launch)?,
            Opening::Replay(path) => Session::replay(path, Some(&app.library()))?,
            Opening::Menu { .. } => {
                let launch = app.menu();
                app.open(launch)?
            }
        };
        app.has_menu = app.session.game() == MENU;
        if let (Some(language), Some(run)) = (&app.given_language, app.session.run())
            && !run.state().content.texts.has_language(language)
        {
            warnings.push(format!("there are no texts in {language:?} here, so they are in English"));
        }
        for warning in warnings {
            app.session.add_notice(Notice::Warning(warning));
        }
        Ok(app)
    }

    /// The package of the game that is running.
    pub fn game(&self) -> Option<&Arc<Package>> {
        self.session.run()?.state().content.find(self.session.game())
    }

    /// Whether the console, rewind and F5 are there. A standalone game has them only if its manifest asks.
    pub fn has_live_tools(&self) -> bool {
        Standalone::this().is_none() || self.game().is_some_and(|game| game.manifest.live_tools)
    }

    fn library(&self) -> Library {
        Library::scan(&self.home.path)
    }

    /// The code of the language that the player wants.
    fn language(&self) -> String {
        let chosen = || language_code(&self.choices.preferences.language).ok();
        let of_system = || language_code(&sys_locale::get_locale()?).ok();
        self.given_language.clone().or_else(chosen).or_else(of_system).unwrap_or_else(|| ENGLISH.into())
    }

    fn menu(&mut self) -> Launch {
        let thumbnails = self.catalog().thumbnails();
        let catalog = self.catalog_json(thumbnails.clone());
        Launch { game: MENU.into(), with_chosen_mods: true, catalog, thumbnails, ..Launch::default() }
    }

    fn open(&self, launch: Launch) -> Result<Session, Stop> {
        let options = SessionOptions {
            home: Some(self.home.clone()),
            saver: Some(self.saver.clone()),
            choices: self.choices.clone(),
            watch: true,
            history: History::Full,
            makes_offers: true,
        };
        Session::open(Launch { language: Some(self.language()), ..launch }, self.library(), options)
    }

    fn warn_of(&mut self, stop: Stop) {
        self.session.add_notice(Notice::Warning(stop.to_string()));
    }

    /// One frame of the window.
    pub fn advance(&mut self, seconds: f32, events: Vec<InputEvent>) -> FrameEffects {
        let mut effects = FrameEffects::default();
        let has_reloaded = self.session.poll_files(Duration::ZERO);
        self.collect(&mut effects.session);
        let seconds = if self.offers.is_empty() { seconds } else { 0.0 };
        let mut due = self.transport.advance(&mut self.session, seconds, events);
        if has_reloaded && !self.transport.paused {
            // An edit shows in the very next frame, even one that no tick was due in.
            due = due.max(1);
        }
        let run = self.runs;
        let began = Instant::now();
        for _ in 0..due {
            if self.runs != run || self.finished || self.clip.is_some() || self.driver.is_over(&self.session) {
                break;
            }
            let frame = self.transport.frame(&self.session);
            if !self.driver.tick(&mut self.session, frame) {
                break;
            }
            self.collect(&mut effects.session);
            if began.elapsed() > LONGEST_TICKING && !self.transport.paused {
                break;
            }
        }
        self.collect(&mut effects.session);
        if self.transport.paused {
            self.session.show_changes();
        }
        // With a number of ticks to play, nobody is there to fix a fault.
        let is_stuck =
            self.driver.tick_limit.is_some() && self.session.halted.is_some() && self.session.redo_progress().is_none();
        self.finished |= is_stuck || self.driver.is_over(&self.session);
        if let (Some(preview), Some(run)) = (&mut self.preview, self.session.run()) {
            preview.transport.paused = self.transport.paused;
            effects.preview = preview.advance(seconds, run.state().simulation.input.canvas);
        }
        effects
    }

    /// Carries out what the session asks, and adds the rest of its effects to `all`, with the requests that need devices.
    fn collect(&mut self, all: &mut Effects) {
        let Collected { mut effects, restart } = self.driver.collect(&mut self.session);
        let requests = std::mem::take(&mut effects.requests);
        all.append(effects);
        let run = self.runs;
        for request in requests {
            // What else a run asked for ends with it.
            if self.runs != run {
                break;
            }
            if matches!(request, Request::Copy { .. } | Request::Rumble(_)) {
                all.requests.push(request);
            } else if let Err(stop) = self.handle(request) {
                self.warn_of(stop);
            }
        }
        if let Some(restart) = restart {
            self.after_restart(restart);
        }
    }

    fn after_restart(&mut self, restart: Result<(), Stop>) {
        match restart {
            Ok(()) => self.begin_run(),
            Err(stop) => self.warn_of(stop),
        }
    }

    fn begin_run(&mut self) {
        self.transport.reset();
        self.preview = None;
        self.clip = None;
        self.run_catalog = None;
        self.runs += 1;
    }

    fn switch_to(&mut self, session: Session) {
        self.session = session;
        self.begin_run();
    }

    /// The same game again, with the same seed. A replay goes back to its start.
    pub fn restart(&mut self) {
        if self.session.is_replay() {
            self.transport.seeking = Some(0);
            return;
        }
        let restart = self.session.restart(Launch { from_menu: false, ..self.session.launch.clone() });
        self.after_restart(restart);
    }

    /// Back to the menu, or out.
    pub fn leave(&mut self) {
        if !self.has_menu || self.session.game() == MENU {
            self.finished = true;
            return;
        }
        self.session.end_run();
        if let Some(run) = self.session.run() {
            self.last_faults = run.standing_faults();
        }
        self.saver.flush();
        self.catalog = None;
        let mut launch = self.menu();
        launch.catalog["after_replay"] = self.session.is_replay().into();
        match self.open(launch) {
            Ok(session) => self.switch_to(session),
            Err(stop) => self.warn_of(stop),
        }
    }

    /// Call when the window has closed.
    pub fn close(&mut self) {
        self.session.end_run();
        self.driver.collect(&mut self.session);
    }
}
