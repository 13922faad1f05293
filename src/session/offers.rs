//! Going on without a mod, where that is for the person at the window to decide: the mod is one that they are editing,
//! or the run would have to be played again.

use super::Session;
use crate::content::Sources;
use crate::effects::{Notice, Output};
use crate::fault::Fault;
use crate::history::Repair;
use std::collections::BTreeSet;

enum Remedy {
    SetAside(String),
    Repair(Box<Repair>),
}

struct Pending {
    /// The offer stands while this halts the session.
    fault: Fault,
    remedy: Remedy,
}

#[derive(Default)]
pub struct Offers {
    /// The packages that have been saved during the session.
    edited: BTreeSet<String>,
    pending: Option<Pending>,
}

/// What a halted session can go on without.
#[derive(Debug, PartialEq)]
pub enum Offer<'a> {
    /// The mod that has just failed.
    SetAside(&'a str),
    /// The mods without which the game does not fail, when the run is played again.
    Repair(&'a [String]),
}

impl Offers {
    pub fn note_save(&mut self, before: &Sources, after: &Sources) {
        for package in &after.packages {
            if before.package(package.id()).is_some_and(|old| !old.hashes().eq(package.hashes())) {
                self.edited.insert(package.id().into());
            }
        }
    }
}

impl Session {
    /// Call before each tick.
    pub(super) fn spare_edited_mods(&mut self) {
        self.offers.pending = None;
        if let Some(run) = &mut self.run
            && self.options.makes_offers
            && run.spared != self.offers.edited
        {
            run.spared = self.offers.edited.clone();
        }
    }

    /// Call when a new tick has failed. Returns whether it has run after all, without a mod. If not, the session is
    /// halted.
    pub(super) fn halt_or_repair(&mut self, fault: Fault) -> bool {
        match self.find_remedy(&fault) {
            Some(Remedy::Repair(repair)) if !self.options.makes_offers => {
                self.adopt_repair(*repair);
                true
            }
            remedy => {
                self.halt(fault.clone());
                self.offers.pending = remedy.map(|remedy| Pending { fault, remedy });
                false
            }
        }
    }

    fn find_remedy(&self, fault: &Fault) -> Option<Remedy> {
        let run = self.run().filter(|run| !self.is_replay() && run.ticks() == run.end())?;
        if let Some(id) = run.spared_culprit(fault) {
            return Some(Remedy::SetAside(id));
        }
        // Whoever is editing the game has the likelier cause in front of them, and should not be kept waiting.
        if self.offers.edited.contains(self.game()) {
            return None;
        }
        let repair = run.repair(fault, self.was_edited)?;
        Some(Remedy::Repair(repair.into()))
    }

    pub fn offer(&self) -> Option<Offer<'_>> {
        let pending = self.offers.pending.as_ref().filter(|pending| self.halted.as_ref() == Some(&pending.fault))?;
        Some(match &pending.remedy {
            Remedy::SetAside(id) => Offer::SetAside(id),
            Remedy::Repair(repair) => Offer::Repair(&repair.without),
        })
    }

    /// It does nothing where there is no offer.
    pub fn accept_offer(&mut self) {
        let Some(pending) = self.offers.pending.take_if(|pending| self.halted.as_ref() == Some(&pending.fault)) else {
            return;
        };
        self.cancel_redo();
        self.halted = None;
        match pending.remedy {
            Remedy::Repair(repair) => self.adopt_repair(*repair),
            Remedy::SetAside(id) => {
                let Some(run) = &mut self.run else { return };
                let output = run.set_aside(id, pending.fault);
                if let Err(fault) = self.deliver(output) {
                    self.halt(fault);
                }
            }
        }
    }

    fn adopt_repair(&mut self, repair: Repair) {
        let known = self.run().map(|run| run.standing_faults()).unwrap_or_default();
        let new = repair.run.standing_faults().into_iter().filter(|fault| !known.contains(fault));
        self.outbox.notices.extend(new.map(Notice::Fault));
        self.run = Some(repair.run);
        self.ledger.note_rewind(0);
        self.deliver(Output { result: Ok(()), effects: repair.effects }).ok();
    }
}
