//! Makes a GIF of a stretch of the run, by playing those ticks again in the window.

use super::Window;
use super::display::{canvas_size, window_pixels};
use super::gif_writer::{FRAME_HUNDREDTHS, GifWriter};
use super::overlay::progress_panel;
use super::render::read_window;
use crate::app::{App, Clip};
use crate::store::write_atomically;
use crate::time::{DT, TICKS_PER_SECOND};
use crate::view::DrawList;
use indicatif::{ProgressBar, ProgressFinish};
use macroquad::input::{KeyCode, is_key_pressed};
use std::time::{Duration, Instant};

const TICKS_PER_FRAME: u64 = TICKS_PER_SECOND as u64 * FRAME_HUNDREDTHS as u64 / 100;
/// On the way to the first tick, the window gets a frame this often.
const SLICE: Duration = Duration::from_millis(100);

impl Window {
    /// Afterwards the run is as it was.
    pub(super) async fn film(&mut self, app: &mut App, clip: &Clip) -> Result<(), String> {
        let bookmark = app.session.begin_review(clip.ticks.start() - 1).map_err(|fault| fault.to_string())?;
        let gif = self.encode(app, clip).await;
        app.session.end_review(bookmark);
        write_atomically(&clip.path, &gif.map_err(|cause| format!("no GIF was saved: {cause}"))?)
    }

    async fn encode(&mut self, app: &mut App, clip: &Clip) -> Result<Vec<u8>, String> {
        // Counted from the end, so that the last tick is in it.
        let frames: Vec<u64> = clip.ticks.clone().rev().step_by(TICKS_PER_FRAME as usize).collect();
        let writer = GifWriter::start(window_pixels().as_uvec2(), clip.width);
        let bar = ProgressBar::new(frames.len() as u64).with_finish(ProgressFinish::AndClear);
        for (done, &tick) in frames.iter().rev().enumerate() {
            let mut bursts = Vec::new();
            let mut last_shown = Instant::now();
            while app.session.tick() < tick {
                let particles = app.session.review_tick().map_err(|fault| fault.to_string())?;
                if clip.ticks.contains(&app.session.tick()) {
                    bursts.extend(particles);
                } else if last_shown.elapsed() > SLICE {
                    self.shell.presenter.present_for_gif(app, Vec::new(), 0.0);
                    self.show_progress("Finding the GIF's start", app.session.tick() as f32 / tick as f32).await?;
                    last_shown = Instant::now();
                }
            }
            self.shell.presenter.present_for_gif(app, bursts, TICKS_PER_FRAME as f32 * DT);
            writer.add(read_window());
            bar.inc(1);
            self.show_progress("Saving a GIF", done as f32 / frames.len() as f32).await?;
        }
        writer.finish()
    }

    /// Ends the frame. It fails if the player gives up.
    async fn show_progress(&mut self, heading: &str, progress: f32) -> Result<(), String> {
        let canvas = canvas_size(window_pixels());
        self.shell.presenter.draw_overlay(&DrawList::of_commands(canvas, &progress_panel(heading, progress, canvas)));
        macroquad::window::next_frame().await;
        let gives_up = is_key_pressed(KeyCode::Escape);
        if gives_up {
            self.shell.use_up_escape();
        }
        if self.must_close() || gives_up { Err("it was given up".into()) } else { Ok(()) }
    }
}
