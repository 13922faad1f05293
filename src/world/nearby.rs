//! Finding tagged entities by their distance from a point.
//!
//! A few searches look at every entity with the tag. Once there have been enough to pay for it, the tag gets an R-tree, which
//! lasts until the world's next step. Both ways rank the same entities by the same numbers, so no script can tell them apart.

use super::{Entity, Tag, World};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rstar::primitives::GeomWithData;
use rstar::{ParentNode, RTree, RTreeNode};
use smallvec::SmallVec;

/// With fewer members, looking at all is as quick as a tree.
const FEWEST_FOR_A_TREE: usize = 256;
/// Building a tree costs about as much as looking at each member this many times.
const LOOKS_TO_BUILD: usize = 128;

/// A slot, by its place in the plane in which things mostly spread: xy in 2D, and xz in 3D.
type Place = GeomWithData<[f32; 2], u32>;
type Tree = RTree<Place>;

/// Calls `visit` for the slots under `node` that are within `reach` of `point`, roughly the nearest first. `visit` returns
/// the reach from then on. Both are squares of distances in the plane, which are never more than the true ones.
///
/// rstar's own search for the nearest cannot skip entities, and its iterator takes over twice as long as this.
fn descend(node: &ParentNode<Place>, point: Vec2, reach: &mut f32, visit: &mut impl FnMut(u32) -> f32) {
    let mut branches: SmallVec<[(f32, &ParentNode<Place>); 6]> = SmallVec::new();
    for child in node.children() {
        match child {
            RTreeNode::Leaf(place) => {
                if point.distance_squared(Vec2::from(*place.geom())) <= *reach {
                    *reach = visit(place.data);
                }
            }
            RTreeNode::Parent(branch) => {
                let bounds = branch.envelope();
                let distance = point.distance_squared(point.max(bounds.lower().into()).min(bounds.upper().into()));
                if distance <= *reach {
                    branches.push((distance, branch));
                }
            }
        }
    }
    branches.sort_unstable_by_key(|(distance, _)| distance.to_bits());
    for (distance, branch) in branches {
        if distance <= *reach {
            descend(branch, point, reach, visit);
        }
    }
}

struct Searched {
    tag: Tag,
    /// Since the last step.
    searches: usize,
    /// Whether the searches before the last step paid for a tree, as the next ones then likely will.
    was_busy: bool,
    /// At entities one by one, since its tree was built or the last step.
    looks: usize,
    tree: Option<Tree>,
}

impl Searched {
    fn new(tag: Tag) -> Self {
        Self { tag, searches: 0, was_busy: false, looks: 0, tree: None }
    }
}

/// Only a cache, so a copy starts empty.
#[derive(Default)]
pub(super) struct Trees {
    searched: Vec<Searched>,
    /// The slots that a tree may have wrong or lack. Searches look at each.
    changed: Vec<u32>,
    /// By slot. It is empty while there is no tree.
    is_changed: Vec<bool>,
}

impl Clone for Trees {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Trees {
    /// Call when an entity moves outside a step, or gets a tag.
    #[inline(always)]
    pub(super) fn note_change(&mut self, slot: usize) {
        if !self.is_changed.is_empty() {
            self.add_change(slot);
        }
    }

    #[inline(never)]
    fn add_change(&mut self, slot: usize) {
        if slot >= self.is_changed.len() {
            self.is_changed.resize(slot + 1, false);
        }
        if !self.is_changed[slot] {
            self.is_changed[slot] = true;
            self.changed.push(slot as u32);
        }
    }

    /// Call when anything may move.
    pub(super) fn clear(&mut self) {
        self.searched.retain(|searched| searched.searches > LOOKS_TO_BUILD);
        for searched in &mut self.searched {
            *searched = Searched { was_busy: true, ..Searched::new(searched.tag) };
        }
        self.changed.clear();
        self.is_changed.clear();
    }

    fn of(&self, tag: Tag) -> Option<&Tree> {
        self.searched.iter().find(|searched| searched.tag == tag)?.tree.as_ref()
    }

    /// Counts one more search, and returns whether the tag should now get a new tree.
    fn count_search(&mut self, tag: Tag, members: usize) -> bool {
        let changed = self.changed.len();
        let searched = match self.searched.iter().position(|searched| searched.tag == tag) {
            Some(index) => &mut self.searched[index],
            None => self.searched.push_mut(Searched::new(tag)),
        };
        searched.looks += if searched.tree.is_some() { changed } else { members };
        searched.searches += 1;
        searched.looks > LOOKS_TO_BUILD * members || (searched.was_busy && searched.tree.is_none())
    }

    fn set_tree(&mut self, tag: Tag, tree: Tree, slots: usize) {
        // The list of changes is shared, so to empty it the other trees must go.
        let starts_afresh = self.of(tag).is_some();
        if starts_afresh {
            self.changed.clear();
            self.is_changed.clear();
        }
        for searched in self.searched.iter_mut().filter(|searched| starts_afresh && searched.tree.is_some()) {
            *searched = Searched { was_busy: true, looks: 0, tree: None, ..*searched };
        }
        if let Some(searched) = self.searched.iter_mut().find(|searched| searched.tag == tag) {
            searched.looks = 0;
            searched.tree = Some(tree);
        }
        self.is_changed.resize(self.is_changed.len().max(slots), false);
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    distance_squared: f32,
    index: u32,
}

impl Candidate {
    /// The bits of numbers that are not negative are in the numbers' order.
    fn rank(&self) -> u64 {
        u64::from(self.distance_squared.to_bits()) << 32 | u64::from(self.index)
    }
}

impl World {
    fn in_plane(&self, position: Vec3) -> Vec2 {
        if self.three_dimensional { position.xz() } else { position.xy() }
    }

    #[inline(always)]
    fn candidate(&self, index: u32, point: Vec3, radius: f32) -> Option<Candidate> {
        // In 2D, z only orders the drawing.
        let axes = Vec3::ONE.with_z(f32::from(self.three_dimensional));
        let position = self.placed.now.positions[index as usize].truncate();
        let distance_squared = ((position - point) * axes).length_squared();
        (distance_squared <= radius * radius).then_some(Candidate { distance_squared, index })
    }

    /// Returns the tag, unless it has too few members for a tree.
    fn prepare_search(&mut self, name: &str) -> Option<Tag> {
        let members = self.tags.members(name).len();
        let tag = self.tags.find(name).filter(|_| members >= FEWEST_FOR_A_TREE)?;
        if self.tags.trees.count_search(tag, members) {
            self.build_tree(name, tag);
        }
        Some(tag)
    }

    fn build_tree(&mut self, name: &str, tag: Tag) {
        /// Squares of distances between places within this are finite, as the tree needs.
        const FARTHEST: f32 = 1e18;
        let mut places = Vec::new();
        let mut strays = Vec::new();
        for &index in self.tags.members(name) {
            let position = self.placed.now.positions[index as usize].truncate();
            if position.abs().cmplt(Vec3::splat(FARTHEST)).all() {
                places.push(Place::new(self.in_plane(position).into(), index));
            } else {
                strays.push(index);
            }
        }
        self.tags.trees.set_tree(tag, Tree::bulk_load(places), self.nodes.len());
        for index in strays {
            self.tags.trees.note_change(index as usize);
        }
    }

    /// Whether a slot that a tag's tree has is still as the tree has it.
    fn is_as_in_tree(&self, index: u32, tag: Tag) -> bool {
        !self.tags.trees.is_changed[index as usize] && self.tags.has(index as usize, tag)
    }

    /// The members within `radius` that a tag's tree may have wrong. Most changes are farther off, so that is tested first.
    fn changed_candidates(&self, tag: Tag, point: Vec3, radius: f32) -> impl Iterator<Item = Candidate> {
        let near = self.tags.trees.changed.iter().filter_map(move |&index| self.candidate(index, point, radius));
        near.filter(move |found| self.tags.has(found.index as usize, tag))
    }

    /// With its distance.
    pub fn nearest(&mut self, name: &str, point: Vec3, radius: f32, exclude: Option<Entity>) -> Option<(Entity, f32)> {
        let tag = self.prepare_search(name);
        let excluded = exclude.filter(|&entity| self.exists(entity)).map(Entity::index);
        let candidate = |index: u32| self.candidate(index, point, radius).filter(|_| Some(index as usize) != excluded);
        let nearest = match tag.and_then(|tag| Some((tag, self.tags.trees.of(tag)?))) {
            None => self.tags.members(name).iter().copied().filter_map(candidate).min_by_key(Candidate::rank),
            Some((tag, tree)) => {
                let mut best = None;
                let reach_of = |best: Option<Candidate>| best.map_or(radius * radius, |best| best.distance_squared);
                descend(tree.root(), self.in_plane(point), &mut reach_of(best), &mut |index| {
                    if self.is_as_in_tree(index, tag) {
                        best = best.into_iter().chain(candidate(index)).min_by_key(Candidate::rank);
                    }
                    reach_of(best)
                });
                // Rounding may have made the root's square a little less than what it was taken of.
                let reach = radius.min(reach_of(best).sqrt().next_up());
                let changed = self.changed_candidates(tag, point, reach);
                changed.filter(|found| Some(found.index as usize) != excluded).chain(best).min_by_key(Candidate::rank)
            }
        }?;
        Some((self.entity_at(nearest.index as usize), nearest.distance_squared.sqrt()))
    }

    /// The nearest comes first.
    pub fn within(&mut self, name: &str, point: Vec3, radius: f32) -> Vec<Entity> {
        let tag = self.prepare_search(name);
        let candidate = |index: u32| self.candidate(index, point, radius);
        let mut found: Vec<Candidate> = match tag.and_then(|tag| Some((tag, self.tags.trees.of(tag)?))) {
            None => self.tags.members(name).iter().copied().filter_map(candidate).collect(),
            Some((tag, tree)) => {
                let mut found: Vec<Candidate> = self.changed_candidates(tag, point, radius).collect();
                descend(tree.root(), self.in_plane(point), &mut (radius * radius), &mut |index| {
                    if self.is_as_in_tree(index, tag) {
                        found.extend(candidate(index));
                    }
                    radius * radius
                });
                found
            }
        };
        found.sort_unstable_by_key(Candidate::rank);
        found.iter().map(|found| self.entity_at(found.index as usize)).collect()
    }
}
