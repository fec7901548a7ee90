//! Reads a tile set and its pictures, and checks that every step can be drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use gfx::{Cell, Picture, ReadOptions, Rect};
use miette::Diagnostic;
use ron_file::Document;
use rooms_level::Kinds;

use crate::{BARS_PERIOD, CELL_WIDTH, Plane, SLAB_HEIGHT, Source, Step, TileSet, file};

/// The renderer keeps the answers to all conditions in one byte.
const MAX_GROUPS: usize = 3;
const MAX_TRAVEL: u8 = 63;

/// All that is wrong with a tile set.
#[derive(Debug, Diagnostic, thiserror::Error)]
#[error("cannot use the tile set {name}")]
pub struct LoadError {
    name: String,
    #[related]
    pub faults: Vec<ron_file::Error>,
}

impl TileSet {
    /// Reads the text of a `tileset.ron`. `read` gives the bytes of a file, by its path from there.
    pub fn load<E: Error>(
        name: &str,
        text: &[u8],
        kinds: &Kinds,
        read: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<Self, LoadError> {
        let failed = |faults| LoadError { name: name.to_owned(), faults };
        let document = Document::new(name, text).map_err(|fault| failed(vec![fault]))?;
        let mut source = file::read(&document, kinds).map_err(|fault| failed(vec![fault]))?;
        let pictures = read_pictures(&source, read);
        let mut checker = Checker {
            document: &document,
            source: &source,
            pictures: &pictures,
            unreadable: BTreeSet::new(),
            groups: Default::default(),
            faults: Vec::new(),
        };
        checker.check_all(kinds);
        let faults = checker.faults;
        if !faults.is_empty() {
            return Err(failed(faults));
        }
        let pictures =
            pictures.into_iter().filter_map(|(name, it)| Some((name, it.ok()?))).collect();
        let filled_in = source.fill_in_remains();
        Ok(Self { source, pictures, kinds: kinds.clone(), filled_in })
    }
}

/// Each picture that a set names, or why it cannot be read.
type Pictures = BTreeMap<String, Result<Picture, String>>;

fn read_pictures<E: Error>(
    source: &Source,
    mut read: impl FnMut(&str) -> Result<Vec<u8>, E>,
) -> Pictures {
    let (mut pictures, mut files) = (Pictures::new(), Vec::new());
    for name in source.picture_names() {
        let path = format!("{name}.png");
        match read(&path) {
            Ok(bytes) => files.push((name, path, bytes)),
            Err(error) => drop(pictures.insert(name.to_owned(), Err(with_causes(&error)))),
        }
    }
    let set = Vec::from_iter(files.iter().map(|(_, path, bytes)| (&**path, &**bytes)));
    for ((name, ..), picture) in files.iter().zip(Picture::read_set(&set, &ReadOptions::default()))
    {
        pictures.insert((*name).to_owned(), picture.map_err(|error| with_causes(&error)));
    }
    pictures
}

fn with_causes(error: &dyn Error) -> String {
    itertools::join(std::iter::successors(Some(error), |&error| error.source()), ": ")
}

struct Checker<'a> {
    document: &'a Document,
    source: &'a Source,
    pictures: &'a Pictures,
    /// The pictures that have been reported as such.
    unreadable: BTreeSet<&'a str>,
    /// Those asked of a cell's own tile, and of the tile on its left.
    groups: [BTreeSet<&'a str>; 2],
    faults: Vec<ron_file::Error>,
}

/// Where a step stands.
#[derive(Clone, Copy)]
struct StepContext<'a> {
    /// The keys that lead to its plane.
    path: [&'a str; 3],
    may_slide: bool,
    /// The most lines by which it is raised.
    travel: usize,
}

impl<'a> Checker<'a> {
    fn check_all(&mut self, kinds: &Kinds) {
        let source = self.source;
        if !(3..=4).contains(&source.edge) {
            let message = format!("the edge is {} lines high; it must be 3 or 4", source.edge);
            return self.faults.push(self.document.error_at(&["edge"], message));
        }
        for (kind, look) in &source.kinds {
            for plane in Plane::ALL {
                self.check_plane(["kinds", &kinds[*kind].name, plane.key()], look.plane(plane));
            }
        }
        let covers = &source.figures;
        for (key, steps) in [
            ("bars", &covers.bars),
            ("ledge", &covers.ledge),
            ("slab", &covers.slab),
            ("slab_side", &covers.slab_side),
        ] {
            self.check_plane(["figures", key, "Draw"], steps);
        }
    }

    fn check_plane(&mut self, path: [&str; 3], steps: &'a [Step]) {
        if steps.iter().filter(|step| matches!(step, Step::Slide { .. })).count() > 1 {
            self.faults.push(self.document.error_at(&path, "a plane can have only one `Slide`"));
        }
        self.check(
            steps,
            StepContext { path, may_slide: path[2] == "b" || path[1] == "bars", travel: 0 },
        );
    }

    fn check(&mut self, steps: &'a [Step], context: StepContext) {
        let nested = StepContext { may_slide: false, ..context };
        for step in steps {
            match step {
                Step::Draw(name, x, y) => self.check_picture(name, *x, *y, context),
                Step::ByState(cases) | Step::ByBits(_, cases) => {
                    cases.iter().for_each(|(_, steps)| self.check(steps, nested));
                }
                Step::IfOwn(group, steps) | Step::IfLeft(group, steps) => {
                    self.check_group(group, matches!(step, Step::IfLeft(..)), context);
                    self.check(steps, nested);
                }
                Step::Slide { .. } if !context.may_slide => {
                    self.fault(
                        context,
                        "Slide",
                        "`Slide` can stand only directly in `b` or `bars`".into(),
                    );
                }
                Step::Slide { bars: (name, _, 0), .. } => {
                    self.fault(context, name, "`bars` cannot start on line 0".into());
                }
                Step::Slide { travel, .. } if !(1..=MAX_TRAVEL).contains(travel) => {
                    let message = format!("a travel of {travel} is not within 1 to {MAX_TRAVEL}");
                    self.fault(context, "travel", message);
                }
                Step::Slide { travel, foot, bars: (name, x, y) } => {
                    self.check(foot, StepContext { travel: usize::from(*travel), ..nested });
                    self.check_picture(name, *x, *y, nested);
                    self.check_bars(name, *x, context);
                }
            }
        }
    }

    fn check_bars(&mut self, name: &str, x: usize, context: StepContext) {
        let Ok(bars) = &self.pictures[name] else { return };
        let is_solid = x == 0 && bars.width() == CELL_WIDTH && bars.cells().all(Cell::is_opaque);
        if !BARS_PERIOD.is_multiple_of(bars.height()) {
            self.fault(context, name, "`bars` must be 1, 2, 4 or 8 lines high".into());
        } else if !is_solid && context.path[0] == "kinds" {
            let message = format!("`bars` must be opaque over all {CELL_WIDTH} pixels of the cell");
            let help = "they replace whole lines; draw what stands beside them after the `Slide`";
            self.faults.push(self.error(context, name, message).with_help(help));
        }
    }

    fn check_group(&mut self, group: &'a str, is_left: bool, context: StepContext) {
        if !self.source.groups.contains_key(group) {
            let help = ron_file::suggestion(group, self.source.groups.keys().map(String::as_str));
            let fault = self.error(context, group, format!("there is no group `{group}`"));
            return self.faults.push(fault.with_help(help));
        }
        let step = if is_left { "IfLeft" } else { "IfOwn" };
        let asked = &mut self.groups[usize::from(is_left)];
        if asked.insert(group) && asked.len() > MAX_GROUPS {
            self.fault(
                context,
                group,
                format!("`{step}` can ask about {MAX_GROUPS} groups at most"),
            );
        }
    }

    fn check_picture(&mut self, name: &'a str, x: usize, y: usize, context: StepContext) {
        let picture = match &self.pictures[name] {
            Ok(picture) => picture,
            Err(cause) if self.unreadable.insert(name) => {
                return self.fault(context, name, format!("{name}.png: {cause}"));
            }
            Err(_) => return,
        };
        let visible = picture.bounds().unwrap_or(Rect { y: picture.height(), ..Rect::default() });
        let right = x.saturating_add(visible.x + visible.width);
        let top = y.saturating_add(picture.height() - visible.y + context.travel);
        let (what, height) = match context.path {
            ["figures", "slab" | "slab_side", _] => ("slab", SLAB_HEIGHT),
            _ => ("cell", self.source.cell_height()),
        };
        if right > CELL_WIDTH || top > height {
            let message = format!(
                "`{name}` reaches {right} pixels right and {top} lines up, \
                 but a {what} is {CELL_WIDTH} x {height}"
            );
            let help =
                "cut the picture at the cell's border, and draw the rest in plane `b` or `c`";
            self.faults.push(self.error(context, name, message).with_help(help));
        }
    }

    fn fault(&mut self, context: StepContext, word: &str, message: String) {
        self.faults.push(self.error(context, word, message));
    }

    fn error(&self, context: StepContext, word: &str, message: String) -> ron_file::Error {
        self.document.error_at(&[&context.path[..], &[word]].concat(), message)
    }
}
