//! The ways in which an image can be split into passes.

use std::ops::Range;

use itertools::Itertools;

use super::token::{Mode, PIXELS, outline};
use super::{Spot, UnpackedImage};

/// One step of a pass: a value from 0 to 63, or one of the two below.
pub(super) type Symbol = u8;
pub(super) const SKIPPED: Symbol = 64;
pub(super) const NEXT_COLUMN: Symbol = 65;

/// A bit for each symbol that would give the right picture.
pub(super) type Choices = u128;
pub(super) const VALUES: Choices = u64::MAX as Choices;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pass {
    pub(super) mode: Mode,
    pub(super) first_line: usize,
    pub(super) steps: Vec<Choices>,
    /// How often it is drawn.
    pub(super) weight: u64,
}

/// The modes of the passes that can draw the same lines, in the order of drawing.
const LAYERINGS: [&[Mode]; 4] = [
    &[Mode::And, Mode::Or, Mode::Copy],
    &[Mode::And, Mode::Or],
    &[Mode::And, Mode::Outlined],
    &[Mode::And, Mode::Outlined, Mode::Copy],
];

/// Chains of passes that each draw `image`. A chain is never empty.
pub(super) fn plans(image: &UnpackedImage, for_speed: bool) -> Vec<Vec<Pass>> {
    let height = image.columns.iter().map(Vec::len).max().unwrap_or(0);
    // Two parts let a redraw of the low lines stop early, and let each part have its own mode.
    let cuts = image.uses.iter().map(|&(lines, _)| lines).filter(|&it| for_speed && it < height);
    let cuts = cuts.chain(widest_gap(image, height)).unique();
    let splits = cuts.map(|cut| vec![0, cut, height]);

    let mut plans = Vec::new();
    for borders in std::iter::once(vec![0, height]).chain(splits) {
        let layerings = borders.iter().tuple_windows().map(|(&start, &end)| {
            let tried = if image.is_single_pass { &LAYERINGS[..1] } else { &LAYERINGS };
            tried.iter().filter_map(|modes| layers(image, start..end, modes)).collect_vec()
        });
        for parts in layerings.multi_cartesian_product() {
            let mut plan = parts.concat();
            if plan.is_empty() {
                plan.push(Pass { mode: Mode::Or, first_line: 0, steps: vec![], weight: 0 });
            }
            if !plans.contains(&plan) {
                plans.push(plan);
            }
        }
    }
    plans
}

/// The line after the longest gap of blank lines inside the image.
fn widest_gap(image: &UnpackedImage, height: usize) -> Option<usize> {
    let is_drawn = |&line: &usize| {
        image.columns.iter().filter_map(|column| column.get(line)).any(|spot| !spot.is_blank())
    };
    let gaps = (0..height).filter(is_drawn).tuple_windows().map(|(low, high)| (high - low, high));
    gaps.max().filter(|&(gap, _)| gap > 1).map(|(_, line)| line)
}

/// The passes that draw `lines`: the last of `modes` does all it can, and the others the rest.
fn layers(image: &UnpackedImage, lines: Range<usize>, modes: &[Mode]) -> Option<Vec<Pass>> {
    let columns = || {
        let columns = image.columns.iter();
        columns.map(|it| it.iter().copied().enumerate().take(lines.end).skip(lines.start))
    };
    let spoils = |(_, spot): (usize, Spot)| outline(spot.cell.or_mask()) & spot.kept() != 0;
    if modes.contains(&Mode::Outlined) && columns().flatten().any(spoils) {
        return None;
    }
    let mut passes: Vec<Pass> = Vec::new();
    for &mode in modes.iter().rev() {
        let columns = columns().map(|column| {
            column.map(|(line, spot)| (line, spot.choices(mode, modes))).collect_vec()
        });
        // Drawing stops at the first pass that starts too high, so none may start above a later one.
        let highest_start = passes.last().map_or(usize::MAX, |later| later.first_line);
        passes.extend(Pass::new(mode, columns.collect(), highest_start, &image.uses));
    }
    passes.reverse();
    Some(passes)
}

impl Pass {
    /// Leaves out what can be skipped at the ends. `None` if that is all.
    fn new(
        mode: Mode,
        mut columns: Vec<Vec<(usize, Choices)>>,
        highest_start: usize,
        uses: &[(usize, u64)],
    ) -> Option<Self> {
        let is_needed = |&(_, choices): &(usize, Choices)| choices & 1 << SKIPPED == 0;
        let lines = columns.iter().flatten().filter(|it| is_needed(it)).map(|&(line, _)| line);
        let first_line = lines.min()?.min(highest_start);
        for column in &mut columns {
            column.truncate(column.iter().rposition(is_needed).map_or(0, |last| last + 1));
            column.retain(|&(line, _)| line >= first_line);
        }
        columns.truncate(columns.iter().rposition(|column| !column.is_empty())? + 1);
        let columns = columns.iter().map(|it| it.iter().map(|&(_, choices)| choices).collect_vec());
        let steps = Itertools::intersperse(columns, vec![1 << NEXT_COLUMN]).concat();
        let uses = uses.iter().filter(|&&(lines, _)| first_line < lines);
        Some(Self { mode, first_line, steps, weight: uses.map(|&(_, count)| count).sum() })
    }
}

impl Spot {
    fn shown(self) -> u8 {
        PIXELS & !self.hidden
    }

    fn lit(self) -> u8 {
        self.cell.or_mask() & self.shown()
    }

    /// The pixels that may be lit and must stay so.
    fn kept(self) -> u8 {
        self.cell.and_mask() & self.under & self.shown()
    }

    /// The pixels that may be lit and must go dark.
    fn cleared(self) -> u8 {
        !(self.cell.and_mask() | self.cell.or_mask()) & self.under & self.shown()
    }

    fn is_blank(self) -> bool {
        self.lit() | self.cleared() == 0
    }

    /// What a pass in `mode` may do here, as one of passes in `modes`.
    fn choices(self, mode: Mode, modes: &[Mode]) -> Choices {
        let is_copied = modes.contains(&Mode::Copy) && self.kept() == 0;
        let value = self.cell.or_mask();
        match mode {
            Mode::Copy if is_copied => matching(value, self.shown(), self.is_blank()),
            Mode::Copy => 1 << SKIPPED,
            // COPY comes last, so it does not matter what the others do under it.
            _ if is_copied && !self.is_blank() => VALUES | 1 << SKIPPED,
            Mode::And => {
                let outlined = if modes.contains(&Mode::Outlined) { outline(value) } else { 0 };
                let cleared = self.cleared() & !outlined;
                matching(self.kept(), self.kept() | cleared, cleared == 0)
            }
            Mode::Or => matching(value, self.shown(), self.lit() == 0),
            Mode::Outlined => matching(value, PIXELS, value == 0),
        }
    }
}

/// The values that equal `value` in the bits of `care`.
fn matching(value: u8, care: u8, may_skip: bool) -> Choices {
    let free_bits = (0..6).map(|pixel| 1 << pixel).filter(|bit| care & bit == 0);
    let values = free_bits.fold(1u64 << (value & care), |values, bit| values | values << bit);
    Choices::from(values) | Choices::from(may_skip) << SKIPPED
}
