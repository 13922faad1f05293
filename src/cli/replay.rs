use super::{CommandResult, print_summary, say};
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
    pub fn execute(self) -> CommandResult {
        if self.verify { self.verify() } else { self.watch() }
    }

    fn watch(&self) -> CommandResult {
        let file = self.file.clone();
        let app = super::play::show(move || App::new(Opening::Replay(&file)), None, "replay FILE --verify")?;
        Ok(app.session.halted.is_none())
    }

    fn verify(&self) -> CommandResult {
        let mut session = Session::replay(&self.file, None)?;
        while session.advance(&[]) {
            say(&session.take_effects().printed());
        }
        say(&session.take_effects().printed());
        let mut summary = session.summary();
        let at_the_end = session.compare_ending().err();
        let Some(fault) = session.halted.take().or(at_the_end) else {
            // Faults that the run met are part of what was verified.
            print_summary(&summary);
            return Ok(true);
        };
        let fault = Fault::new(self.file.display(), fault);
        summary.errors.push(fault.to_string());
        print_summary(&summary);
        Err(fault.into())
    }
}
