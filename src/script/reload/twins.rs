//! Finds, for each object of a new load, its twin from the old one: the object that the same source made.
//! Twins sit under the same key of twins. Where an object is held in several places, the places vote.

use super::code::Code;
use super::origins::Graves;
use super::starts::{Lookup, Start, Starts};
use crate::script::vm::{Kind, Raw, Table};
use rustc_hash::FxHashMap;

/// Keys that have changed their names, as old and new.
pub type Renames = Vec<(Raw, Raw)>;

#[derive(Default)]
pub struct Twins {
    /// By the address of the new object.
    old: FxHashMap<usize, Raw>,
    /// By the address of the old object.
    new: FxHashMap<usize, Raw>,
    /// The new objects that have something to merge, parents first.
    pub found: Vec<Raw>,
    /// For a new list of another length, each item's old place.
    pub places: FxHashMap<Table, Vec<Option<usize>>>,
    /// By old table.
    pub renames: FxHashMap<Table, Renames>,
}

impl Twins {
    #[inline]
    pub fn old_of(&self, new: Raw) -> Option<Raw> {
        self.old.get(&new.is_object().then(|| new.address())?).copied()
    }

    #[inline]
    pub fn new_of(&self, old: Raw) -> Option<Raw> {
        self.new.get(&old.is_object().then(|| old.address())?).copied()
    }

    /// Old and new, in no set order.
    pub fn pairs(&self) -> impl Iterator<Item = (Raw, Raw)> {
        self.old.values().map(|old| (*old, self.new[&old.address()]))
    }

    pub fn renames_in(&self, old: Raw) -> &[(Raw, Raw)] {
        old.table().and_then(|table| self.renames.get(&table)).map_or(&[], |renames| renames)
    }

    pub fn is_unedited(&self, origin: Raw, value: Raw) -> bool {
        origin == value || self.old_of(value) == Some(origin)
    }
}

struct Ballot {
    old: Raw,
    new: Raw,
    score: f64,
    /// How many holders have yet to vote.
    missing: i64,
}

pub struct Search<'a, 'code> {
    before: &'a Starts,
    after: &'a Starts,
    graves: &'a Graves,
    code: &'a Code<'code>,
    twins: Twins,
    ballots: Vec<Ballot>,
    /// The place among the ballots of each old and new object.
    ballot_of: FxHashMap<(usize, usize), usize>,
    open_ballots: Vec<usize>,
    /// New tables with keys that have no twins yet.
    keyed: Vec<Raw>,
}

impl<'a, 'code> Search<'a, 'code> {
    /// `renames` are those that are known beforehand.
    pub fn new(
        before: &'a Starts,
        after: &'a Starts,
        graves: &'a Graves,
        code: &'a Code<'code>,
        renames: FxHashMap<Table, Renames>,
    ) -> Self {
        Self {
            before,
            after,
            graves,
            code,
            twins: Twins { renames, ..Twins::default() },
            ballots: Vec::new(),
            ballot_of: FxHashMap::default(),
            open_ballots: Vec::new(),
            keyed: Vec::new(),
        }
    }

    pub fn run(mut self, live: Raw, fresh: Raw) -> Twins {
        self.propose(live, fresh);
        let mut explored = 0;
        loop {
            if let Some(new) = self.twins.found.get(explored).copied() {
                explored += 1;
                self.explore(new);
            } else if !self.open_ballots.is_empty() {
                self.count_ballots();
            } else if let Some(new) = self.keyed.pop() {
                self.explore_keys(new);
            } else {
                return self.twins;
            }
        }
    }

    /// The copies of the two, if they may be twins.
    fn candidates(&self, old: Raw, new: Raw) -> Option<(Start<'a>, Start<'a>)> {
        let is_alike = new.is_object() && old.is_like(new) && old.is_coroutine() == new.is_coroutine();
        if !is_alike || old == new || self.twins.old_of(new).is_some() || self.twins.new_of(old).is_some() {
            return None;
        }
        let (before, after) = (self.before.get(old)?, self.after.get(new)?);
        // An edited buffer wins whole.
        (new.buffer().is_none() || before.is_plain_twin(after)).then_some((before, after))
    }

    fn pair(&mut self, before: Start, after: Start) {
        let (old, new) = (before.object(), after.object());
        self.twins.old.insert(new.address(), old);
        self.twins.new.insert(old.address(), new);
        let has_cells = new.closure().is_some() && after.fields().len() > 0;
        if has_cells || !before.is_plain_twin(after) {
            self.twins.found.push(new);
        }
    }

    fn propose(&mut self, old: Raw, new: Raw) {
        let Some((before, after)) = self.candidates(old, new) else { return };
        if before.holders() == 1 && after.holders() == 1 {
            return self.pair(before, after);
        }
        let place = *self.ballot_of.entry((old.address(), new.address())).or_insert(self.ballots.len());
        if place == self.ballots.len() {
            let missing = before.holders().min(after.holders()).into();
            self.ballots.push(Ballot { old, new, score: self.likeness(old, new) * 2.5, missing });
            self.open_ballots.push(place);
        }
        self.ballots[place].score += 1.0;
        self.ballots[place].missing -= 1;
    }

    /// Settles the ballots in which every holder has voted or, if there are none, all of them.
    fn count_ballots(&mut self) {
        let mut complete: Vec<usize> =
            self.open_ballots.extract_if(.., |place| self.ballots[*place].missing <= 0).collect();
        if complete.is_empty() {
            complete = std::mem::take(&mut self.open_ballots);
        }
        complete.sort_by(|a, b| self.ballots[*b].score.total_cmp(&self.ballots[*a].score));
        for place in complete {
            if let Some((before, after)) = self.candidates(self.ballots[place].old, self.ballots[place].new) {
                self.pair(before, after);
            }
        }
    }

    /// How alike two starting values look, from 0 to 1, without following what they hold.
    fn likeness(&self, old: Raw, new: Raw) -> f64 {
        if let (Some(old), Some(new)) = (old.script(), new.script()) {
            let has_same_name = !old.proto().name().is_nil() && old.proto().name() == new.proto().name();
            return f64::from(has_same_name || self.code.current(old.proto()) == Some(new.proto()));
        }
        let copy = |starts: &'a Starts, object: Raw| starts.get(object).filter(|_| object.kind() == Kind::Table);
        let (Some(before), Some(after)) = (copy(self.before, old), copy(self.after, new)) else {
            return f64::from(old == new);
        };
        let before = Lookup::new(before, &[]);
        let is_same = |(key, value): &(Raw, Raw)| {
            let origin = before.get(*key);
            if origin.script().is_some() && value.script().is_some() {
                return self.likeness(origin, *value) == 1.0;
            }
            origin == *value || value.is_object() && value.is_like(origin)
        };
        (1 + after.entries().filter(is_same).count()) as f64 / (1 + after.entries().count()) as f64
    }

    /// Matches the ends of two lists of different lengths, so that an inserted item does not shift the rest.
    fn align(&self, before: &[Raw], after: &[Raw]) -> Vec<Option<usize>> {
        let is_same = |(old, new): &(&Raw, &Raw)| self.likeness(**old, **new) == 1.0;
        let shorter = before.len().min(after.len());
        let head = before.iter().zip(after).take_while(is_same).count();
        let tail = before.iter().rev().zip(after.iter().rev()).take(shorter - head).take_while(is_same).count();
        let old_place = |place: usize| match after.len() - place {
            from_end if from_end <= tail => Some(before.len() - from_end),
            _ => (place < shorter - tail).then_some(place),
        };
        (0..after.len()).map(old_place).collect()
    }

    fn copies(&self, new: Raw) -> (Raw, Start<'a>, Start<'a>) {
        let old = self.twins.old_of(new).expect("it has a twin");
        (old, self.before.get(old).expect("a twin has a copy"), self.after.get(new).expect("a twin has a copy"))
    }

    fn find_renames(&mut self, before: Start, after: Start) {
        let Some(table) = before.object().table().filter(|_| !self.code.renamed_words.is_empty()) else { return };
        if before.fields().map(|(key, _)| key).eq(after.fields().map(|(key, _)| key)) {
            return;
        }
        let (before, after) = (Lookup::new(before, &[]), Lookup::new(after, &[]));
        let only_in = |this: &Lookup, that: &Lookup, key: Raw| !this.get(key).is_nil() && that.get(key).is_nil();
        let words = self.code.renamed_words.iter();
        let renames = words.filter(|(old, new)| only_in(&before, &after, *old) && only_in(&after, &before, *new));
        self.twins.renames.entry(table).or_default().extend(renames);
    }

    fn explore(&mut self, new: Raw) {
        let (old, before, after) = self.copies(new);
        if let Some(list) = new.table().filter(|_| before.items().len() != after.items().len())
            && before.is_list()
            && after.is_list()
        {
            let old_items: Vec<Raw> = before.items().collect();
            let places = self.align(&old_items, &Vec::from_iter(after.items()));
            for (place, item) in places.iter().zip(after.items()) {
                self.propose(place.map_or(Raw::NIL, |place| old_items[place]), item);
            }
            if let (Some((_, old)), Some((_, new))) = (before.fields().next(), after.fields().next()) {
                self.propose(old, new);
            }
            self.twins.places.insert(list, places);
            return;
        }
        self.find_renames(before, after);
        let renames = if new.closure().is_some() {
            self.code.renamed_words.to_vec()
        } else {
            self.twins.renames_in(old).to_vec()
        };
        let origins = Lookup::new(before, &renames);
        let graves = old.table().and_then(|table| self.graves.get(&table));
        for (key, value) in after.entries() {
            let old_key = if self.after.contains(key) { self.twins.old_of(key) } else { Some(key) };
            match old_key {
                None if self.keyed.last() != Some(&new) => self.keyed.push(new),
                Some(key) if value.is_object() => {
                    let buried = || Some(graves?.get(&key)?.origin);
                    self.propose(
                        Some(origins.get(key)).filter(|origin| !origin.is_nil()).or_else(buried).unwrap_or_default(),
                        value,
                    );
                }
                _ => {}
            }
        }
    }

    /// Keys that nothing else holds, as in a set of timers, go by their order. Their values have waited for that.
    fn explore_keys(&mut self, new: Raw) {
        let (_, before, after) = self.copies(new);
        let keys = |start: Start<'a>| start.fields().map(|(key, _)| key);
        let old_keys: Vec<Raw> =
            keys(before).filter(|key| self.before.contains(*key) && self.twins.new_of(*key).is_none()).collect();
        let new_keys: Vec<Raw> =
            keys(after).filter(|key| self.after.contains(*key) && self.twins.old_of(*key).is_none()).collect();
        for (place, key) in self.align(&old_keys, &new_keys).into_iter().zip(new_keys) {
            if let Some((before, after)) = place.and_then(|place| self.candidates(old_keys[place], key)) {
                self.pair(before, after);
            }
        }
        let origins = Lookup::new(before, &[]);
        for (key, value) in after.fields() {
            if let Some(old_key) = self.twins.old_of(key) {
                self.propose(origins.get(old_key), value);
            }
        }
    }
}
