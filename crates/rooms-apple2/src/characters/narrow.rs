//! Narrows a character from seven pixels a byte to six.
//!
//! Each line loses one pixel of every seven, so no pixel is off by more than one. Which one may
//! differ from line to line: the seam goes round thin limbs, and bends where that shows least.

use std::mem;
use std::ops::Range;

use gfx::{Picture, Pixel};
use itertools::Itertools;

use crate::Narrowing;
use crate::images::PIXELS_PER_BYTE as BAND;

/// What it costs to take away a lit pixel that stands alone, such as one of a hanging arm.
const THIN_LINE: usize = 40;
/// The same for one of a dither, and for an unlit one that parts two lit ones.
const DITHER: usize = 14;
const GAP: usize = 10;
/// Halving a run of two, unlit and lit.
const PAIR: [usize; 2] = [2, 6];
/// Each step that a bend adds to an edge between two lines, or takes from it.
const KINK: usize = 6;
/// Taking a lit and an unlit pixel out of a dither, which then stays even.
const WHOLE_PERIOD: usize = 2;

/// The pixels that go from each line of some bands.
#[derive(Clone, Default)]
struct Seams {
    cost: usize,
    lines: Vec<Vec<usize>>,
}

/// The result is lit on transparent.
pub(super) fn narrow(image: &Picture, narrowing: Narrowing) -> Picture {
    let lines = image.lines().map(|it| it.iter().map(|&pixel| pixel == Pixel::Lit).collect_vec());
    let (lines, bands) = (lines.collect_vec(), image.width() / BAND);
    let gone = match narrowing {
        Narrowing::Seam => best_seams(&lines, bands).lines,
        Narrowing::Drop => vec![(BAND - 1..image.width()).step_by(BAND).collect(); lines.len()],
    };
    Picture::from_fn(bands * (BAND - 1), image.height(), |x, y| {
        let band = x / (BAND - 1);
        let is_lit = lines[y][x + band + usize::from(x + band >= gone[y][band])];
        if is_lit { Pixel::Lit } else { Pixel::Transparent }
    })
}

/// Two neighbouring bands may be cut together, so that their seams can meet in a dither.
fn best_seams(lines: &[Vec<bool>], bands: usize) -> Seams {
    // The best for the first band, for the first two, and so on, after that for none.
    let mut best = vec![Seams { cost: 0, lines: vec![Vec::new(); lines.len()] }];
    for end in 1..=bands {
        let alone = best[end - 1].beside(cut_together(lines, end - 1..end));
        let is_worth_trying = end > 1 && alone.cost >= best[end - 2].cost + 2 * GAP;
        let paired =
            is_worth_trying.then(|| best[end - 2].beside(cut_together(lines, end - 2..end)));
        best.push(paired.filter(|paired| paired.cost < alone.cost).unwrap_or(alone));
    }
    best.swap_remove(bands)
}

impl Seams {
    fn beside(&self, right: Self) -> Self {
        let lines =
            self.lines.iter().zip(right.lines).map(|(left, right)| [&left[..], &right].concat());
        Self { cost: self.cost + right.cost, lines: lines.collect() }
    }
}

/// The best path from the top down through all ways to take one pixel from each of `bands`.
fn cut_together(lines: &[Vec<bool>], bands: Range<usize>) -> Seams {
    let pixels = |band: usize| band * BAND..(band + 1) * BAND;
    let cuts = bands.clone().map(pixels).multi_cartesian_product().collect_vec();
    let remainders = |line: &Vec<bool>| {
        let remainder = |cut: &Vec<usize>| {
            let kept = bands.clone().flat_map(pixels).filter(|x| !cut.contains(x));
            kept.fold(0, |bits, x| bits << 1 | u32::from(line[x]))
        };
        cuts.iter().map(remainder).collect_vec()
    };
    let kept = lines.iter().map(remainders).collect_vec();
    let (mut costs, mut paths) = (vec![0; cuts.len()], Vec::new());
    for (y, line) in lines.iter().enumerate() {
        let (above, below) = (&kept[y.saturating_sub(1)], &kept[y]);
        let arrive = |(to, cut): (usize, &Vec<usize>)| {
            let cheaper = (0..cuts.len()).filter(|&from| costs[from] < costs[to]);
            let bent = cheaper.map(|from| (costs[from] + bend(above, from, below, to), from));
            let (cost, from) = bent.fold((costs[to], to), Ord::min);
            (cost + cut_loss(line, cut), from)
        };
        let (next, from): (Vec<_>, Vec<_>) = cuts.iter().enumerate().map(arrive).unzip();
        costs = next;
        paths.push(from);
    }
    let last = costs.iter().position_min().unwrap_or(0);
    let upwards = paths.iter().rev().scan(last, |at, from| Some(mem::replace(at, from[*at])));
    let mut lines = upwards.map(|at| cuts[at].clone()).collect_vec();
    lines.reverse();
    Seams { cost: costs[last], lines }
}

fn cut_loss(line: &[bool], cut: &[usize]) -> usize {
    if let &[x, next] = cut
        && next == x + 1
        && line[x] != line[next]
        && [x - 2, x + 2].iter().any(|&other| line[other..other + 2] == line[x..x + 2])
    {
        return WHOLE_PERIOD;
    }
    cut.iter().map(|&x| loss(line, x)).sum()
}

fn loss(line: &[bool], x: usize) -> usize {
    let at = |offset: isize| x.checked_add_signed(offset).and_then(|x| line.get(x)) == Some(&true);
    let is_lit = line[x];
    let alike = |side: isize| (1..4).take_while(|step| at(side * step) == is_lit).count();
    match (1 + alike(-1) + alike(1), is_lit) {
        (1, true) if at(-2) || at(2) => DITHER,
        (1, true) => THIN_LINE,
        (1, false) => GAP,
        (2, _) => PAIR[usize::from(is_lit)],
        (3 | 4, true) => 1,
        _ => 0,
    }
}

/// A bend shifts part of one line against the other. Both are given as what each cut leaves of them.
fn bend(above: &[u32], from: usize, below: &[u32], to: usize) -> usize {
    let edge = |upper: usize, lower: usize| (above[upper] ^ below[lower]).count_ones();
    let straight = edge(from, from).midpoint(edge(to, to));
    1 + KINK * edge(from, to).abs_diff(straight) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn narrowed(image: &str, narrowing: Narrowing) -> String {
        format!("{:?}", narrow(&image.parse().unwrap(), narrowing)).split_whitespace().join(" ")
    }

    #[test]
    fn a_thin_line_survives_in_any_column() {
        for x in 0..BAND {
            let line = format!("{}#{} ", ".".repeat(x), ".".repeat(BAND - 1 - x));
            assert_eq!(narrowed(&line.repeat(3), Narrowing::Seam).matches('#').count(), 3);
        }
        assert_eq!(narrowed("#.....#", Narrowing::Drop), "#-----");
    }

    #[test]
    fn a_wide_dither_stays_even() {
        let image = "#.#.#.#.#.#.#. ".repeat(2);
        assert_eq!(narrowed(&image, Narrowing::Seam), "#-#-#-#-#-#- #-#-#-#-#-#-");
    }

    #[test]
    fn a_seam_bends_to_spare_details_in_different_columns() {
        assert_eq!(narrowed("#.#.... ....... ....#.#", Narrowing::Seam), "#-#--- ------ ---#-#");
    }
}
