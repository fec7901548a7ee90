//! A random map with random actors in the emulator, beside a plain model of both.

use fastrand::Rng;
use gfx::{Picture, Pixel};
use hardware::screen::{self, PIXELS_PER_BYTE};
use itertools::{Itertools, iproduct};
use runner::Harness;

use crate::{file, harness, open, png};

pub(crate) const TILES: usize = 12;
pub(crate) const SCREENS: usize = 2;
pub(crate) const ACTORS: usize = 8;
pub(crate) const PICTURES: usize = 5;
/// The bands that the program has, as inks and their lines.
pub(crate) const BANDS: [&[(usize, isize)]; 3] = [&[(1, 0)], &[(3, 4), (2, 3), (6, 0)], &[(5, 0)]];
/// The colour of each ink, and its attribute on even and on odd lines.
const INKS: [([u8; 4], [u8; 2], &str); 7] = [
    ([0, 255, 0, 255], [0, 0], "GREEN"),
    ([255, 0, 0, 255], [1, 1], "RED"),
    ([0, 0, 255, 255], [2, 2], "BLUE"),
    ([255, 0, 255, 255], [3, 3], "MAGENTA"),
    ([255, 255, 0, 255], [0, 1], "YELLOW"),
    ([0, 255, 255, 255], [0, 2], "CYAN"),
    ([255, 255, 255, 255], [0, 3], "WHITE"),
];
const ROUTINES: &str = "map_load map_draw map_get map_set map_put map_flags map_locate actors_draw \
    actors_prepare actors_clear actor_add actor_move actor_flags actor_cell actor_hit \
    actor_put_at_cell actor_play map_count map_replace map_each_cell log pictures_table cave bands_0 bands_1 bands_2";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) tile: (usize, usize),
    pub(crate) screen: (usize, usize),
    pub(crate) at: (usize, usize),
    pub(crate) is_color_ace: bool,
    /// The largest picture of an actor. With `None`, all are lit squares of 12 x 12.
    pub(crate) picture: Option<(usize, usize)>,
    pub(crate) stamp_bytes: usize,
}

impl Shape {
    pub(crate) const USUAL: Self = Self {
        tile: (12, 12),
        screen: (24, 20),
        at: (0, 0),
        is_color_ace: true,
        picture: Some((14, 14)),
        stamp_bytes: 6144,
    };

    pub(crate) fn random(rng: &mut Rng, tile_width: usize) -> Self {
        let is_color_ace = rng.bool();
        let even = |it: usize| if is_color_ace { it & !1 } else { it };
        let tile = (tile_width, even(rng.usize(4..=32)));
        let at = if rng.bool() { (0, 0) } else { (6 * rng.usize(..8), even(rng.usize(..40))) };
        let most = ((screen::WIDTH - at.0) / tile.0, (screen::HEIGHT - at.1) / tile.1);
        let screen = if rng.bool() { most } else { (rng.usize(1..=most.0), rng.usize(1..=most.1)) };
        let (picture, stamp_bytes) = if rng.bool() { ((20, 20), 2000) } else { ((70, 60), 14000) };
        Self { tile, screen, at, is_color_ace, picture: Some(picture), stamp_bytes }
    }

    pub(crate) fn pixels(&self) -> (isize, isize) {
        ((self.tile.0 * self.screen.0) as isize, (self.tile.1 * self.screen.1) as isize)
    }

    fn colour_lines(&self) -> usize {
        1 + usize::from(self.is_color_ace)
    }

    /// The RGB output has only the first four.
    fn ink(&self, ink: usize) -> usize {
        if self.is_color_ace { ink } else { ink % 4 }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Actor {
    pub(crate) picture: Option<usize>,
    pub(crate) bands: Option<usize>,
    pub(crate) size: (u8, u8),
    pub(crate) is_mirrored: bool,
    pub(crate) x: isize,
    pub(crate) y: isize,
}

pub(crate) struct Scene {
    pub(crate) shape: Shape,
    pub(crate) harness: Harness,
    /// Video bytes, by tile number. The flags of a tile are the low three bits of its number.
    bitmaps: Vec<Vec<u8>>,
    /// As they are drawn, each with its top left corner from its origin.
    pictures: Vec<(Picture, isize, isize)>,
    screens: Vec<Vec<u8>>,
    pub(crate) cells: Vec<u8>,
    pub(crate) actors: [Actor; ACTORS],
    /// As of the last `actors_draw`.
    pub(crate) shown: [Actor; ACTORS],
}

impl Scene {
    pub(crate) fn new(rng: &mut Rng, shape: Shape) -> Self {
        let (bitmaps, sheet) = random_tiles(rng, &shape);
        let mut screens = (0..SCREENS).map(|_| random_cells(rng, &shape)).collect_vec();
        // The second has a ground, which shows between scattered tiles.
        let scatter = &mut Rng::with_seed(rng.get_seed());
        let ground = scatter.u8(..=TILES as u8);
        for cell in &mut screens[1] {
            *cell = if scatter.usize(..3) > 0 { ground } else { scatter.u8(..=TILES as u8) };
        }
        let art = (0..PICTURES).map(|_| random_picture(rng, &shape).to_png()).collect_vec();
        let files = (0..PICTURES).map(|it| format!("p{it}.png")).collect_vec();
        let origin = (rng.i16(-3..8), rng.i16(-3..12));
        let (format, (columns, rows)) =
            (["Rgb", "ColorAce"][shape.colour_lines() - 1], shape.screen);
        let keys = format!(
            r#"graphics: {{"pictures": (files: {files:?}, format: Compact, threshold: 128, origin: At{origin:?})}},
            maps: {{"cave": (source: "cave.tmx", format: {format}, screen: ({columns}, {rows}), at: {:?})}}"#,
            shape.at
        );
        let mut all = files.iter().cloned().zip(art.clone()).collect_vec();
        all.extend([
            file("sheet.png", sheet),
            file("cave.tmx", map_file(&shape, &screens)),
            file("main.asm", program(&shape)),
        ]);
        let (_root, project) = open(&keys, &all);
        let harness = harness(&project.unwrap(), ROUTINES);

        let (format, threshold) = (gfx::Format::Compact, Some(128));
        let origin = gfx::Origin::At(origin.0, origin.1);
        let recipe = gfx::Graphics { files, format, threshold, origin, ..Default::default() };
        let converted = recipe.convert(&art).unwrap();
        let pictures = converted.images().map(|it| {
            let offset = |side| harness.symbol(&format!("{}_{side}", it.name)).unwrap() as i16;
            (it.picture.clone(), offset("left").into(), offset("top").into())
        });
        let (pictures, actors) = (pictures.collect(), [Actor::default(); ACTORS]);
        Self { shape, harness, bitmaps, pictures, screens, cells: vec![], actors, shown: actors }
    }

    pub(crate) fn symbol(&self, name: &str) -> u16 {
        self.harness.symbol(name).unwrap()
    }

    pub(crate) fn call(&mut self, routine: &str) -> u64 {
        self.harness.call(routine).unwrap()
    }

    /// Gives the clocks of loading and of drawing.
    pub(crate) fn show_screen(&mut self, screen: usize) -> [u64; 2] {
        self.harness.machine.registers.hl = self.symbol("cave");
        self.harness.machine.registers.a = screen as u8;
        (self.cells, self.shown) = (self.screens[screen].clone(), Default::default());
        [self.call("map_load"), self.call("map_draw")]
    }

    pub(crate) fn record(&self, index: usize) -> u16 {
        self.symbol("actors") + self.symbol("Actor.size") * index as u16
    }

    pub(crate) fn set_actor(&mut self, index: usize, actor: Actor) {
        self.actors[index] = actor;
        let label =
            |prefix, it: Option<usize>| it.map_or(0, |it| self.symbol(&format!("{prefix}{it}")));
        let (picture, inks) = (label("p", actor.picture), label("bands_", actor.bands));
        let words = |words: [u16; 2]| words.map(u16::to_le_bytes).concat();
        let bytes = vec![actor.size.0, actor.size.1, actor.is_mirrored.into()];
        let record = [words([picture, inks]), bytes, words([actor.x as u16, actor.y as u16])];
        self.harness.write(self.record(index), &record.concat()).unwrap();
    }

    /// Half of them lie near the first actor, and some reach past the edges.
    pub(crate) fn random_actor(&self, rng: &mut Rng) -> Actor {
        let (Actor { x, y, .. }, (width, height)) = (self.actors[0], self.shape.pixels());
        let (x, y) = match rng.usize(..20) {
            0 => (rng.isize(-700..900), rng.isize(-700..900)),
            1..10 => (rng.isize(-40..width + 20), rng.isize(-40..height + 20)),
            _ => (x + rng.isize(-20..20), y + rng.isize(-20..20)),
        };
        Actor {
            picture: (rng.usize(..8) > 0).then(|| rng.usize(..PICTURES)),
            bands: (rng.usize(..4) > 0).then(|| rng.usize(..BANDS.len())),
            size: (rng.u8(1..30), rng.u8(1..30)),
            is_mirrored: rng.bool(),
            x,
            y,
        }
    }

    /// The address and the value of each byte that the map covers.
    pub(crate) fn compose(&self) -> Vec<(u16, u8)> {
        let Shape { tile, screen: (columns, rows), at, .. } = self.shape;
        let across = tile.0 / PIXELS_PER_BYTE;
        let line = |y: usize| {
            let byte = |column: usize| {
                let number = self.cells[y / tile.1 * columns + column / across];
                self.bitmaps[usize::from(number)][y % tile.1 * across + column % across]
            };
            (0..columns * across).map(byte).collect_vec()
        };
        let mut lines = (0..rows * tile.1).map(line).collect_vec();
        self.shown.iter().for_each(|actor| self.draw(actor, &mut lines));
        let places = iproduct!(0..lines.len(), 0..columns * across);
        let address = |column, y| screen::address(at.0 / PIXELS_PER_BYTE + column, at.1 + y);
        places.map(|(y, column)| (address(column, y), lines[y][column])).collect()
    }

    fn draw(&self, actor: &Actor, lines: &mut [Vec<u8>]) {
        let Some((picture, left, top)) = actor.picture.map(|it| &self.pictures[it]) else { return };
        let step = self.shape.colour_lines() as isize;
        let origin_x = (actor.x + if actor.is_mirrored { actor.size.0.into() } else { 0 }) & !1;
        let (origin_y, (width, height)) = (actor.y & -step, self.shape.pixels());
        for (down, across) in iproduct!(0..picture.height(), 0..picture.width()) {
            let offset = left + across as isize;
            let x = origin_x + if actor.is_mirrored { -1 - offset } else { offset };
            let y = origin_y + top + down as isize;
            if !(0..width).contains(&x) || !(0..height).contains(&y) {
                continue;
            }
            let (column, bit) = (x as usize / PIXELS_PER_BYTE, 1 << (x as usize % PIXELS_PER_BYTE));
            match picture.get(across, down) {
                Pixel::Transparent => continue,
                Pixel::Unlit => lines[y as usize][column] &= !bit,
                Pixel::Lit => lines[y as usize][column] |= bit,
            }
            if let (Pixel::Lit, Some(bands)) = (picture.get(across, down), actor.bands) {
                let first = y & -step;
                let ink = self.shape.ink(ink_at(BANDS[bands], first - origin_y));
                for y in (first..first + step).map(|it| it as usize) {
                    let attribute = INKS[ink].1[y % 2] << PIXELS_PER_BYTE;
                    lines[y][column] = lines[y][column] & screen::PIXEL_MASK | attribute;
                }
            }
        }
    }
}

fn ink_at(bands: &[(usize, isize)], line: isize) -> usize {
    match *bands {
        [(_, lines), ref rest @ ..] if lines > 0 && line >= lines => ink_at(rest, line - lines),
        _ => bands[0].0,
    }
}

/// The video bytes of each tile from 0 on, and a sheet with a column of all but the first.
fn random_tiles(rng: &mut Rng, shape: &Shape) -> (Vec<Vec<u8>>, Vec<u8>) {
    let (across, (width, height)) = (shape.tile.0 / PIXELS_PER_BYTE, shape.tile);
    let inks = (0..TILES * height * across).map(|_| shape.ink(rng.usize(..7))).collect_vec();
    let ink = |column: usize, y: usize| &INKS[inks[y / shape.colour_lines() * across + column]];
    let byte = |(y, column)| rng.u8(1..64) | ink(column, y).1[y % 2] << PIXELS_PER_BYTE;
    let bytes = iproduct!(0..TILES * height, 0..across).map(byte).collect_vec();
    let sheet = png(width, TILES * height, |x, y| {
        let is_lit = bytes[y * across + x / PIXELS_PER_BYTE] >> (x % PIXELS_PER_BYTE) & 1 != 0;
        if is_lit { ink(x / PIXELS_PER_BYTE, y).0 } else { [0, 0, 0, 255] }
    });
    let bitmaps = bytes.chunks(across * height).map(Vec::from);
    ([vec![0; across * height]].into_iter().chain(bitmaps).collect(), sheet)
}

/// Runs of all lengths.
fn random_cells(rng: &mut Rng, shape: &Shape) -> Vec<u8> {
    let runs = std::iter::repeat_with(|| {
        let longest = [1, 4, 8, 70][rng.usize(..4)];
        vec![rng.u8(..=TILES as u8); rng.usize(1..=longest)]
    });
    runs.flatten().take(shape.screen.0 * shape.screen.1).collect()
}

fn random_picture(rng: &mut Rng, shape: &Shape) -> Picture {
    let Some(most) = shape.picture else { return Picture::from_fn(12, 12, |_, _| Pixel::Lit) };
    let (width, height) = (rng.usize(1..=most.0), rng.usize(1..=most.1));
    let kinds = [Pixel::Lit, Pixel::Transparent, Pixel::Transparent, Pixel::Unlit];
    let count = rng.usize(1..=kinds.len());
    Picture::from_fn(width, height, |_, _| kinds[rng.usize(..count)])
}

/// The screens lie below each other. Each tile has a class, so its number is its gid.
fn map_file(shape: &Shape, screens: &[Vec<u8>]) -> String {
    let ((width, height), (columns, rows)) =
        (shape.tile, (shape.screen.0, shape.screen.1 * SCREENS));
    let tile = |id: usize| {
        let flag = |bit: usize| {
            let is_on = (id + 1) >> bit & 1 != 0;
            format!(r#"<property name="bit{bit}" type="bool" value="{is_on}"/>"#)
        };
        let flags = (0..3).map(flag).join("");
        format!(r#"<tile id="{id}" type="t{id}"><properties>{flags}</properties></tile>"#)
    };
    let (tiles, cells) = ((0..TILES).map(tile).join(""), screens.concat().iter().join(","));
    let size = format!(r#"tilewidth="{width}" tileheight="{height}""#);
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="{columns}" height="{rows}" {size}>
        <tileset firstgid="1" name="sheet" {size} tilecount="{TILES}" columns="1">
        <image source="sheet.png" width="{width}" height="{}"/>{tiles}</tileset>
        <layer name="ground" width="{columns}" height="{rows}"><data encoding="csv">{cells}</data></layer>
        </map>"#,
        TILES * height
    )
}

fn program(shape: &Shape) -> String {
    let list = |(index, bands): (usize, &&[(usize, isize)])| {
        let band =
            |&(ink, lines): &(usize, isize)| format!("INK_{}, {lines}", INKS[shape.ink(ink)].2);
        format!("bands_{index}: db {}", bands.iter().map(band).join(", "))
    };
    format!(
        r#"
ACTOR_STAMP_BYTES equ {}
ACTOR_EXTRA equ 2
        include "maps/cave.inc"
        include "tiles/actors.asm"
        include "graphics/pictures.inc"
        section main, at 0
        ret
        section log
log:    xchg
        lhld    log_end
        for     part, a, b, c, e, d
        mov     m, part
        inx     h
        endm
        shld    log_end
        ret
log_end:
        dw      0
        section bands
{}
"#,
        shape.stamp_bytes,
        BANDS.iter().enumerate().map(list).join("\n")
    )
}
