//! What decides how a run goes on.

use super::{RandomStreams, Saved, Setup};
use crate::content::Action;
use crate::input::Input;
use crate::world::World;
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

/// How the game says that the run is going.
#[derive(Clone)]
pub struct Progress {
    pub outcome: Outcome,
    pub result: Arc<Json>,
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
        Self {
            tick: 0,
            world: World::new(three_dimensional),
            input: Input::default(),
            actions: Vec::new(),
            random: RandomStreams::new(setup.seed),
            saved: Saved::new(&setup.saved),
            progress: Progress { outcome: Outcome::Running, result: serde_json::json!({}).into() },
            catalog: setup.catalog.clone().into(),
        }
    }
}
