//! Copies of what objects held at one moment. They are packed, since a game's data may be many megabytes, and kept in
//! shards, which checkpoints share from one load to the next.

use crate::script::vm::{Lua, Packed, Raw};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The key under which a copy holds the metatable.
pub const METATABLE: Raw = Raw::NIL;
/// Objects within this many bits of address share a shard.
const SHARD_BITS: u32 = 14;
/// A copy with more words has a shard to itself.
const LARGE: usize = 2048;

#[derive(PartialEq)]
struct Head {
    object: Packed,
    first_word: u32,
    items: u32,
    fields: u32,
    holders: u32,
}

#[derive(Default, PartialEq)]
struct Shard {
    /// By address.
    heads: Vec<Head>,
    words: Vec<Packed>,
    wide: Vec<Raw>,
}

/// The copy of one object: a table's entries, or a closure's own upvalues by name.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    head: &'a Head,
    shard: &'a Shard,
}

impl<'a> Start<'a> {
    pub fn object(self) -> Raw {
        self.head.object.unpack(&[])
    }

    /// How many other objects held it.
    pub fn holders(self) -> u32 {
        self.head.holders
    }

    /// The values from 1 up to the first nil.
    pub fn items(self) -> impl ExactSizeIterator<Item = Raw> + DoubleEndedIterator + Clone + 'a {
        let words = &self.shard.words[self.head.first_word as usize..][..self.head.items as usize];
        words.iter().map(move |word| word.unpack(&self.shard.wide))
    }

    /// From 0.
    pub fn item(self, place: usize) -> Option<Raw> {
        (place < self.head.items as usize)
            .then(|| self.shard.words[self.head.first_word as usize + place].unpack(&self.shard.wide))
    }

    /// All its other entries, in the order of `pairs`.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (Raw, Raw)> + Clone + 'a {
        let first = (self.head.first_word + self.head.items) as usize;
        let words = &self.shard.words[first..][..2 * self.head.fields as usize];
        words.chunks_exact(2).map(move |pair| (pair[0].unpack(&self.shard.wide), pair[1].unpack(&self.shard.wide)))
    }

    pub fn entries(self) -> impl Iterator<Item = (Raw, Raw)> + 'a {
        let items = self.items().enumerate().map(|(place, item)| (Raw::from_number((place + 1) as f64), item));
        items.chain(self.fields())
    }

    pub fn is_list(self) -> bool {
        self.fields().all(|(key, _)| key == METATABLE)
    }

    /// Whether the two hold the same plain values and nothing else. Most tables of data do, from load to load.
    pub fn is_plain_twin(self, other: Self) -> bool {
        let is_same = |a: Raw, b: Raw| a == b && !a.is_object();
        (self.head.items, self.head.fields) == (other.head.items, other.head.fields)
            && self.items().zip(other.items()).all(|(a, b)| is_same(a, b))
            && self.fields().zip(other.fields()).all(|(a, b)| is_same(a.0, b.0) && is_same(a.1, b.1))
    }
}

#[derive(Clone, Default)]
pub struct Starts {
    shards: FxHashMap<usize, Rc<Shard>>,
}

impl Starts {
    pub fn get(&self, object: Raw) -> Option<Start<'_>> {
        self.at(object.is_object().then(|| object.address())?)
    }

    #[inline]
    pub fn at(&self, address: usize) -> Option<Start<'_>> {
        [address >> SHARD_BITS, address].iter().find_map(|key| {
            let shard = self.shards.get(key)?;
            let place = shard.heads.binary_search_by_key(&address, |head| head.object.unpack(&[]).address()).ok()?;
            Some(Start { head: &shard.heads[place], shard })
        })
    }

    pub fn contains(&self, object: Raw) -> bool {
        self.get(object).is_some()
    }

    /// In no set order.
    pub fn iter(&self) -> impl Iterator<Item = Start<'_>> {
        self.shards.values().flat_map(|shard| shard.heads.iter().map(move |head| Start { head, shard }))
    }

    #[inline]
    pub fn each_held(&self, mut visit: impl FnMut(Raw)) {
        for shard in self.shards.values() {
            for word in shard.heads.iter().map(|head| &head.object).chain(&shard.words) {
                visit(word.unpack(&shard.wide));
            }
        }
    }

    /// Takes in `added`, whose copies win.
    pub fn extend(&mut self, added: &Self) {
        let mut builder = Builder::default();
        for start in added.iter() {
            let address = start.object().address();
            for shard in [address >> SHARD_BITS, address].iter().filter_map(|key| self.shards.remove(key)) {
                let kept = shard.heads.iter().map(|head| Start { head, shard: &shard });
                for start in kept.filter(|start| !added.contains(start.object())) {
                    builder.add_copy(start, |value| value);
                }
            }
            builder.add_copy(start, |value| value);
        }
        self.shards.extend(builder.finish(&Self::default()).shards);
    }
}

#[derive(Default)]
pub struct Builder {
    shards: FxHashMap<usize, Shard>,
}

impl Builder {
    pub fn add(
        &mut self,
        object: Raw,
        holders: u32,
        items: impl ExactSizeIterator<Item = Raw>,
        fields: impl ExactSizeIterator<Item = (Raw, Raw)>,
    ) {
        let length = items.len() + 2 * fields.len();
        let key = if length > LARGE { object.address() } else { object.address() >> SHARD_BITS };
        let Shard { heads, words, wide } = self.shards.entry(key).or_default();
        let object = object.pack().expect("an object has a packed form");
        heads.push(Head {
            object,
            first_word: words.len() as u32,
            items: items.len() as u32,
            fields: fields.len() as u32,
            holders,
        });
        words.reserve(length);
        let mut add = |value: Raw| {
            words.push(value.pack().unwrap_or_else(|| {
                wide.push(value);
                Packed::wide(wide.len() - 1)
            }));
        };
        items.for_each(&mut add);
        for (key, value) in fields {
            add(key);
            add(value);
        }
    }

    pub fn add_copy(&mut self, start: Start, replace: impl Fn(Raw) -> Raw) {
        let fields = start.fields().map(|(key, value)| (replace(key), replace(value)));
        self.add(replace(start.object()), start.holders(), start.items().map(&replace), fields);
    }

    /// Copies everything that `roots` reach, apart from what `is_known`.
    pub fn capture(lua: Lua, roots: &[Raw], is_known: impl Fn(Raw) -> bool) -> Starts {
        let mut builder = Self::default();
        let mut more_holders: FxHashMap<usize, u32> = FxHashMap::default();
        let mut waiting = Vec::new();
        let mut meet = |value: Raw, waiting: &mut Vec<Raw>| {
            if !has_twins(value) || is_known(value) {
                return;
            }
            if value.set_visited(true) {
                *more_holders.entry(value.address()).or_default() += 1;
            } else {
                waiting.push(value);
            }
        };
        roots.iter().for_each(|root| meet(*root, &mut waiting));
        let mut fields = Vec::new();
        while let Some(object) = waiting.pop() {
            let items = contents(lua, object, &mut fields);
            let held = items.iter().copied().chain(fields.iter().flat_map(|(key, value)| [*key, *value]));
            for value in held.filter(|value| value.is_object() && *value != object) {
                meet(value, &mut waiting);
            }
            builder.add(object, 1, items.iter().copied(), fields.drain(..));
        }
        for head in builder.shards.values_mut().flat_map(|shard| &mut shard.heads) {
            let object = head.object.unpack(&[]);
            object.set_visited(false);
            head.holders += more_holders.get(&object.address()).copied().unwrap_or_default();
        }
        builder.finish(&Starts::default())
    }

    /// Shares what has not changed with `earlier`.
    pub fn finish(self, earlier: &Starts) -> Starts {
        let shards = self.shards.into_iter().map(|(key, mut shard)| {
            shard.heads.sort_unstable_by_key(|head| head.object.unpack(&[]).address());
            if let Some(same) = earlier.shards.get(&key).filter(|old| old.holds_the_same(&shard)) {
                return (key, same.clone());
            }
            shard.heads.shrink_to_fit();
            shard.words.shrink_to_fit();
            (key, Rc::new(shard))
        });
        Starts { shards: shards.collect() }
    }
}

impl Shard {
    fn holds_the_same(&self, other: &Self) -> bool {
        self.heads.len() == other.heads.len()
            && self.heads.iter().zip(&other.heads).all(|(a, b)| {
                let (a, b) = (Start { head: a, shard: self }, Start { head: b, shard: other });
                a.object() == b.object()
                    && a.holders() == b.holders()
                    && a.items().eq(b.items())
                    && a.fields().eq(b.fields())
            })
    }
}

/// Whether each load makes its own.
#[inline]
fn has_twins(value: Raw) -> bool {
    let is_builtin =
        value.kind() == crate::script::vm::Kind::Function && value.script().is_none() && !value.is_coroutine();
    value.is_object() && !value.is_opaque() && !is_builtin
}

/// Returns an object's items, and adds its other entries to `fields`.
fn contents<'a>(lua: Lua, object: Raw, fields: &mut Vec<(Raw, Raw)>) -> &'a [Raw] {
    if let Some(closure) = object.closure() {
        fields.extend(closure.own_upvalues().map(|(name, slot)| (name, slot.held())));
    } else if let Some(bytes) = object.buffer() {
        fields.push((Raw::from_boolean(true), Raw::from_handle(xxhash_rust::xxh3::xxh3_64(bytes))));
    }
    let Some(table) = object.table() else { return &[] };
    let items = table.list();
    if table.is_ordered() {
        let is_item =
            |key: Raw| key.number().is_some_and(|key| key.fract() == 0.0 && (1.0..=items.len() as f64).contains(&key));
        fields.extend(lua.entries_in_order(table).into_iter().filter(|(key, _)| !is_item(*key)));
    } else {
        fields.extend((items.len()..table.capacity()).filter_map(|place| table.entry(place)));
    }
    fields.extend(object.metatable().map(|metatable| (METATABLE, metatable.raw())));
    items
}

/// Finds values in a copy by their keys, some of which may have been renamed since.
pub struct Lookup<'a> {
    pub start: Start<'a>,
    /// Old and new.
    renames: &'a [(Raw, Raw)],
    /// Empty for a copy with few fields.
    by_key: FxHashMap<Raw, Raw>,
}

impl<'a> Lookup<'a> {
    pub fn new(start: Start<'a>, renames: &'a [(Raw, Raw)]) -> Self {
        const FEW: usize = 16;
        let mut lookup = Self { start, renames, by_key: FxHashMap::default() };
        if start.fields().len() > FEW {
            lookup.by_key = lookup.fields().collect();
        }
        lookup
    }

    pub fn fields(&self) -> impl Iterator<Item = (Raw, Raw)> + use<'a> {
        let renames = self.renames;
        let renamed = move |key: Raw| renames.iter().find(|(old, _)| *old == key).map_or(key, |(_, new)| *new);
        self.start.fields().map(move |(key, value)| (renamed(key), value))
    }

    pub fn entries(&self) -> impl Iterator<Item = (Raw, Raw)> + use<'a> {
        self.start.entries().take(self.start.items().len()).chain(self.fields())
    }

    pub fn get(&self, key: Raw) -> Raw {
        let place = key.number().filter(|number| number.fract() == 0.0 && *number >= 1.0);
        let found =
            place.and_then(|place| self.start.item(place as usize - 1)).or_else(|| match self.by_key.is_empty() {
                true => self.fields().find(|(other, _)| *other == key).map(|(_, value)| value),
                false => self.by_key.get(&key).copied(),
            });
        found.unwrap_or_default()
    }
}
