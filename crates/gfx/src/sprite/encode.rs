//! Packs each frame as small as its time limit allows.

use itertools::Itertools;

use super::book::{self, Book};
use super::format::{BIAS, END, FIRST_REPEAT, NEXT_COLUMN, STEP};
use super::layout::Layout;
use super::stream::Stream;
use super::{Sprite, SpriteError, SpriteOptions, SpriteSet};
use crate::{CodeBook, Frame};

/// What a solid sprite of 24 x 48 pixels fits in; smaller ones may spend it on being small.
const USUAL_CLOCKS: u32 = 28_000;

/// The clocks that one byte may be worth, from "never pack" to "size alone counts".
const PRICES: [u32; 16] =
    [0, 90, 110, 130, 150, 170, 190, 220, 250, 300, 400, 550, 800, 1200, 2500, 1_000_000];

impl SpriteSet {
    pub fn encode(frames: &[Frame], options: &SpriteOptions) -> Result<Self, SpriteError> {
        let mut layouts: Vec<Vec<Layout>> = Vec::new();
        for frame in frames {
            let all = Layout::all(frame, options.byte_aligned);
            if all.is_empty() {
                return Err(SpriteError::TooLarge { name: frame.name.clone() });
            }
            layouts.push(all);
        }
        let book = book::choose(frames, &mut layouts, options)?;
        let mut packer = Packer::new(&book);
        let sprites = layouts.iter().map(|layouts| packer.add(layouts, options.clocks));
        let sprites = sprites.try_collect()?;
        Ok(Self { book: book.to_bytes(), bytes: packer.stream.bytes, sprites })
    }
}

struct Packer<'a> {
    book: &'a CodeBook,
    prices: &'static [u32],
    stream: Stream,
}

impl<'a> Packer<'a> {
    fn new(book: &'a Book) -> Self {
        let book = book.codes();
        let leaves_tokens_free = book.cells().len() <= FIRST_REPEAT.into();
        let prices = if leaves_tokens_free { &PRICES } else { &PRICES[..1] };
        Self { book, prices, stream: Stream::default() }
    }

    /// Adds the smallest form that is fast enough, or else the fastest.
    fn add(&mut self, layouts: &[Layout], limit: Option<u32>) -> Result<Sprite, SpriteError> {
        let solid = layouts.iter().map(Layout::solid_clocks).min().unwrap_or(0);
        let limit = limit.unwrap_or(USUAL_CLOCKS.max(solid));
        let trials = layouts.iter().map(|layout| (layout, self.best_price(layout, limit)));
        let (layout, (price, _)) = trials
            .min_by_key(|(_, (_, sprite))| (sprite.clocks.max(limit), sprite.size, sprite.clocks))
            .expect("every frame has a layout");
        let sprite = self.write(layout, price);
        match u16::try_from(self.stream.bytes.len()) {
            Ok(_) => Ok(sprite),
            Err(_) => Err(SpriteError::SetTooLarge),
        }
    }

    /// The highest price at which the sprite keeps to `limit`, and what it then comes to.
    fn best_price(&mut self, layout: &Layout, limit: u32) -> (u32, Sprite) {
        let (&highest, lower) = self.prices.split_last().expect("there is a price");
        let smallest = self.trial(layout, highest);
        if smallest.clocks <= limit {
            return (highest, smallest);
        }
        let fast_enough = lower.partition_point(|&price| self.trial(layout, price).clocks <= limit);
        let price = self.prices[fast_enough.saturating_sub(1)];
        (price, self.trial(layout, price))
    }

    fn trial(&mut self, layout: &Layout, price: u32) -> Sprite {
        let mark = self.stream.mark();
        let sprite = self.write(layout, price);
        self.stream.rewind(&mark);
        sprite
    }

    fn write(&mut self, layout: &Layout, price: u32) -> Sprite {
        let offset = self.stream.bytes.len();
        self.stream.bytes.extend([layout.top, layout.left / STEP].map(|it| (it + BIAS) as u8));
        let (mut column, mut clocks) = (0, layout.plain_clocks());
        for strip in &layout.strips {
            let code = |&cell| self.book.code(cell).expect("the book was chosen for these cells");
            let codes = strip.cells.iter().map(code).collect_vec();
            let flags = if strip.column == column { 0 } else { NEXT_COLUMN };
            clocks += self.stream.add_strip(flags, strip.line as u8, &codes, price);
            column = strip.column;
        }
        self.stream.bytes.push(END);
        Sprite { offset, size: self.stream.bytes.len() - offset, clocks }
    }
}
