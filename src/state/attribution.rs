//! Which package answers for the code that is running.

use super::State;
use crate::content::Content;
use crate::script::vm::{Accountant, Frame, Origin, Payer};

/// The kernel's module through which one package's code calls another's handlers and rules.
pub const HANDOVER_MODULE: &str = "handover.lua";

#[derive(Clone, Default)]
pub struct Attribution {
    /// The package whose handler began last.
    entered: String,
}

impl Attribution {
    pub fn enter(&mut self, package: &str) {
        package.clone_into(&mut self.entered);
    }

    pub fn entered(&self) -> &str {
        &self.entered
    }

    /// The innermost mod since the kernel last handed over, or else the outermost package. So a mod answers for what
    /// it passes to a game or a library, and not for a handler or a rule that runs under it.
    pub fn responsible(&self, content: &Content, stack: &[Frame]) -> String {
        let mut outermost = None;
        for frame in stack {
            match frame.origin() {
                Origin::Package(id) if content.is_mod(id) => return id.into(),
                Origin::Package(id) => outermost = Some(id),
                Origin::Kernel(HANDOVER_MODULE) if outermost.is_some() => break,
                Origin::Kernel(_) => {}
            }
        }
        outermost.unwrap_or(&self.entered).into()
    }
}

impl Accountant for State {
    /// One for each handler or rule in progress.
    fn payers(&self, stack: &[Frame]) -> Vec<Payer> {
        let payer = |first_frame: usize| Payer {
            package: self.attribution.responsible(&self.content, &stack[first_frame..]),
            first_frame,
        };
        let mut payers = Vec::new();
        let mut has_handed_over = true;
        for (index, frame) in stack.iter().enumerate() {
            match frame.origin() {
                Origin::Package(_) if has_handed_over => {
                    payers.push(payer(index));
                    has_handed_over = false;
                }
                Origin::Kernel(HANDOVER_MODULE) => has_handed_over = true,
                _ => {}
            }
        }
        if payers.is_empty() {
            payers.push(payer(0));
        }
        payers
    }
}
