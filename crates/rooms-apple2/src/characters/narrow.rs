//! Narrows a character from seven pixels a byte to six.
//!
//! Each line loses one pixel of every seven, so no pixel moves by more than one. Which one may
//! differ from line to line: the seam goes round thin limbs, and bends where that shows least.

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

/// The result is lit on transparent.
pub(super) fn narrow(image: &Picture, narrowing: Narrowing) -> Picture {
    let lines = image.lines().map(|it| it.iter().map(|&pixel| pixel == Pixel::Lit).collect_vec());
    let lines = lines.collect_vec();
    let seams = (0..image.width()).step_by(BAND).map(|left| match narrowing {
        Narrowing::Seam => best_seam(&lines, left),
        Narrowing::Drop => vec![BAND - 1; lines.len()],
    });
    let seams = seams.collect_vec();
    Picture::from_fn(seams.len() * (BAND - 1), image.height(), |x, y| {
        let (band, x) = (x / (BAND - 1), x % (BAND - 1));
        let is_lit = lines[y][band * BAND + x + usize::from(x >= seams[band][y])];
        if is_lit { Pixel::Lit } else { Pixel::Transparent }
    })
}

/// For each line, which pixel goes of the band that starts at `left`.
fn best_seam(lines: &[Vec<bool>], left: usize) -> Vec<usize> {
    // The best seam so far that ends at each pixel, with its cost.
    let mut best = vec![(0, Vec::new()); BAND];
    for (y, line) in lines.iter().enumerate() {
        let extend = |x: usize| {
            let cost = |from: usize| {
                let above = y.checked_sub(1).map(|y| &lines[y][left..]);
                best[from].0 + above.map_or(0, |above| bend(above, from, &line[left..], x))
            };
            let from = (0..BAND).min_by_key(|&from| cost(from)).unwrap_or(0);
            (cost(from) + loss(line, left + x), [&best[from].1[..], &[x]].concat())
        };
        best = (0..BAND).map(extend).collect();
    }
    best.into_iter().min().unwrap_or_default().1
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

/// Between its two ends a bend shifts one line against the other.
fn bend(above: &[bool], from: usize, below: &[bool], to: usize) -> usize {
    if from == to {
        return 0;
    }
    let (first, last) = (from.min(to), from.max(to));
    let kept = |line: &[bool], gone, x: usize| line[x + usize::from(x >= gone)];
    let before = (first..=last).filter(|&x| above[x] != below[x]).count();
    let after = (first..last).filter(|&x| kept(above, from, x) != kept(below, to, x)).count();
    1 + KINK * before.abs_diff(after)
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
    fn a_seam_bends_to_spare_details_in_different_columns() {
        assert_eq!(narrowed("#.#.... ....... ....#.#", Narrowing::Seam), "#-#--- ------ ---#-#");
    }
}
