//! Draws moves as an animator wants to see them: on a floor, with the foot point marked.

use std::collections::HashSet;

use gfx::{Picture, Pixel};
use itertools::Itertools;
use miette::{Result, ensure};

use crate::{Actor, Frame, Mark, Opponent, Role, Set};

const MARGIN: isize = 3;
const FOOT_LINES: usize = 2;
const MOST_TICKS: usize = 500;
const MOST_PIXELS: isize = 16 << 20;

#[derive(Clone, Copy, Default)]
pub struct FilmOptions<'a> {
    pub opponent: Option<&'a Opponent>,
    /// Outline the box that collides.
    pub boxes: bool,
}

/// Moves, each played facing left from the same place until it starts to repeat itself.
pub struct Film<'a> {
    takes: Vec<Vec<Shot<'a>>>,
}

/// The layers of one tick from back to front, each with its top left corner. The move starts at
/// x 0, on line 0.
struct Shot<'a>(Vec<(Layer<'a>, isize, isize)>);

/// It has no pixels of its own, so that a film which is too large is found out before it is drawn.
#[derive(Clone, Copy)]
enum Layer<'a> {
    Picture { picture: &'a Picture, is_mirrored: bool },
    Box { width: usize, height: usize },
    FootPoint(Pixel),
}

/// The sides of some shots, with a margin. `right` and `bottom` lie just outside.
#[derive(Clone, Copy)]
struct Extent {
    left: isize,
    top: isize,
    right: isize,
    bottom: isize,
}

impl<'a> Film<'a> {
    /// `moves` are indices in the set.
    pub fn new(set: &'a Set, moves: &[usize], options: FilmOptions<'a>) -> Self {
        let take = |&index: &usize| {
            let (mut actor, mut seen) =
                (Actor { faces_left: true, ..Actor::default() }, HashSet::new());
            actor.start(index);
            let ticks = actor.ticks(set).map(|(actor, _)| actor).take(MOST_TICKS);
            let new = ticks.take_while(|actor| seen.insert((actor.next, actor.frame)));
            new.map(|actor| Shot::new(set, &actor, options)).collect()
        };
        Self { takes: moves.iter().map(take).collect() }
    }

    /// A row for each move, with its ticks side by side.
    pub fn strip(&self) -> Result<Picture> {
        let (mut cells, mut width, mut y) = (Vec::new(), 0, 0);
        for take in &self.takes {
            let (Extent { top, bottom, .. }, mut x) = (Extent::of(take), 0);
            for shot in take {
                let extent = Extent { top, bottom, ..Extent::of([shot]) };
                cells.push((shot, extent, x, y));
                x += extent.right - extent.left;
            }
            (width, y) = (width.max(x), y + bottom - top);
        }
        check_size(width * y)?;
        let mut strip = Picture::filled(width as usize, y as usize, Pixel::Transparent);
        cells.into_iter().for_each(|(shot, extent, x, y)| strip.draw(&shot.draw(extent), x, y));
        Ok(strip)
    }

    /// One picture for each tick, all of the same place.
    pub fn stills(&self) -> Result<Vec<Picture>> {
        let shots = self.takes.iter().flatten();
        let extent = Extent::of(shots.clone());
        let Extent { left, top, right, bottom } = extent;
        check_size(
            ((right - left) * (bottom - top)).saturating_mul(shots.clone().count() as isize),
        )?;
        Ok(shots.map(|shot| shot.draw(extent)).collect())
    }
}

impl<'a> Shot<'a> {
    fn new(set: &'a Set, actor: &Actor, options: FilmOptions<'a>) -> Self {
        let frame = set.frame(actor.frame, options.opponent);
        let (front, bottom) =
            (pixels(actor.ahead(frame.dx.into())), (actor.y + i32::from(frame.dy)) as isize);
        // A layer by its bottom front corner, in pixels forward and lines down from the body's.
        let place = |layer: Layer<'a>, dx: i8, dy: i8| {
            let (width, height) = layer.size();
            let left = if actor.faces_left { -isize::from(dx) } else { isize::from(dx) - width };
            (layer, front + left, bottom + isize::from(dy) + 1 - height)
        };
        let picture = |index: usize| Layer::Picture {
            picture: &set.pictures[index],
            is_mirrored: !actor.faces_left,
        };
        let (width, height) = (pixels(frame.length.into()) as usize, frame.height.into());
        let mut layers = Vec::new();
        layers.extend(options.boxes.then(|| place(Layer::Box { width, height }, 0, 0)));
        layers.extend(frame.picture.map(|index| place(picture(index), 0, 0)));
        // Who stands has his sword away.
        let sword =
            frame.sword.filter(|_| frame.role != Role::Stand).map(|index| set.swords[index]);
        layers.extend(sword.map(|it| place(picture(it.picture), it.dx, it.dy)));
        let shade = if frame.marks.contains(&Mark::Weight) { Pixel::Lit } else { Pixel::Unlit };
        let foot = pixels(actor.ahead(frame.foot_point()));
        layers.push((Layer::FootPoint(shade), foot, actor.y as isize + 2));
        Self(layers)
    }

    fn draw(&self, Extent { left, top, right, bottom }: Extent) -> Picture {
        let (width, height) = ((right - left) as usize, (bottom - top) as usize);
        let mut picture = Picture::filled(width, height, Pixel::Transparent);
        picture.draw(&Picture::filled(width, 1, Pixel::Unlit), 0, 1 - top);
        self.0.iter().for_each(|(layer, x, y)| picture.draw(&layer.draw(), x - left, y - top));
        picture
    }
}

impl Extent {
    fn of<'a>(shots: impl IntoIterator<Item = &'a Shot<'a>>) -> Self {
        let corners = shots.into_iter().flat_map(|shot| &shot.0).flat_map(|&(layer, x, y)| {
            let (width, height) = layer.size();
            [(x, y), (x + width, y + height)]
        });
        let (xs, ys): (Vec<_>, Vec<_>) = corners.unzip();
        let [(left, right), (top, bottom)] = [xs, ys].map(|all| {
            let (least, most) = all.into_iter().minmax().into_option().unwrap_or_default();
            (least - MARGIN, most + MARGIN)
        });
        Self { left, top, right, bottom }
    }
}

impl Layer<'_> {
    fn size(self) -> (isize, isize) {
        let (width, height) = match self {
            Self::Picture { picture, .. } => (picture.width(), picture.height()),
            Self::Box { width, height } => (width, height),
            Self::FootPoint(_) => (1, FOOT_LINES),
        };
        (width as isize, height as isize)
    }

    fn draw(self) -> Picture {
        match self {
            Self::Picture { picture, is_mirrored: true } => picture.mirrored(),
            Self::Picture { picture, .. } => picture.clone(),
            Self::Box { width, height } => Picture::from_fn(width, height, |x, y| {
                let is_edge = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
                if is_edge { Pixel::Unlit } else { Pixel::Transparent }
            }),
            Self::FootPoint(shade) => Picture::filled(1, FOOT_LINES, shade),
        }
    }
}

fn pixels(units: i32) -> isize {
    let (cell_units, cell_pixels) = Frame::CELL;
    (units as isize * cell_pixels as isize).div_euclid(cell_units as isize)
}

fn check_size(pixels: isize) -> Result<()> {
    ensure!(
        pixels <= MOST_PIXELS,
        help = "draw fewer moves at a time",
        "the picture would have {pixels} pixels, but the limit is {MOST_PIXELS}"
    );
    Ok(())
}
