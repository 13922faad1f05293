//! Who holds Lua's memory. A census is a hidden collection that marks what one package can reach before it goes on to
//! the next, so what several can reach counts for the one that loads first.

use super::marker::{Collection, Marker};
use super::{Lua, Origin, Raw};

/// What is counted for an object besides its contents.
const HEADER_BYTES: usize = 32;

/// A package to count for.
pub struct Holder {
    pub id: String,
    /// What the kernel keeps for it, such as its globals.
    pub root: Raw,
}

#[derive(Clone, Default)]
pub struct Holding {
    pub package: String,
    /// A little under what it really takes.
    pub bytes: usize,
    pub largest_variable: Option<HeldBy>,
}

/// A file-level local.
#[derive(Clone)]
pub struct HeldBy {
    /// `package/path`
    pub chunk: String,
    pub name: String,
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// With its place among the holders.
    Package(usize),
    Nobody,
}

struct Census<'a> {
    holders: &'a [Holder],
    /// For each holder, its functions and coroutines that others have led to.
    waiting: Vec<Vec<Raw>>,
    unowned: Vec<Raw>,
}

/// Without its strings, which the marker weighs.
fn size(object: Raw) -> usize {
    let contents = match object.table() {
        Some(table) => size_of_val(table.array()) + size_of_val(table.nodes()),
        None => object.buffer().map_or(0, <[u8]>::len),
    };
    HEADER_BYTES + contents
}

impl Census<'_> {
    fn owner_of_code(&self, origin: Origin) -> Owner {
        let place = self.holders.iter().position(|holder| Origin::Package(&holder.id) == origin);
        place.map_or(Owner::Nobody, Owner::Package)
    }

    /// None for plain data, which belongs to whoever reaches it first.
    fn owner(&self, object: Raw, marker: &Marker) -> Option<Owner> {
        if let Some(closure) = object.closure() {
            return Some(self.owner_of_code(closure.proto().origin()));
        }
        if let Some(thread) = object.thread() {
            let outermost = thread
                .calls()
                .map(|call| self.owner_of_code(call.proto().origin()))
                .find(|owner| *owner != Owner::Nobody);
            return outermost;
        }
        // A hidden collection keeps what only a weak table holds, but it may well be garbage.
        object.table().is_some_and(|table| marker.is_weak(table)).then_some(Owner::Nobody)
    }

    /// Marks what the marker has met and all that this leads to, short of what is another's. Returns its bytes.
    fn follow(&mut self, marker: &mut Marker, holder: Owner) -> usize {
        let mut bytes = 0;
        while let Some(object) = marker.take_waiting() {
            match self.owner(object, marker).filter(|owner| *owner != holder) {
                Some(Owner::Package(place)) => self.waiting[place].push(object),
                Some(Owner::Nobody) => self.unowned.push(object),
                None => {
                    bytes += size(object);
                    marker.visit(object);
                }
            }
        }
        bytes + marker.take_weight()
    }

    fn follow_waiting(&mut self, marker: &mut Marker, place: usize) -> usize {
        for object in std::mem::take(&mut self.waiting[place]) {
            marker.put_back(object);
        }
        self.follow(marker, Owner::Package(place))
    }

    fn count_package(&mut self, lua: Lua, marker: &mut Marker, place: usize) -> Holding {
        let holder = &self.holders[place];
        let mut holding = Holding { package: holder.id.clone(), ..Holding::default() };
        for (path, file) in lua.chunks().files_of(&holder.id) {
            for (name, value) in file.variables() {
                marker.meet(*value);
                let bytes = self.follow(marker, Owner::Package(place));
                holding.bytes += bytes;
                if holding.largest_variable.as_ref().is_none_or(|largest| bytes > largest.bytes) {
                    let chunk = format!("{}/{path}", holder.id);
                    holding.largest_variable = Some(HeldBy { chunk, name: name.into(), bytes });
                }
            }
        }
        marker.meet(holder.root);
        holding.bytes += self.follow_waiting(marker, place);
        holding
    }
}

impl Lua {
    /// Frees all garbage. The holders are in load order, and so are the results.
    pub fn census(self, holders: &[Holder]) -> Vec<Holding> {
        let mut census = Census { holders, waiting: vec![Vec::new(); holders.len()], unowned: Vec::new() };
        let mut marker = self.begin_marking(Collection::Hidden);
        let mut holdings = Vec::new();
        for place in 0..holders.len() {
            holdings.push(census.count_package(self, &mut marker, place));
        }
        // Handlers and timers that were added in play are reached only through the kernel.
        self.meet_roots(&mut marker);
        while marker.has_waiting() || !census.unowned.is_empty() || census.waiting.iter().any(|list| !list.is_empty()) {
            for object in std::mem::take(&mut census.unowned) {
                marker.put_back(object);
            }
            census.follow(&mut marker, Owner::Nobody);
            for (place, holding) in holdings.iter_mut().enumerate() {
                holding.bytes += census.follow_waiting(&mut marker, place);
            }
        }
        self.end_marking(marker);
        self.sweep(usize::MAX);
        holdings
    }
}
