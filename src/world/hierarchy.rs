//! Parents and children. Siblings form a linked list, so that one leaves in constant time and the rest keep their order.

#[derive(Clone, Copy, Default)]
struct Links {
    parent: Option<u32>,
    first_child: Option<u32>,
    last_child: Option<u32>,
    previous_sibling: Option<u32>,
    next_sibling: Option<u32>,
}

/// Entities go by the index of their slot.
#[derive(Clone, Default)]
pub struct Hierarchy {
    links: Vec<Links>,
}

fn widen(link: Option<u32>) -> Option<usize> {
    link.map(|index| index as usize)
}

impl Hierarchy {
    pub const BYTES_PER_SLOT: usize = size_of::<Links>();

    pub fn add_slot(&mut self) {
        self.links.push(Links::default());
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        widen(self.links[index].parent)
    }

    pub fn first_child(&self, index: usize) -> Option<usize> {
        widen(self.links[index].first_child)
    }

    pub fn next_sibling(&self, index: usize) -> Option<usize> {
        widen(self.links[index].next_sibling)
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first_child(index), |&child| self.next_sibling(child))
    }

    /// The entity itself, then its parent, and so on up to its root.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.parent(index))
    }

    pub fn root(&self, index: usize) -> usize {
        self.lineage(index).last().unwrap_or(index)
    }

    /// `top` and all that is under it, each parent before its children.
    pub fn subtree(&self, top: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(top), move |&index| self.next_in_subtree(top, index))
    }

    #[inline]
    pub fn next_in_subtree(&self, top: usize, index: usize) -> Option<usize> {
        self.first_child(index).or_else(|| {
            let mut below_top = self.lineage(index).take_while(|&ancestor| ancestor != top);
            below_top.find_map(|ancestor| self.next_sibling(ancestor))
        })
    }

    /// Makes a root the last child of `parent`.
    pub fn attach(&mut self, child: usize, parent: usize) {
        let link = Some(child as u32);
        let last = std::mem::replace(&mut self.links[parent].last_child, link);
        match widen(last) {
            Some(last) => self.links[last].next_sibling = link,
            None => self.links[parent].first_child = link,
        }
        self.links[child].parent = Some(parent as u32);
        self.links[child].previous_sibling = last;
    }

    /// Makes an entity a root. It keeps its children.
    pub fn detach(&mut self, child: usize) {
        let links = &mut self.links[child];
        let Some(parent) = widen(links.parent.take()) else { return };
        let previous = links.previous_sibling.take();
        let next = links.next_sibling.take();
        match widen(previous) {
            Some(previous) => self.links[previous].next_sibling = next,
            None => self.links[parent].first_child = next,
        }
        match widen(next) {
            Some(next) => self.links[next].previous_sibling = previous,
            None => self.links[parent].last_child = previous,
        }
    }
}
