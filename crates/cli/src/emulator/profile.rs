//! `pmd85 profile`.

use std::cmp::Reverse;
use std::path::PathBuf;

use emulator::{Profiler, Stop, Tracer};
use hardware::CLOCK_HZ;
use indexmap::IndexMap;
use miette::{Result, bail};
use project::disk::{self, Seal};

use super::flame;
use super::launch::Launch;
use super::source::Source;
use super::subject::Subject;
use crate::console::outln;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 profile --flame profile.svg
  pmd85 profile --keys '{RIGHT}' --seconds 1
  pmd85 profile sort.asm --from sort --to done")]
pub(crate) struct Profile {
    #[command(flatten)]
    subject: Subject,
    /// Emulated time to run for, after the loading and the keys
    #[arg(long, value_name = "S", default_value = "5")]
    #[arg(value_parser = emulator::seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Start counting at a symbol, SYMBOL+N or hex address
    #[arg(long, value_name = "PLACE")]
    from: Option<String>,
    /// Stop counting there
    #[arg(long, value_name = "PLACE")]
    to: Option<String>,
    /// The most rows in each table
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    /// Write a flame graph
    #[arg(long, value_name = "SVG")]
    flame: Option<PathBuf>,
}

impl Profile {
    pub(super) fn run(self) -> Result<()> {
        let mut launch = self.subject.launch()?;
        self.flame.iter().try_for_each(|path| disk::refuse_input(path, &launch.inputs))?;
        let mut watchers = (Profiler::new(launch.source.routines.clone()), Tracer::new(0, 0));
        if let Some(place) = &self.to {
            watchers.1.break_at(launch.source.address(place)?);
        }
        launch.script.wait(self.seconds);
        self.skip_start(&mut launch)?;
        let mut end = Ok(());
        while end.is_ok() && !launch.is_done() {
            end = launch.play(CLOCK_HZ, &mut watchers);
            launch.check_loading_time()?;
        }
        if let (Some(place), Ok(())) = (&self.to, &end) {
            bail!(
                help = "allow more with `--seconds`",
                "the program did not reach `{place}` in time"
            );
        }
        launch.fault(end)?;

        let profiler = watchers.0;
        let total = profiler.total();
        outln!("{total} clocks, {:.2} ms", hardware::milliseconds(total));
        self.show_routines(&profiler);
        self.show_lines(&profiler, &launch.source);
        if let Some(path) = &self.flame {
            let svg = flame::svg(&launch.name, profiler.calls());
            disk::write(path, &Seal::Markup.apply(svg), &launch.inputs)?;
        }
        Ok(())
    }

    /// Runs past the loading, and on to `--from`.
    fn skip_start(&self, launch: &mut Launch) -> Result<()> {
        let from = self.from.as_ref().map(|place| launch.source.address(place)).transpose()?;
        let mut tracer = Tracer::new(0, 0);
        from.into_iter().for_each(|address| tracer.break_at(address));
        while !launch.has_started() || from.is_some_and(|it| it != launch.machine.registers.pc) {
            let end = launch.play(CLOCK_HZ, &mut tracer);
            launch.check_loading_time()?;
            let is_over = !matches!(end, Ok(()) | Err(Stop::Paused { .. })) || launch.is_done();
            launch.fault(end)?;
            if is_over {
                bail!(
                    "the program did not reach `{}`",
                    self.from.as_deref().unwrap_or("its entry")
                );
            }
        }
        Ok(())
    }

    fn show_routines(&self, profiler: &Profiler) {
        let share = |clocks| share(clocks, profiler);
        outln!("\n{:>19} {:>19} {:>9} {:>9}  routine", "own", "inclusive", "calls", "per call");
        for cost in profiler.routines().iter().take(self.top) {
            let each =
                cost.inclusive.checked_div(cost.calls).map_or("-".to_owned(), |it| it.to_string());
            outln!(
                "{} {} {:9} {each:>9}  {}",
                share(cost.own),
                share(cost.inclusive),
                cost.calls,
                cost.name
            );
        }
    }

    fn show_lines(&self, profiler: &Profiler, source: &Source) {
        let mut lines = IndexMap::<_, u64>::new();
        for (address, clocks) in profiler.addresses() {
            *lines
                .entry(source.line(address).unwrap_or_else(|| (source.name(address), "")))
                .or_default() += clocks;
        }
        lines.sort_by_key(|_, &clocks| Reverse(clocks));
        lines.truncate(self.top);
        let width = lines.keys().map(|(place, _)| place.chars().count()).max().unwrap_or(0);
        outln!("\n{:>19}  line", "own");
        for ((place, text), clocks) in lines {
            outln!("{}", format!("{}  {place:width$}  {text}", share(clocks, profiler)).trim_end());
        }
    }
}

fn share(clocks: u64, profiler: &Profiler) -> String {
    format!("{clocks:12} {:5.1}%", 100.0 * clocks as f64 / profiler.total() as f64)
}
