//! A flame graph: each routine is a bar as wide as its time, and what it calls hangs below it.

use itertools::Itertools;

const WIDTH: f64 = 1200.0;
const ROW: usize = 18;
const LETTER_WIDTH: f64 = 7.3;
/// Narrower bars could not be seen.
const NARROWEST: f64 = 0.2;

type Stack = (Vec<String>, u64);

/// `stacks` are sorted chains of calls with their own clocks.
pub(super) fn svg(name: &str, stacks: &[Stack]) -> String {
    let total = stacks.iter().map(|(_, clocks)| clocks).sum::<u64>().max(1);
    let height = ROW * (1 + stacks.iter().map(|(chain, _)| chain.len()).max().unwrap_or(0));
    let mut graph = Graph { total, bars: String::new() };
    graph.draw(name, stacks, 0, 0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"monospace\" font-size=\"12\">\n{}</svg>\n",
        graph.bars
    )
}

struct Graph {
    total: u64,
    bars: String,
}

impl Graph {
    /// Draws the bar that all of `stacks` share in their first `depth` names, and those below it.
    fn draw(&mut self, name: &str, stacks: &[Stack], depth: usize, mut start: u64) {
        let sum = |stacks: &[Stack]| stacks.iter().map(|(_, clocks)| clocks).sum::<u64>();
        self.bar(name, depth, start, sum(stacks));
        let callees = stacks.chunk_by(|a, b| a.0.get(depth) == b.0.get(depth));
        for callee in callees.sorted_by_key(|callee| std::cmp::Reverse(sum(callee))) {
            if let Some(name) = callee[0].0.get(depth) {
                self.draw(name, callee, depth + 1, start);
                start += sum(callee);
            }
        }
    }

    fn bar(&mut self, name: &str, depth: usize, start: u64, clocks: u64) {
        let [x, width] = [start, clocks].map(|clocks| WIDTH * clocks as f64 / self.total as f64);
        if width < NARROWEST {
            return;
        }
        let (y, percent) = (depth * ROW, 100.0 * width / WIDTH);
        let green = 130 + name.bytes().fold(0, |hash, byte| (hash * 31 + u32::from(byte)) % 100);
        let letters = ((width - 4.0) / LETTER_WIDTH) as usize;
        let label: String = name.chars().take(if letters < 3 { 0 } else { letters }).collect();
        self.bars += &format!(
            "<g><title>{}: {clocks} clocks, {percent:.1}%</title><rect x=\"{x:.1}\" y=\"{y}\" \
             width=\"{width:.1}\" height=\"{ROW}\" fill=\"rgb(250,{green},90)\" stroke=\"white\" \
             stroke-width=\"0.5\"/><text x=\"{:.1}\" y=\"{}\">{}</text></g>\n",
            escape(name),
            x + 3.0,
            y + 13,
            escape(&label),
        );
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, "")
}

#[cfg(test)]
mod tests {
    #[test]
    fn bars_nest_and_names_stay_text() {
        let stack = |names: &[&str], clocks| (names.iter().map(|&it| it.into()).collect(), clocks);
        let svg = super::svg("<b>&", &[stack(&["main"], 30), stack(&["main", "leaf"], 10)]);
        assert!(svg.contains("&lt;b&gt;&amp;: 40 clocks") && !svg.contains("<b>"));
        assert!(
            svg.contains(r#"leaf: 10 clocks, 25.0%</title><rect x="0.0" y="36" width="300.0""#)
        );
    }
}
