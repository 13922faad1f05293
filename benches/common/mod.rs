//! What the benchmarks share.

#[allow(dead_code)]
#[path = "../../tests/suite/display.rs"]
pub mod display;
#[allow(dead_code)]
#[path = "../../tests/suite/support.rs"]
pub mod support;

use moonrail::session::Session;
use moonrail::view::CANVAS;
use moonrail::window::render::{Batch2d, DrawOptions, Frame, SceneBatch};
use std::time::Instant;

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Whether the command line asks for a row. With no names on it, it asks for all.
pub fn is_wanted(row: &str) -> bool {
    let names: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    names.is_empty() || names.iter().any(|name| name == row)
}

/// One tick as the window runs it.
pub fn tick(session: &mut Session) {
    assert!(session.advance(&[]), "{:?}", session.halted);
    session.take_effects();
}

/// Turns the draw list into what OpenGL is given.
#[derive(Default)]
pub struct Batches(Batch2d, SceneBatch);

impl Batches {
    /// Returns how many triangles and instances there are.
    pub fn build(&mut self, session: &Session) -> usize {
        let list = session.run().unwrap().state().draw_list();
        let frame = Frame { list: &list, alpha: 0.5, window: CANVAS, options: DrawOptions::default() };
        self.0.build(&frame);
        if list.three_dimensional {
            self.1.build(&frame);
        }
        self.0.triangle_count() + self.1.instance_count()
    }
}
