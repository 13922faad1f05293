//! Work on many entities must not allocate for each.

use crate::support::Game;
use moonrail::view::CANVAS;
use moonrail::window::render::{Batch2d, DrawOptions, Frame, SceneBatch};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

/// On this thread.
pub fn allocations_so_far() -> u64 {
    ALLOCATIONS.get()
}

struct Counting;

// SAFETY: it hands every request on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static COUNTING: Counting = Counting;

/// In the tick and the batching that make the fewest, which leaves out checkpoints and the making of machine code.
fn allocations_for(count: u32) -> u64 {
    let mut game = Game::new(&format!(
        "local spark = {{ tags = 'spark', look = {{ shape = 'ball' }}, velocity = vec(1, 0), spin = 1, lifetime = 0.05 }}
         local wander, box = {{ target = vec(3, 0) }}, {{ min = vec(-0.01, -1), max = vec(0.01, 1) }}
         local bodies = {{}}
         events.on('start', function()
           for i = 1, {count} do
             bodies[i] = world.spawn({{ tags = 'body', position = vec(i * 2, 0), body = {{}}, collider = {{}}, look = {{}} }})
           end
         end)
         events.on('tick', function()
           for i = 1, {count} do
             world.spawn(spark)
             bodies[i]:apply_force(vec(0, 9))
             physics.raycast(bodies[i]:position(), vec(0, 1), 3)
           end
           world.steer_all('spark', wander)
           world.confine_all('spark', box)
           world.accelerate_all('body', vec(0, 1))
         end)"
    ));
    let mut batch_2d = Batch2d::default();
    let mut scene = SceneBatch::default();
    let mut frame = || {
        let before = ALLOCATIONS.get();
        let list = game.tick(1).run().state().draw_list();
        let frame = Frame { list: &list, alpha: 0.5, window: CANVAS, options: DrawOptions::default() };
        batch_2d.build(&frame);
        scene.build(&frame);
        ALLOCATIONS.get() - before
    };
    (0..30).map(|_| frame()).min().unwrap()
}

#[test]
fn spawning_moving_and_batching_allocate_no_more_for_ten_times_the_entities() {
    let (few, many) = (allocations_for(100), allocations_for(1000));
    assert!(many <= few + 10, "{few} allocations for 100 entities, and {many} for 1,000");
}

#[test]
fn a_large_2d_mesh_is_not_rebuilt_in_each_frame() {
    let mut game = Game::new(
        "events.on('start', function()
           local points, tiles, image = {}, {}, draw.new_canvas('tile')
           for i = 1, 200 do
             points[i] = vec(math.cos(i / 32), math.sin(i / 32))
             tiles[i] = { image = image, position = vec(i / 20, 0) }
           end
           world.spawn({ look = { shape = 'polygon', points = points } })
           world.spawn({ look = tiles, velocity = vec(1, 0) })
         end)",
    );
    let mut batch = Batch2d::default();
    for _ in 0..2 {
        let list = game.tick(1).run().state().draw_list();
        batch.build(&Frame { list: &list, alpha: 0.5, window: CANVAS, options: DrawOptions::default() });
    }
    assert_eq!(batch.vertex_count(), 0);
    assert_eq!(batch.draw_call_count(), 2);
}
