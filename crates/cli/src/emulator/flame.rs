//! A flame graph: each routine is a bar as wide as its time, and what it calls hangs below it.

use emulator::Call;

const WIDTH: f64 = 1200.0;
const ROW: usize = 18;
const LETTER_WIDTH: f64 = 7.3;
/// Narrower bars could not be seen.
const NARROWEST: f64 = 0.2;

pub(super) fn svg(name: &str, callees: Vec<Call>) -> String {
    let clocks = callees.iter().map(|call| call.clocks).sum();
    let mut graph = Graph { total: u64::max(clocks, 1), rows: 1, bars: String::new() };
    graph.draw(&Call { name: name.to_owned(), clocks, callees }, 0, 0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {}\" \
         font-family=\"monospace\" font-size=\"12\">\n{}</svg>\n",
        graph.rows * ROW,
        graph.bars
    )
}

struct Graph {
    total: u64,
    rows: usize,
    bars: String,
}

impl Graph {
    /// Draws the bar of `call`, from `start` clocks on, and those below it.
    fn draw(&mut self, call: &Call, depth: usize, mut start: u64) {
        let &Call { ref name, clocks, .. } = call;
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
        self.rows = self.rows.max(depth + 1);
        for callee in &call.callees {
            self.draw(callee, depth + 1, start);
            start += callee.clocks;
        }
    }
}

/// XML has no way at all to write the characters that are dropped.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(|sign: char| sign.is_control() || matches!(sign, '\u{FFFE}' | '\u{FFFF}'), "")
}

#[cfg(test)]
mod tests {
    #[test]
    fn bars_nest_and_names_stay_text() {
        let call = |name: &str, clocks, callees| super::Call { name: name.into(), clocks, callees };
        let svg = super::svg("<b>&\u{1}", vec![call("main", 40, vec![call("leaf", 10, vec![])])]);
        assert!(svg.contains("&lt;b&gt;&amp;: 40 clocks") && !svg.contains("<b>"));
        assert!(
            svg.contains(r#"leaf: 10 clocks, 25.0%</title><rect x="0.0" y="36" width="300.0""#)
        );
    }
}
