use super::options::check_output;
use super::{CommandResult, print_summary, say};
use crate::api::LONGEST_GIF;
use crate::app::{App, Clip, Opening};
use crate::fault::Fault;
use crate::history::Run;
use crate::session::{Session, Stop};
use crate::time::TICKS_PER_SECOND;
use std::path::PathBuf;

/// Watch a recording, check it, or make a GIF of it
///
/// Space pauses, left and right seek, up and down change the speed, and Escape leaves.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  moonrail replay bug.replay --verify\n  moonrail replay best.replay --gif best.gif --from 12"
)]
pub struct Replay {
    file: PathBuf,
    /// Play it with no display, and name the first tick that differs from the recording
    #[arg(long)]
    verify: bool,
    /// Write it as an animated GIF. A window opens to draw it
    #[arg(long, value_name = "OUT", conflicts_with = "verify")]
    gif: Option<PathBuf>,
    /// Where the GIF begins [default: the start, or 30 seconds before its end if that is later]
    #[arg(long, value_name = "SECONDS", value_parser = ticks_in, requires = "gif")]
    from: Option<u64>,
    /// Where the GIF ends [default: the end]
    #[arg(long, value_name = "SECONDS", value_parser = ticks_in, requires = "gif")]
    to: Option<u64>,
    /// The GIF's width
    #[arg(long, value_name = "PIXELS", default_value_t = Clip::DEFAULT_WIDTH, requires = "gif",
        value_parser = clap::value_parser!(u32).range(16..=1280))]
    width: u32,
}

fn ticks_in(text: &str) -> Result<u64, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    Ok((seconds.ok_or("expected seconds, such as 12.5")? * f64::from(TICKS_PER_SECOND)).round() as u64)
}

fn seconds_in(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

impl Replay {
    pub fn execute(self) -> CommandResult {
        match self.gif.clone() {
            Some(path) => self.write_gif(path),
            None if self.verify => self.verify(),
            None => self.watch(),
        }
    }

    fn clip(&self, path: PathBuf, end: u64) -> Result<Clip, Stop> {
        let last = self.to.unwrap_or(end);
        let before_first = self.from.unwrap_or(last.saturating_sub(LONGEST_GIF));
        if last > end || before_first >= last {
            let [from, to, length] = [before_first, last, end].map(seconds_in);
            let cause = format!("--gif: {from:.2} s to {to:.2} s is not a stretch of this recording of {length:.2} s");
            return Err(Stop::Usage(cause));
        }
        Ok(Clip { ticks: before_first + 1..=last, width: self.width, path })
    }

    fn write_gif(self, path: PathBuf) -> CommandResult {
        check_output("--gif", Some(&path))?;
        let make_app = move || {
            let mut app = App::new(Opening::Replay(&self.file))?;
            app.choices.preferences.fullscreen = false;
            app.clip = Some(self.clip(path, app.session.run().map_or(0, Run::end))?);
            Ok(app)
        };
        super::play::show(make_app, None, "replay FILE --verify")?;
        Ok(true)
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
