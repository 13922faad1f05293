use super::CommandResult;
use super::options::{GameOptions, check_output};
use crate::app::{App, Opening};
use crate::content::Standalone;
use crate::session::{Launch, Stop};
use crate::window;
use std::path::PathBuf;

/// Play a game in a window, with the mods that are on
///
/// Saving a file of the game or of a mod changes the running game. F1 opens the live tools, F5 restarts with the
/// same seed, F6 pauses, F7 and F8 go back and forward, and F11 fills the screen.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  moonrail play space_cowboy --mod ./my_mod")]
pub struct Play {
    #[command(flatten)]
    options: GameOptions,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

/// `instead` is the command that needs no display.
pub fn show(
    make_app: impl FnOnce() -> Result<App, Stop> + Send + 'static,
    screenshot: Option<PathBuf>,
    instead: &str,
) -> Result<App, Stop> {
    let mut app = window::open(make_app, screenshot, super::catch_interrupt()).map_err(|problem| match problem {
        window::Problem::NoDisplay(cause) => Stop::Usage(format!("{cause}; `moonrail {instead}` needs no display")),
        window::Problem::Output(cause) => crate::fault::Fault::new("", cause).into(),
        window::Problem::NoApp(stop) => stop,
    })?;
    app.close();
    Ok(app)
}

impl Play {
    pub fn execute(self) -> CommandResult {
        check_output("--screenshot", self.screenshot.as_deref())?;
        let launch = Launch { with_chosen_mods: true, ..self.options.launch()? };
        let driver = self.options.driver()?;
        let make_app = move || {
            let mut app = App::new(Opening::Game(launch.into()))?;
            app.driver = driver;
            Ok(app)
        };
        let mut app = show(make_app, self.screenshot, "run GAME")?;
        self.options.finish(&mut app.session)
    }
}

/// The menu, or the one game that this executable was packed for.
pub fn menu(language: Option<String>) -> CommandResult {
    let opening = || match Standalone::this().map(|standalone| standalone.game().to_owned()) {
        Some(game) => Opening::Game(
            Launch { game, from_menu: true, with_chosen_mods: true, language, ..Launch::default() }.into(),
        ),
        None => Opening::Menu { language },
    };
    let mut app = show(move || App::new(opening()), None, "run GAME")?;
    Ok(app.session.summary().errors.is_empty())
}
