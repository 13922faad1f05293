//! What leaves a simulation. Nothing acts on it until its tick has succeeded, so nothing happens twice.

use crate::fault::Fault;
use crate::input::Rumble;
use crate::view::{Particles, Sound};
use serde::Serialize;
use serde_json::Value as Json;

/// What a script asks of whoever runs the simulation.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Restart {
        seed: Option<u64>,
        level: Option<String>,
    },
    Quit,
    Copy {
        text: String,
    },
    Rumble(Rumble),
    Save {
        shelf: String,
        record: bool,
        key: String,
        value: Json,
        #[serde(skip)]
        previous: Json,
    },
    SaveLevel {
        id: String,
        level: Json,
    },
    DeleteLevel {
        id: String,
    },
    /// The first and the last tick.
    SaveGif {
        from: u64,
        to: u64,
    },
    Play {
        game: String,
        seed: Option<u64>,
        level: Option<String>,
    },
    Watch {
        replay: String,
    },
    ReadCatalog,
    Preview {
        game: Option<String>,
    },
    SetMod {
        id: String,
        enabled: bool,
    },
    SetSetting {
        package: String,
        name: String,
        value: Json,
    },
    SetKeys {
        package: String,
        action: String,
        keys: Option<Vec<String>>,
    },
    SetPreference {
        name: String,
        value: Json,
    },
}

/// What Moonrail tells the player or the author.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Info(String),
    Warning(String),
    /// An edit that only a redo brings into effect.
    Redo(String),
    Fault(Fault),
}

impl Notice {
    /// For a terminal.
    pub fn report(&self) -> String {
        match self {
            Self::Info(text) => text.clone(),
            Self::Warning(text) => format!("warning: {text}"),
            Self::Redo(text) => format!("warning: {text}. To redo the run, press Shift+F5, or type redo under `run`"),
            Self::Fault(fault) => fault.report(),
        }
    }
}

/// One call of `print`.
#[derive(Clone, Debug)]
pub struct Print {
    /// The file and line of the call.
    pub site: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// The tick that gave them off. A load or a console line has the tick before it.
    pub tick: u64,
    pub prints: Vec<Print>,
    pub notices: Vec<Notice>,
    pub sounds: Vec<Sound>,
    pub particles: Vec<Particles>,
    pub requests: Vec<Request>,
}

impl Effects {
    pub fn append(&mut self, later: Self) {
        let Self { tick, prints, notices, sounds, particles, requests } = later;
        self.tick = tick;
        self.prints.extend(prints);
        self.notices.extend(notices);
        self.sounds.extend(sounds);
        self.particles.extend(particles);
        self.requests.extend(requests);
    }

    /// Appends the effects of `output`, and returns its result.
    pub fn absorb<T>(&mut self, output: Output<T>) -> Result<T, Fault> {
        self.append(output.effects);
        output.result
    }

    /// What is still shown of a tick or a load that was undone.
    pub fn only_prints(self) -> Self {
        Self { tick: self.tick, prints: self.prints, ..Self::default() }
    }

    /// The prints, as whole lines.
    pub fn printed(&self) -> String {
        self.prints.iter().flat_map(|print| [&print.text, "\n"]).collect()
    }
}

/// How a tick or another change to a simulation ended, and what it gave off on the way.
#[must_use]
pub struct Output<T = ()> {
    pub result: Result<T, Fault>,
    pub effects: Effects,
}

impl<T> Output<T> {
    /// Runs `work`, which gathers effects as it goes.
    pub fn gather(work: impl FnOnce(&mut Effects) -> Result<T, Fault>) -> Self {
        let mut effects = Effects::default();
        let result = work(&mut effects);
        Self { result, effects }
    }
}
