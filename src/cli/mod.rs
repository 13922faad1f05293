//! The command line, one file for each command.

mod check;
mod copy;
mod lint;
mod mods;
mod new;
mod options;
mod pack;
mod play;
mod replay;
mod run;
mod runtime;
mod scaffold;
mod test;
mod typed;
mod workers;

use crate::content::Standalone;
use crate::history::Summary;
use crate::session::Stop;
use crate::store::Home;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::io::Write;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

/// A game runtime in which you edit the game while it runs. With no command, it opens the menu.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:\n  moonrail\n  moonrail play space_cowboy\n  moonrail new my_mod\n\n\
    Exit status: 0 when it ran, 1 for a fault in scripts or content, 2 for a wrong call.\n\
    MOONRAIL_HOME replaces the player's folder."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The language of the menu and the games, such as es [default: the one in Settings, or the system's]
    #[arg(long, value_name = "CODE", value_parser = crate::content::locale::language_code)]
    language: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Run(run::Run),
    Replay(replay::Replay),
    New(new::New),
    Copy(copy::Copy),
    Check(check::Check),
    Test(test::Test),
    Pack(pack::Pack),
    Mods(mods::Mods),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(moonrail completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Whether all went well. What did not has been reported.
type CommandResult = Result<bool, Stop>;

/// Like `print!`, but a reader that has gone, such as `head`, is no cause to panic.
fn say(text: &str) {
    std::io::stdout().write_all(text.as_bytes()).ok();
}

/// Says why the program ends.
fn complain(message: &str) {
    eprintln!("{message}");
    #[cfg(windows)]
    crate::window::terminal::show_if_unseen(message);
}

/// From now on Ctrl-C sets this flag, so that a run ends in order, with its recording and its last line.
fn catch_interrupt() -> &'static AtomicBool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    let on_interrupt = || {
        crate::waiting::set_cancelled(true);
        let is_second = INTERRUPTED.swap(true, Ordering::Relaxed);
        if is_second {
            std::process::exit(130);
        }
    };
    ctrlc::set_handler(on_interrupt).ok();
    &INTERRUPTED
}

fn print_summary(summary: &Summary) {
    say(&format!("{}\n", serde_json::json!(summary)));
}

fn print_completions(shell: clap_complete::Shell) -> CommandResult {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "moonrail", &mut script);
    say(&String::from_utf8_lossy(&script));
    Ok(true)
}

fn parse() -> Cli {
    let command = match Standalone::this().map(Standalone::game) {
        None => Cli::command(),
        Some(game) => Cli::command()
            .about(format!(
                "The game {game}. With no command, it plays. The commands are those of Moonrail, its runtime"
            ))
            .after_help("MOONRAIL_HOME replaces the player's folder."),
    };
    Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}

pub fn main() -> ExitCode {
    #[cfg(windows)]
    crate::window::terminal::use_parents_console();
    let cli = parse();
    if let Err(cause) = Home::move_in() {
        eprintln!("warning: {cause}");
    }
    Home::find(false).remove_abandoned_files();
    let result = match cli.command {
        None => play::menu(cli.language),
        Some(Command::Play(command)) => command.execute(),
        Some(Command::Run(command)) => command.execute(),
        Some(Command::Replay(command)) => command.execute(),
        Some(Command::New(command)) => command.execute(),
        Some(Command::Copy(command)) => command.execute(),
        Some(Command::Check(command)) => command.execute(),
        Some(Command::Test(command)) => command.execute(),
        Some(Command::Pack(command)) => command.execute(),
        Some(Command::Mods(command)) => command.execute(),
        Some(Command::Completions { shell }) => print_completions(shell),
    };
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(Stop::Fault(fault)) => {
            complain(&fault.report());
            ExitCode::from(1)
        }
        Err(Stop::Usage(message)) => {
            complain(&format!("error: {message}"));
            ExitCode::from(2)
        }
    }
}
