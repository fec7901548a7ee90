//! Holds the machine to what a test expects.

use std::ops::Range;

use emulator::{Footprint, Registers};
use hardware::MEMORY_SIZE;
use ron_file::Error;
use runner::Harness;

use crate::case::{Area, State, Step};
use crate::run::Run;

/// A wrong picture up to this size is also shown as text.
const LARGEST_SHOWN: (usize, usize) = (72, 32);
const BYTES_SHOWN: usize = 16;

impl Run<'_> {
    pub(crate) fn check(
        &mut self,
        step: &Step,
        before: &Registers,
        footprint: &Footprint,
    ) -> Result<(), Error> {
        self.check_registers(step, before)?;
        self.check_memory(&step.after)?;
        self.check_picture(&step.after)?;
        if let Some(areas) = &step.writes {
            let stack = stack_below(before.sp, footprint);
            // A program that runs from its start may set up a stack of its own.
            let is_stack = |address| {
                stack.contains(&address) || step.call.is_none() && footprint.was_pushed_to(address)
            };
            self.check_writes(areas, footprint.writes().filter(|&address| !is_stack(address)))?;
        }
        let depth = |lowest| (lowest..=before.sp.wrapping_sub(1)).count() as u64;
        self.check_costs(step, footprint.lowest_stack().map_or(0, depth))
    }

    fn check_registers(&self, step: &Step, before: &Registers) -> Result<(), Error> {
        let now = &self.harness.machine.registers;
        let fail = |keys: &[&str], message| {
            Err(self.error(keys, message).with_help(format!("before: {before}\nafter:  {now}")))
        };
        if step.after.keys.is_some() || step.after.tape.is_some() {
            return Err(self.error(&["after"], "`keys` and `tape` belong in `before`"));
        }
        if step.call.is_some() && step.after.sp.is_none() && now.sp != before.sp {
            return fail(&["call"], "the routine returned with SP changed".to_owned());
        }
        for (register, value) in step.after.registers() {
            let (name, found, digits) = (register.name(), register.get(now), 2 * register.bytes());
            let expected = self.sized(&["after", &name], value, register.bytes())?;
            if found != expected {
                let show = |value| format!("{value:0digits$X}h ({value})");
                let message = format!("{name} is {}, not {}", show(found), show(expected));
                return fail(&["after", &name], message);
            }
        }
        if let Some((name, _, on)) = step.after.flags().find(|&(_, flag, on)| now.flag(flag) != on)
        {
            return fail(&["after", name], format!("{name} is {}", !on));
        }
        match step.keeps.iter().find(|register| register.get(now) != register.get(before)) {
            Some(register) => {
                fail(&["keeps", &register.name()], format!("{} changed", register.name()))
            }
            None => Ok(()),
        }
    }

    fn check_memory(&self, state: &State) -> Result<(), Error> {
        for (label, data) in &state.memory {
            let (start, expected) = self.block("after", label, data)?;
            let found = &self.harness.machine.ram()[start.into()..][..expected.len()];
            let mut wrong = (0..found.len()).filter(|&at| found[at] != expected[at]);
            let Some(first) = wrong.next() else { continue };
            let (address, count) = (usize::from(start) + first, 1 + wrong.count());
            let message = format!(
                "the byte at {address:04X}h (offset {first}) is {:02X}h, not {:02X}h; \
                 wrong bytes: {count} of {}",
                found[first],
                expected[first],
                found.len(),
            );
            let [found, expected] = [found, &expected].map(|bytes| {
                let shown = bytes[first..].iter().take(BYTES_SHOWN);
                shown.map(|byte| format!(" {byte:02X}")).collect::<String>()
            });
            let error = self.error(&["after", "memory", &label.to_string()], message);
            return Err(error.with_help(format!("found:   {found}\nexpected:{expected}")));
        }
        Ok(())
    }

    fn check_picture(&mut self, state: &State) -> Result<(), Error> {
        const KEYS: &[&str] = &["after", "picture"];
        let Some(patch) = &state.picture else { return Ok(()) };
        let patch = patch.read(self.read).map_err(|why| {
            // This is how a new test gets its picture.
            self.screen = patch.rest_of_screen(&self.harness.machine).map(|drawn| drawn.to_png());
            self.error(KEYS, why)
        })?;
        let Err((message, drawn)) = patch.compare(&self.harness.machine) else { return Ok(()) };
        self.screen = Some(drawn.to_png());
        let error = self.error(KEYS, message);
        let is_small = drawn.width() <= LARGEST_SHOWN.0 && drawn.height() <= LARGEST_SHOWN.1;
        Err(if is_small { error.with_help(format!("the screen shows{drawn:?}")) } else { error })
    }

    fn check_writes(&self, areas: &[Area], writes: impl Iterator<Item = u16>) -> Result<(), Error> {
        const KEYS: &[&str] = &["writes"];
        let mut allowed = vec![false; MEMORY_SIZE];
        let size = |value| self.count(KEYS, value).map(|it| it.min(MEMORY_SIZE as u64) as usize);
        for Area(start, length, stride, runs) in areas {
            let (stride, runs) = match (stride, runs) {
                (None, None) => (MEMORY_SIZE, 1),
                (Some(stride), Some(runs)) => (size(stride)?.max(1), size(runs)?),
                _ => return Err(self.error(KEYS, "after a stride comes the number of runs")),
            };
            let (start, length) = (self.sized(KEYS, start, 2)?.into(), size(length)?);
            // Runs may overlap, so each is marked from the end of the last.
            let mut marked = start;
            for run in (start..MEMORY_SIZE).step_by(stride).take(runs) {
                let end = MEMORY_SIZE.min(run + length);
                allowed[run.max(marked)..end].fill(true);
                marked = end;
            }
        }
        let mut strays = writes.filter(|&address| !allowed[usize::from(address)]);
        let Some(first) = strays.next() else { return Ok(()) };
        let count = 1 + strays.count();
        Err(self.error(KEYS, format!("it wrote to {first:04X}h; bytes written outside: {count}")))
    }

    fn check_costs(&self, step: &Step, stack: u64) -> Result<(), Error> {
        let costs = [
            ("clocks", &step.clocks, self.clocks, "clocks"),
            ("max_clocks", &step.max_clocks, self.clocks, "clocks"),
            ("max_stack", &step.max_stack, stack, "bytes of stack"),
        ];
        for (key, stated, used, unit) in costs {
            let Some(stated) = stated else { continue };
            let stated = self.count(&[key], stated)?;
            if used > stated || key == "clocks" && used < stated {
                let (by, how) =
                    (used.abs_diff(stated), if used > stated { "more" } else { "fewer" });
                return Err(
                    self.error(&[key], format!("it took {used} {unit}, {by} {how} than {stated}"))
                );
            }
        }
        Ok(())
    }
}

/// The part of the stack that was used. Pushes far below it are writes with SP as a pointer.
fn stack_below(top: u16, footprint: &Footprint) -> Range<u16> {
    let mut bottom = top;
    while let Some(lower) = (bottom.saturating_sub(Harness::STACK_ROOM)..bottom)
        .find(|&address| footprint.was_pushed_to(address))
    {
        bottom = lower;
    }
    bottom..top
}
