//! The commands that an author types while `run --realtime` plays.

use crate::effects::Notice;
use crate::session::Session;
use std::sync::mpsc::{Receiver, channel};

pub struct TypedCommands(Receiver<String>);

impl TypedCommands {
    pub fn listen() -> Self {
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            // A job in the background would be stopped for reading the terminal. This makes the read fail instead.
            #[cfg(unix)]
            nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTIN).thread_block().ok();
            std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(lines)
    }

    pub fn carry_out(&self, session: &mut Session) {
        for line in self.0.try_iter() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["redo"] => session.redo(),
                ["cancel"] => session.cancel_redo(),
                ["undo"] if session.can_undo_redo() => _ = session.undo_redo(),
                ["undo"] => session.add_notice(Notice::Warning("there is no redo to undo".into())),
                ["restart", id] => session.restart_mod(id),
                _ => {
                    let message = format!("unknown command {line:?} (expected redo, cancel, undo or restart MOD)");
                    session.add_notice(Notice::Warning(message));
                }
            }
        }
    }
}
