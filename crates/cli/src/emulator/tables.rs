//! Showing a profile: its tables and its flame graph.

use std::cmp::Reverse;
use std::path::PathBuf;

use emulator::Profiler;
use indexmap::IndexMap;
use miette::Result;
use project::disk::{self, Seal};
use runner::DebugInfo;

use super::flame;
use crate::console::outln;

#[derive(clap::Args)]
pub(super) struct Tables {
    /// The most rows in each table
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    /// Write a flame graph
    #[arg(long, value_name = "SVG")]
    flame: Option<PathBuf>,
}

impl Tables {
    /// Refuses now what `show` would refuse after a long run.
    pub(super) fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        self.flame.iter().try_for_each(|path| disk::refuse_input(path, inputs))?;
        Ok(())
    }

    pub(super) fn show(
        &self,
        name: &str,
        profiler: &Profiler,
        info: &DebugInfo,
        inputs: &[PathBuf],
    ) -> Result<()> {
        self.show_routines(profiler);
        self.show_lines(profiler, info);
        if let Some(path) = &self.flame {
            let svg = flame::svg(name, &profiler.calls())?;
            disk::write(path, &Seal::Markup.apply(svg), inputs)?;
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
