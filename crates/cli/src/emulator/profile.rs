//! `pmd85 profile`.

use std::cmp::Reverse;
use std::path::PathBuf;

use emulator::{Profiler, Stop, Tracer};
use hardware::screen::FRAME_CLOCKS;
use indexmap::IndexMap;
use miette::{Result, bail};
use project::disk::{self, Seal};
use runner::DebugInfo;

use super::flame;
use super::launch::{Launch, Subject};
use crate::console::{self, outln};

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
        let Launch { name, mut session, inputs } = self.subject.launch()?;
        self.flame.iter().try_for_each(|path| disk::refuse_input(path, &inputs))?;
        let info = session.debug_info().clone();
        let mut observers = (Profiler::new(info.routines().clone()), Tracer::new(0, 0));
        if let Some(place) = &self.to {
            observers.1.break_at(info.parse_address(place)?);
        }
        session.keys.wait(self.seconds);
        match &self.from {
            Some(place) => session.skip_to(place)?,
            None => session.skip_loading()?,
        }
        let mut end = Ok(());
        while end.is_ok() && !session.is_done() {
            end = session.play_observed(FRAME_CLOCKS, &mut observers);
            // A tape that does not tell its entry may bring a loader of its own.
            if self.from.is_none() && end.is_ok() && session.is_starting() && session.is_loading() {
                observers.0 = Profiler::new(info.routines().clone());
            }
            session.check_loading_time()?;
        }
        session.check_end(end.clone())?;
        match (&self.to, end) {
            (None, _) | (_, Err(Stop::Paused { .. })) => {}
            (Some(place), Err(stop)) => bail!("the program did not reach `{place}`: {stop}"),
            (Some(place), Ok(())) => bail!(
                help = "allow more with `--seconds`",
                "the program did not reach `{place}` in time"
            ),
        }
        session.missing_rom_data().into_iter().for_each(console::report);

        let profiler = observers.0;
        let total = profiler.total();
        outln!("{total} clocks, {:.2} ms", hardware::milliseconds(total));
        self.show_routines(&profiler);
        self.show_lines(&profiler, &info);
        if let Some(path) = &self.flame {
            let svg = flame::svg(&name, &profiler.calls())?;
            disk::write(path, &Seal::Markup.apply(svg), &inputs)?;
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

    fn show_lines(&self, profiler: &Profiler, info: &DebugInfo) {
        let mut lines = IndexMap::<_, u64>::new();
        for (address, clocks) in profiler.addresses() {
            let line = info.line(address).map(|line| (line.position(), line.text));
            *lines.entry(line.unwrap_or_else(|| (info.name(address), ""))).or_default() += clocks;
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
