//! R-trees over the entities of the tags that scripts search. Crowds move a little in every tick, so a tree may be a
//! little out of date: searches reach further by its slack, and look at those that have strayed beyond that one by one.

use super::Tag;
use glam::Vec2;
use rstar::primitives::GeomWithData;
use rstar::{ParentNode, RTree, RTreeNode};
use smallvec::SmallVec;

/// Building a tree costs about as much as looking at each member this many times.
const LOOKS_TO_BUILD: usize = 128;
/// Squares of distances between places within this are finite, as the tree needs.
const FARTHEST: f32 = 1e18;
/// With more since the last step, it is quicker to check every member again.
const MOST_CHANGES: usize = 1 << 20;

/// A slot, by its place in the plane in which things mostly spread: xy in 2D, and xz in 3D.
type Place = GeomWithData<[f32; 2], u32>;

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

/// Adds the longer side of each of the lowest branches.
fn collect_twig_sizes(node: &ParentNode<Place>, sizes: &mut Vec<f32>) {
    for child in node.children() {
        let RTreeNode::Parent(branch) = child else {
            let bounds = node.envelope();
            sizes.push((Vec2::from(bounds.upper()) - Vec2::from(bounds.lower())).max_element());
            return;
        };
        collect_twig_sizes(branch, sizes);
    }
}

pub(super) struct Tree {
    places: RTree<Place>,
    /// By slot: where the tree has it, or NaN.
    anchors: Vec<Vec2>,
    /// How far a member may be from its anchor. It is about the distance between neighbours.
    slack: f32,
    /// The slots that have been further than that, or have no anchor.
    strays: Vec<u32>,
    is_stray: Vec<bool>,
}

impl Tree {
    fn new(members: &[u32], place_of: &impl Fn(u32) -> Vec2) -> Self {
        let slots = members.iter().max().map_or(0, |&last| last as usize + 1);
        let mut anchors = vec![Vec2::NAN; slots];
        let mut places = Vec::new();
        for &slot in members {
            let place = place_of(slot);
            if place.abs().cmplt(Vec2::splat(FARTHEST)).all() {
                anchors[slot as usize] = place;
                places.push(Place::new(place.into(), slot));
            }
        }
        let places = RTree::bulk_load(places);
        let mut sizes = Vec::new();
        collect_twig_sizes(places.root(), &mut sizes);
        sizes.sort_unstable_by(f32::total_cmp);
        let slack = sizes.get(sizes.len() / 2).map_or(0.0, |median| median / 2.0);
        Self { places, anchors, slack, strays: Vec::new(), is_stray: vec![false; slots] }
    }

    #[inline]
    fn check(&mut self, slot: u32, place: Vec2) {
        let index = slot as usize;
        if index >= self.anchors.len() {
            self.anchors.resize(index + 1, Vec2::NAN);
            self.is_stray.resize(index + 1, false);
        }
        let is_near = self.anchors[index].distance_squared(place) <= self.slack * self.slack;
        if !is_near && !self.is_stray[index] {
            self.is_stray[index] = true;
            self.strays.push(slot);
        }
    }

    /// Calls `visit` once for each slot that may be a member within `reach` of `point`. `visit` returns the reach from
    /// then on. Both are squares of distances.
    #[inline]
    pub fn search(&self, point: Vec2, reach: f32, mut visit: impl FnMut(u32) -> f32) {
        // The factor covers rounding.
        let with_slack = |reach: f32| (reach.sqrt() + self.slack).powi(2) * 1.001;
        let mut true_reach = reach;
        descend(self.places.root(), point, &mut with_slack(reach), &mut |slot| {
            if !self.is_stray[slot as usize] {
                true_reach = visit(slot);
            }
            with_slack(true_reach)
        });
        for &slot in &self.strays {
            visit(slot);
        }
    }
}

struct Searched {
    tag: Tag,
    /// Since the last step.
    was_searched: bool,
    /// At entities one by one, since its tree was built.
    looks: usize,
    /// How many of `Trees::changes` its tree has checked. None if it must check every member.
    changes_checked: Option<usize>,
    tree: Option<Tree>,
}

/// Only a cache, so a copy starts empty.
#[derive(Default)]
pub(super) struct Trees {
    searched: Vec<Searched>,
    /// The slots that have moved or got a tag since the last step, if any tag is being searched.
    changes: Vec<u32>,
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
        if self.searched.is_empty() {
            return;
        }
        self.changes.push(slot as u32);
        if self.changes.len() == MOST_CHANGES {
            self.note_step();
        }
    }

    /// Call when anything may move. A tag that nothing has searched since the last call loses its tree.
    pub(super) fn note_step(&mut self) {
        self.searched.retain(|searched| searched.was_searched);
        for searched in &mut self.searched {
            searched.was_searched = false;
            searched.changes_checked = None;
        }
        self.changes.clear();
    }

    pub(super) fn forget(&mut self, tag: Tag) {
        self.searched.retain(|searched| searched.tag != tag);
    }

    pub(super) fn of(&self, tag: Tag) -> Option<&Tree> {
        self.searched.iter().find(|searched| searched.tag == tag)?.tree.as_ref()
    }

    /// Call before each search. It brings the tag's tree up to date, and builds one when that has been paid for.
    pub(super) fn prepare(
        &mut self,
        tag: Tag,
        members: &[u32],
        is_member: impl Fn(u32) -> bool,
        place_of: impl Fn(u32) -> Vec2,
    ) {
        let searched = match self.searched.iter().position(|searched| searched.tag == tag) {
            Some(index) => &mut self.searched[index],
            None => self.searched.push_mut(Searched {
                tag,
                was_searched: true,
                looks: 0,
                changes_checked: None,
                tree: None,
            }),
        };
        searched.was_searched = true;
        searched.looks += searched.tree.as_ref().map_or(members.len(), |tree| tree.strays.len());
        if searched.looks > LOOKS_TO_BUILD * members.len() {
            searched.looks = 0;
            searched.changes_checked = None;
            searched.tree = Some(Tree::new(members, &place_of));
        }
        let Some(tree) = &mut searched.tree else { return };
        let unchecked = searched.changes_checked.map_or(members, |checked| &self.changes[checked..]);
        for &slot in unchecked.iter().filter(|&&slot| is_member(slot)) {
            tree.check(slot, place_of(slot));
        }
        searched.changes_checked = Some(self.changes.len());
    }
}
