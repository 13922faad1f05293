use super::{Outcome, conclude, say};
use crate::app::{App, Opening};
use crate::fault::Fault;
use crate::session::Session;
use std::path::PathBuf;

/// Watch a recording, or check it
///
/// Space pauses, left and right seek, up and down change the speed, and Escape leaves.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  moonrail replay bug.replay --verify")]
pub struct Replay {
    file: PathBuf,
    /// Play it with no display, and name the first tick that differs from the recording
    #[arg(long)]
    verify: bool,
}

impl Replay {
    pub fn execute(self) -> Outcome {
        if !self.verify {
            let app = super::play::show(App::new(Opening::Replay(&self.file))?, None, "replay FILE --verify")?;
            return Ok(app.session.halted.is_none());
        }
        let mut session = Session::replay(&self.file, None)?;
        while session.advance(&[]) {
            say(&session.take_effects().printed());
        }
        say(&session.take_effects().printed());
        let mut summary = session.summary();
        let at_the_end = session.compare_ending().err();
        let Some(fault) = session.halted.take().or(at_the_end) else {
            // Faults that the run met are part of what was verified.
            return conclude(&summary).map(|_| true);
        };
        let fault = Fault::new(self.file.display(), fault);
        summary.errors.push(fault.to_string());
        conclude(&summary).and(Err(fault.into()))
    }
}
