//! Mods that are set aside because they have a fault.

use super::{Content, Sources, with_dependencies};
use crate::fault::Fault;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Each with its fault, by id.
#[derive(Clone, Default)]
pub struct SetAside(BTreeMap<String, Fault>);

impl SetAside {
    pub fn ids(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    pub fn add(&mut self, id: String, fault: Fault) {
        self.0.insert(id, fault);
    }

    /// Gives another try to each mod for which `stays` is false.
    pub fn retain(&mut self, stays: impl Fn(&str) -> bool) {
        self.0.retain(|id, _| stays(id));
    }

    /// Each says that its mod was set aside.
    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.0.iter().map(|(id, fault)| {
            let message = format!("{} (the mod {id:?} was set aside)", fault.message);
            Fault { message, ..fault.clone() }
        })
    }

    /// The packages that would load and that the game can do without, in load order.
    pub fn dispensable(&self, sources: &Sources, game: &str) -> Vec<String> {
        let needed = with_dependencies(game, |id| Some(&sources.package(id)?.manifest));
        let Ok((packages, _)) = Content::arrange(sources, game, &self.ids()) else { return Vec::new() };
        let ids = packages.iter().map(|package| package.id());
        ids.filter(|id| !needed.contains(id)).map(String::from).collect()
    }

    /// Builds the content without these mods, and without any other whose files have a fault, if `may_drop` allows.
    pub fn build(
        &mut self,
        sources: &Arc<Sources>,
        game: &str,
        may_drop: impl Fn(&str) -> bool,
    ) -> Result<Content, Fault> {
        loop {
            let fault = match Content::build(sources.clone(), game, &self.ids()) {
                Ok(content) => return Ok(content),
                Err(fault) => fault,
            };
            match fault.package.clone() {
                Some(id) if may_drop(&id) && self.dispensable(sources, game).contains(&id) => self.add(id, fault),
                _ => return Err(fault),
            }
        }
    }
}

/// Content for looking at before any script runs. Faulty mods are among those that are left out.
pub fn survey(sources: &Arc<Sources>, game: &str) -> Result<Content, Fault> {
    let mut aside = SetAside::default();
    let mut content = aside.build(sources, game, |_| true)?;
    content.left_out.splice(..0, aside.0.into_values());
    Ok(content)
}
