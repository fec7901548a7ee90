//! A flame graph: each routine is a bar as wide as its time, and what it calls hangs below it.

use emulator::Call;
use inferno::flamegraph::{self, Direction, Options};
use miette::{Context, IntoDiagnostic, Result};

pub(super) fn svg(title: &str, calls: &[Call]) -> Result<Vec<u8>> {
    let mut options = Options::default();
    options.title = title.replace(char::is_control, " ");
    options.count_name = "clocks".to_owned();
    options.direction = Direction::Inverted;
    options.deterministic = true;
    let (mut stacks, mut svg) = (Vec::new(), Vec::new());
    fold("", calls, &mut stacks);
    flamegraph::from_lines(&mut options, stacks.iter().map(String::as_str), &mut svg)
        .into_diagnostic()
        .context("cannot draw the flame graph")?;
    Ok(svg)
}

/// Adds a line such as `main;draw 120` for each chain of calls, with the last one's own clocks.
fn fold(callers: &str, calls: &[Call], stacks: &mut Vec<String>) {
    for Call { name, clocks, callees } in calls {
        let own = clocks - callees.iter().map(|callee| callee.clocks).sum::<u64>();
        stacks.push(format!("{callers}{name} {own}"));
        fold(&format!("{callers}{name};"), callees, stacks);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_bar_counts_its_callees_and_the_title_stays_text() {
        let call = |name: &str, clocks, callees| super::Call { name: name.into(), clocks, callees };
        let svg = super::svg("<b>&\u{1}", &[call("main", 40, vec![call("leaf", 10, vec![])])]);
        let svg = String::from_utf8(svg.unwrap()).unwrap();
        assert!(svg.contains("&lt;b&gt;&amp; ") && !svg.contains("<b>"));
        assert!(
            svg.contains("main (40 clocks, 100.00%)") && svg.contains("leaf (10 clocks, 25.00%)")
        );
    }
}
