//! `pmd85 profile`.

use emulator::{Profiler, Stop, Tripwire};
use hardware::screen::FRAME_CLOCKS;
use miette::{Result, bail};

use super::launch::{Launch, Subject};
use super::tables::Tables;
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
    #[command(flatten)]
    tables: Tables,
}

impl Profile {
    pub(super) fn run(self) -> Result<()> {
        let Launch { name, mut session, inputs, .. } = self.subject.launch()?;
        self.tables.check(&inputs)?;
        let info = session.debug_info().clone();
        let goal = self.to.as_ref().map(|place| info.parse_address(place)).transpose()?;
        let mut observers = (Profiler::new(info.routines().clone()), Tripwire::at(goal));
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
        self.tables.show(&name, &profiler, &info, &inputs)
    }
}
