//! What decides how a run goes on.

use super::{RandomStreams, Saved, Setup};
use crate::content::Action;
use crate::input::Input;
use crate::world::World;
use crate::world::physics::Settings;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
}

/// How the menu's list of replays describes a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    pub title: Option<String>,
    pub details: Option<String>,
    pub score: Option<String>,
    pub seconds: Option<f64>,
}

/// How the game says that the run is going.
#[derive(Clone)]
pub struct Progress {
    pub outcome: Outcome,
    pub result: Arc<Json>,
    /// What another player needs to race this run, or null.
    pub ghost: Arc<Json>,
    pub listing: Option<Arc<Listing>>,
    /// False once the attempt has been rewound, edited or changed by hand.
    pub keeps_records: bool,
    /// Whether the player has been told that this attempt sets none.
    pub has_refused_a_record: bool,
}

impl Progress {
    fn new() -> Self {
        Self {
            outcome: Outcome::Running,
            result: serde_json::json!({}).into(),
            ghost: Arc::default(),
            listing: None,
            keeps_records: true,
            has_refused_a_record: false,
        }
    }

    pub fn begin_attempt(&mut self) {
        self.keeps_records = true;
        self.has_refused_a_record = false;
    }
}

#[derive(Clone)]
pub struct Simulation {
    pub tick: u64,
    pub world: World,
    pub input: Input,
    /// With the player's own keys.
    pub actions: Vec<Action>,
    pub random: RandomStreams,
    pub saved: Saved,
    pub progress: Progress,
    pub catalog: Arc<Json>,
}

impl Simulation {
    pub fn new(setup: &Setup, three_dimensional: bool) -> Self {
        let mut world = World::new(three_dimensional);
        world.configure(Settings { corrections: !setup.has_plain_physics, ..world.settings() });
        Self {
            tick: 0,
            world,
            input: Input::with_pointer(setup.pointer),
            actions: Vec::new(),
            random: RandomStreams::new(setup.seed),
            saved: Saved::new(&setup.saved),
            progress: Progress::new(),
            catalog: setup.catalog.clone().into(),
        }
    }
}
