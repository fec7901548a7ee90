//! Holds the machine to what a test expects.

use emulator::{Footprint, Registers};
use hardware::MEMORY_SIZE;
use ron_file::Error;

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
        let stack_top = before.sp.wrapping_sub(1);
        let stack = footprint.lowest_stack().map(|lowest| lowest..=stack_top);
        if let Some(areas) = &step.writes {
            let outside_stack =
                |address: &u16| stack.as_ref().is_none_or(|it| !it.contains(address));
            self.check_writes(areas, footprint.writes().filter(outside_stack))?;
        }
        self.check_costs(step, stack.map_or(0, |stack| stack.count() as u64))
    }

    fn check_registers(&self, step: &Step, before: &Registers) -> Result<(), Error> {
        let now = &self.machine.registers;
        let fail = |keys: &[&str], message| {
            Err(self.error(keys, message).with_help(format!("before: {before}\nafter:  {now}")))
        };
        if step.after.keys.is_some() || step.after.tape.is_some() {
            return Err(self.error(&["after"], "`keys` and `tape` belong in `before`"));
        }
        if step.call.is_some() && step.after.sp.is_none() && now.sp != before.sp {
            return fail(&["call"], "the routine returned with SP changed".to_owned());
        }
        for (place, value) in step.after.registers() {
            let (name, found, digits) = (place.name(), place.get(now), 2 * place.bytes());
            let expected = self.sized(&["after", &name], value, place.bytes())?;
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
        match step.keeps.iter().find(|place| place.get(now) != place.get(before)) {
            Some(place) => fail(&["keeps", &place.name()], format!("{} changed", place.name())),
            None => Ok(()),
        }
    }

    fn check_memory(&self, state: &State) -> Result<(), Error> {
        for (place, data) in &state.memory {
            let (start, expected) = self.block("after", place, data)?;
            let found = &self.machine.ram()[start.into()..][..expected.len()];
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
            let error = self.error(&["after", "memory", &place.to_string()], message);
            return Err(error.with_help(format!("found:   {found}\nexpected:{expected}")));
        }
        Ok(())
    }

    fn check_picture(&mut self, state: &State) -> Result<(), Error> {
        const KEYS: &[&str] = &["after", "picture"];
        let Some(patch) = &state.picture else { return Ok(()) };
        let placed = patch.place(self.read).map_err(|why| {
            // This is how a new test gets its picture.
            self.screen = patch.rest_of_screen(&self.machine).map(|drawn| drawn.to_png());
            self.error(KEYS, why)
        })?;
        let Err((message, drawn)) = placed.compare(&self.machine) else { return Ok(()) };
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
