//! Adds objects to large tables as keys, and to their indexes. Since no script sees the layout of an ordered table, this can give it more room than
//! Luau would: it then grows in fewer steps, and has fewer collisions. `raw.rs` says why the blocks here are sound.

use super::layout::Node;
use super::order::FEW_NODES;
use super::{Lua, Raw, Table};
use mlua::ffi;

impl Table {
    /// Luau hands out the nodes for colliding keys from the last one down.
    #[inline]
    fn free_node_above(self, lowest: i32) -> Option<*mut Node> {
        let nodes = self.nodes();
        while self.data().free > lowest {
            self.data().free -= 1;
            let node = &mut nodes[self.data().free as usize];
            if node.key().is_nil() {
                return Some(node);
            }
        }
        None
    }

    /// Puts a new key in its main node or chains it to that, as Luau does. None if there is no room.
    #[inline]
    fn place<'a>(self, key: Raw, free_node: impl FnOnce() -> Option<*mut Node>) -> Option<&'a mut Node> {
        let mut node = self.main_node(key);
        unsafe {
            if !(*node).value.is_nil() {
                let free = free_node()?;
                let mut before = self.main_node((*node).key());
                if before == node {
                    (*free).link_to((*node).next());
                    (*node).link_to(Some(free));
                    node = free;
                } else {
                    // The key in the way is not in its own main node, so it moves.
                    while let Some(next) = (*before).next().filter(|next| *next != node) {
                        before = next;
                    }
                    (*before).link_to(Some(free));
                    free.copy_from_nonoverlapping(node, 1);
                    (*free).link_to((*node).next());
                    (*node).link_to(None);
                }
            }
            (*node).set_key(key);
            Some(&mut *node)
        }
    }
}

impl Lua {
    /// For a key that has no value in a table that is not frozen.
    #[inline]
    pub(super) fn insert_object(self, table: Table, key: Raw, value: Raw) {
        // It grows when half of its nodes have been handed out or passed over.
        let half = table.nodes().len() as i32 / 2;
        let node = table.find_node(key).or_else(|| table.place(key, || table.free_node_above(half)));
        let node = node.unwrap_or_else(|| {
            self.grow(table);
            table.place(key, || table.free_node_above(0)).expect("it has just grown")
        });
        node.value.set(value);
        self.control().order().add_to_index(table, key, node);
    }

    /// Luau has no call for it, so this swaps nodes with a new table, which is then garbage.
    fn grow(self, table: Table) {
        let old_nodes = table.nodes();
        let count = 1 + old_nodes.iter().filter(|node| !node.value.is_nil()).count();
        let room = (2 * count).max(FEW_NODES + 1);
        // The stack is a script's, and must end where it did.
        let thread = self.thread().data();
        let reserved = unsafe { (*thread.call).end.offset_from(thread.base) };
        unsafe { ffi::lua_createtable(self.0, 0, room as i32) };
        let donor = self.last().table().data();
        self.pop();
        let thread = self.thread().data();
        unsafe { (*thread.call).end = thread.base.offset(reserved) };

        let own = table.data();
        std::mem::swap(&mut own.nodes, &mut donor.nodes);
        std::mem::swap(&mut own.log_of_nodes, &mut donor.log_of_nodes);
        std::mem::swap(&mut own.node_mask, &mut donor.node_mask);
        own.free = std::mem::take(&mut donor.free);
        for (key, value) in old_nodes.iter().filter_map(Node::entry) {
            let node = table.place(key, || table.free_node_above(0)).expect("there is room for all");
            node.value.set(value);
        }
        self.control().order().relocate_index(table);
    }
}
