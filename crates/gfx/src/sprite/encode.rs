//! Packs each frame as small as its time limit allows.

use itertools::{Itertools, izip};

use super::format::{BIAS, END, FIRST_REPEAT, NEXT_COLUMN, REPEAT_LENGTHS, STEP};
use super::grid::CellGrid;
use super::phrases::Phrases;
use super::stream::{Codes, Stream};
use super::{Sprite, SpriteError, SpriteOptions, SpriteSet, fit};
use crate::Frame;
use crate::limits::{MAX_BYTES, at_most};

/// What a solid sprite of 24 x 48 pixels fits in; smaller ones may spend it on being small.
const USUAL_CLOCKS: u32 = 28_000;

/// The clocks that one byte may be worth, from "never pack" to "size alone counts".
const PRICES: [u32; 16] =
    [0, 90, 110, 130, 150, 170, 190, 220, 250, 300, 400, 550, 800, 1200, 2500, 1_000_000];

impl SpriteSet {
    pub(crate) fn encode(frames: &[Frame], options: &SpriteOptions) -> Result<Self, SpriteError> {
        let mut grids: Vec<Vec<CellGrid>> = Vec::new();
        let mut cells = 0;
        for frame in frames {
            let all = CellGrid::all(frame, options.byte_aligned);
            let fewest = all.iter().map(|grid| grid.cells().count()).min();
            cells += fewest.ok_or_else(|| SpriteError::TooLarge { name: frame.name.clone() })?;
            // No byte stands for more cells than the longest repeat.
            at_most(cells / REPEAT_LENGTHS.end(), MAX_BYTES, "bytes")?;
            grids.push(all);
        }
        let book = fit::choose(frames, &mut grids, options)?;
        let code = |cell| book.code(cell).expect("the book was chosen for these cells");
        let codes = grids.iter().flatten().flat_map(CellGrid::cells).map(code).collect_vec();
        let lengths = grids.iter().flatten().flat_map(|it| &it.strips).map(|it| it.cells.len());
        let mut rest = &codes[..];
        let (phrases, count) = Phrases::find(lengths.filter_map(|it| rest.split_off(..it)));
        let mut rest = Codes { codes: &codes, phrases: &phrases };
        let forms = (grids.iter())
            .map(|all| all.iter().map(|grid| Form::take(grid, &mut rest)).collect_vec())
            .collect_vec();

        let leaves_tokens_free = book.len() <= FIRST_REPEAT.into();
        let prices = if leaves_tokens_free { &PRICES } else { &PRICES[..1] };
        let mut packer = Packer { prices, stream: Stream::new(count) };
        // Those with the least time to spare go first: they stay plain, and so are cheap to call.
        let order = grids.iter().enumerate().sorted_by_cached_key(|(_, grids)| {
            grids.iter().map(|it| spare_clocks_per_cell(it, limit(grids, options))).max()
        });
        let mut sprites = vec![Sprite::default(); frames.len()];
        for (index, grids) in order {
            sprites[index] = packer.add(&forms[index], limit(grids, options))?;
        }
        Ok(Self { book: book.to_bytes(), bytes: packer.stream.bytes, sprites })
    }
}

fn limit(grids: &[CellGrid], options: &SpriteOptions) -> u32 {
    let solid = grids.iter().map(CellGrid::solid_clocks).min().unwrap_or(0);
    options.clocks.unwrap_or(USUAL_CLOCKS.max(solid))
}

fn spare_clocks_per_cell(grid: &CellGrid, limit: u32) -> u32 {
    limit.saturating_sub(grid.plain_clocks()) / grid.cells().count().max(1) as u32
}

/// A grid with the codes of each strip.
struct Form<'a> {
    grid: &'a CellGrid,
    strips: Vec<Codes<'a>>,
}

impl<'a> Form<'a> {
    /// Takes the codes of `grid` from the start of `rest`.
    fn take(grid: &'a CellGrid, rest: &mut Codes<'a>) -> Self {
        let strips = grid.strips.iter().filter_map(|strip| {
            let own = ..strip.cells.len();
            Some(Codes { codes: rest.codes.split_off(own)?, phrases: rest.phrases.split_off(own)? })
        });
        Self { grid, strips: strips.collect() }
    }
}

struct Packer {
    prices: &'static [u32],
    stream: Stream,
}

impl Packer {
    /// Adds the smallest form that is fast enough, or else the fastest.
    fn add(&mut self, forms: &[Form], limit: u32) -> Result<Sprite, SpriteError> {
        let trials = forms.iter().map(|form| (form, self.best_effort(form, limit)));
        let (form, (effort, _)) = trials
            .min_by_key(|(_, (_, sprite))| (sprite.clocks.max(limit), sprite.size, sprite.clocks))
            .expect("every frame has a grid");
        let sprite = self.write(form, effort);
        at_most(self.stream.bytes.len(), MAX_BYTES, "bytes")?;
        Ok(sprite)
    }

    /// Bisects for the most effort at which the sprite keeps to `limit`.
    fn best_effort(&mut self, form: &Form, limit: u32) -> (usize, Sprite) {
        let mut effort = (self.prices.len() - 1) * form.strips.len();
        let (mut best, mut too_slow) = ((0, self.trial(form, 0)), effort + 1);
        while effort > best.0 {
            match self.trial(form, effort) {
                sprite if sprite.clocks <= limit => best = (effort, sprite),
                _ => too_slow = effort,
            }
            effort = best.0.midpoint(too_slow);
        }
        best
    }

    fn trial(&mut self, form: &Form, effort: usize) -> Sprite {
        let mark = self.stream.mark();
        let sprite = self.write(form, effort);
        self.stream.rewind(mark);
        sprite
    }

    /// Each step of `effort` moves one more strip to the next price.
    fn write(&mut self, form: &Form, effort: usize) -> Sprite {
        let (Form { grid, strips }, offset) = (form, self.stream.bytes.len());
        self.stream.bytes.extend([grid.top, grid.left / STEP].map(|it| (it + BIAS) as u8));
        let (mut column, mut clocks) = (0, grid.plain_clocks());
        for (effort, strip, &codes) in izip!(effort.., &grid.strips, strips) {
            let price = self.prices[effort / strips.len()];
            let flags = if strip.column == column { 0 } else { NEXT_COLUMN };
            clocks += self.stream.add_strip(flags, strip.line as u8, codes, price);
            column = strip.column;
        }
        self.stream.bytes.push(END);
        Sprite { offset, size: self.stream.bytes.len() - offset, clocks }
    }
}
