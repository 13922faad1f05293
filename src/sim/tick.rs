//! One tick: input, `tick`, the world's steps with their events, and `draw`.

use super::Sim;
use crate::effects::{Notice, Output};
use crate::fault::Fault;
use crate::input::InputEvent;
use crate::state::Spender;
use crate::time::{DT, TICKS_PER_SECOND};
use crate::world::{StepError, StillTouching};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

impl Sim {
    pub fn tick(&mut self, frame: &[InputEvent]) -> Output {
        let result = self.run_tick(frame);
        self.output(result)
    }

    fn run_tick(&mut self, frame: &[InputEvent]) -> Result<(), Fault> {
        let began = Instant::now();
        let state = &mut self.state;
        state.simulation.tick += 1;
        state.simulation.input.advance(frame);
        state.simulation.world.begin_tick();
        state.presentation.camera_before = state.presentation.camera;
        state.presentation.canvases.begin_tick();
        state.presentation.takes_text = false;
        state.presentation.sounds.begin_tick();
        state.profiler.begin_tick();

        self.call("tick", 1.0 / f64::from(TICKS_PER_SECOND))?;
        for _ in 0..self.state.simulation.world.take_steps() {
            self.step_world()?;
        }
        self.state.simulation.world.end_tick();
        self.draw()?;
        self.state.presentation.sounds.follow_entities(&self.state.simulation.world);

        let tick = self.ticks();
        self.state.profiler.start(|| Spender::Collector);
        self.collector.after_tick(tick, &mut self.kernel.vm);
        self.state.profiler.stop();

        self.state.profiler.script_times.add_tick(self.kernel.vm.renew_budgets());
        self.busy += began.elapsed();
        Ok(())
    }

    fn step_world(&mut self) -> Result<(), Fault> {
        loop {
            self.state.profiler.start(|| Spender::Physics);
            match catch_unwind(AssertUnwindSafe(|| self.state.simulation.world.step(DT))) {
                Ok(Ok(())) => break,
                Ok(Err(StepError::StillTouching(StillTouching(expiring)))) => self.call("separate", expiring)?,
                Ok(Err(StepError::Crowd(message))) => return Err(Fault::new("", message).of(&self.state.setup.game)),
                Err(_) => return Err(Fault::new("", "physics failed (are some bodies absurdly large or far?)")),
            }
        }
        if let Some(entity) = self.state.simulation.world.diverged().first() {
            let index = entity.index();
            let warning = format!("the body of entity {index} has stopped for good: its speed or place is not finite");
            self.state.effects.notices.push(Notice::Warning(warning));
        }
        self.call("step", ())
    }

    fn draw(&mut self) -> Result<(), Fault> {
        self.state.presentation.commands.clear();
        self.state.presentation.is_drawing = true;
        self.call("emit", "draw")?;
        let presentation = &mut self.state.presentation;
        presentation.is_drawing = false;
        presentation.canvases.take_commands(&mut presentation.commands);
        Ok(())
    }

    /// Runs `draw` again and keeps only what it drew, which no script can read. A fault waits for the next tick.
    pub fn redraw(&mut self) {
        let before = self.snapshot(None);
        self.state.simulation.input.advance(&[]);
        let has_drawn = self.draw().is_ok();
        self.renew_budgets();
        let commands = std::mem::take(&mut self.state.presentation.commands);
        let canvases = std::mem::take(&mut self.state.presentation.canvases);
        self.restore(&before);
        if has_drawn {
            self.state.presentation.commands = commands;
            self.state.presentation.canvases.take_drawings(canvases);
        }
    }
}
