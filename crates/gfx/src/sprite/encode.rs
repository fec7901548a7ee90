//! Packs each frame as small as its time limit allows.

use itertools::{Itertools, izip};

use super::format::{BIAS, END, FIRST_REPEAT, NEXT_COLUMN, REPEAT_LENGTHS, STEP};
use super::layout::Layout;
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
        let mut layouts: Vec<Vec<Layout>> = Vec::new();
        let mut cells = 0;
        for frame in frames {
            let all = Layout::all(frame, options.byte_aligned);
            let fewest = all.iter().map(|layout| layout.cells().count()).min();
            cells += fewest.ok_or_else(|| SpriteError::TooLarge { name: frame.name.clone() })?;
            // No byte stands for more cells than the longest repeat.
            at_most(cells / REPEAT_LENGTHS.end(), MAX_BYTES, "bytes")?;
            layouts.push(all);
        }
        let book = fit::choose(frames, &mut layouts, options)?;
        let code = |cell| book.code(cell).expect("the book was chosen for these cells");
        let codes = layouts.iter().flatten().flat_map(Layout::cells).map(code).collect_vec();
        let lengths = layouts.iter().flatten().flat_map(|it| &it.strips).map(|it| it.cells.len());
        let mut rest = &codes[..];
        let (phrases, count) = Phrases::find(lengths.filter_map(|it| rest.split_off(..it)));
        let mut rest = Codes { codes: &codes, phrases: &phrases };
        let forms = (layouts.iter())
            .map(|all| all.iter().map(|layout| Form::take(layout, &mut rest)).collect_vec())
            .collect_vec();

        let leaves_tokens_free = book.len() <= FIRST_REPEAT.into();
        let prices = if leaves_tokens_free { &PRICES } else { &PRICES[..1] };
        let mut packer = Packer { prices, stream: Stream::new(count) };
        // Those with the least time to spare go first: they stay plain, and so are cheap to call.
        let order = layouts.iter().enumerate().sorted_by_cached_key(|(_, layouts)| {
            layouts.iter().map(|it| spare_clocks_per_cell(it, limit(layouts, options))).max()
        });
        let mut sprites = vec![Sprite::default(); frames.len()];
        for (index, layouts) in order {
            sprites[index] = packer.add(&forms[index], limit(layouts, options))?;
        }
        Ok(Self { book: book.to_bytes(), bytes: packer.stream.bytes, sprites })
    }
}

fn limit(layouts: &[Layout], options: &SpriteOptions) -> u32 {
    let solid = layouts.iter().map(Layout::solid_clocks).min().unwrap_or(0);
    options.clocks.unwrap_or(USUAL_CLOCKS.max(solid))
}

fn spare_clocks_per_cell(layout: &Layout, limit: u32) -> u32 {
    limit.saturating_sub(layout.plain_clocks()) / layout.cells().count().max(1) as u32
}

/// A layout with the codes of each strip.
struct Form<'a> {
    layout: &'a Layout,
    strips: Vec<Codes<'a>>,
}

impl<'a> Form<'a> {
    /// Takes the codes of `layout` from the start of `rest`.
    fn take(layout: &'a Layout, rest: &mut Codes<'a>) -> Self {
        let strips = layout.strips.iter().filter_map(|strip| {
            let own = ..strip.cells.len();
            Some(Codes { codes: rest.codes.split_off(own)?, phrases: rest.phrases.split_off(own)? })
        });
        Self { layout, strips: strips.collect() }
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
            .expect("every frame has a layout");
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
        let (Form { layout, strips }, offset) = (form, self.stream.bytes.len());
        self.stream.bytes.extend([layout.top, layout.left / STEP].map(|it| (it + BIAS) as u8));
        let (mut column, mut clocks) = (0, layout.plain_clocks());
        for (effort, strip, &codes) in izip!(effort.., &layout.strips, strips) {
            let price = self.prices[effort / strips.len()];
            let flags = if strip.column == column { 0 } else { NEXT_COLUMN };
            clocks += self.stream.add_strip(flags, strip.line as u8, codes, price);
            column = strip.column;
        }
        self.stream.bytes.push(END);
        Sprite { offset, size: self.stream.bytes.len() - offset, clocks }
    }
}
