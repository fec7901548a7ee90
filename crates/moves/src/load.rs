//! From RON and PNG files to a [`Set`], with errors at their places.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use gfx::{Picture, ReadOptions};
use indexmap::IndexMap;
use itertools::Itertools;
use miette::Result;
use project::{Folder, beside, faults};
use ron_file::{Document, Error, item, suggestion};

use crate::source::{FrameEntry, Name, OpponentFile, SetFile, SwordEntry};
use crate::{Frame, Opponent, Role, Set, Step, Sword, assumptions};

/// No sprite reaches further from its origin.
const LARGEST_SIDE: usize = 126;
const MOST_OPPONENTS: usize = 32;
/// With those of the opponents.
const MOST_PICTURES: usize = 1024;

impl Set {
    /// Loads the file at `path` in `folder`, which holds `bytes`, and all that it names. Unless it
    /// is for a cutscene, it must be what the game's rules assume.
    pub fn load(folder: &Folder, path: &str, bytes: &[u8]) -> Result<Self> {
        let document = Document::new(path, bytes)?;
        let file: SetFile = document.parse()?;
        let set = Self::resolve(folder, &document, &file)?;
        if !file.cutscene {
            faults::all(
                assumptions::check(&set).iter().map(|it| Err::<(), _>(it.at(&document).into())),
            )?;
        }
        Ok(set)
    }

    /// The same for a set that is still being made, of which the rules assume nothing yet.
    pub fn load_draft(folder: &Folder, path: &str, bytes: &[u8]) -> Result<Self> {
        let document = Document::new(path, bytes)?;
        let file = document.parse().map_err(|error| match document.parse::<OpponentFile>() {
            Ok(_) => error.with_help("for an opponent, give his set's file and `--opponent NAME`"),
            Err(_) => error,
        });
        Self::resolve(folder, &document, &file?)
    }

    fn resolve(folder: &Folder, document: &Document, file: &SetFile) -> Result<Self> {
        check_counts(document, file)?;
        let mut loader = Loader { folder, file, set: Self::default() };
        loader.set.star =
            file.star.as_ref().map(|path| loader.picture(document, &["star"], path)).transpose()?;
        loader.set.swords = each(&file.swords, |name, it| loader.sword(document, name, it))?
            .into_values()
            .collect();
        loader.set.frames = each(&file.frames, |name, it| loader.frame(document, name, it))?;
        loader.set.moves =
            each(&file.moves, |name, steps| resolve_steps(document, file, name, steps))?;
        let fast = |name: &String| Ok(look_up(document, &["fast"], "move", name, &file.moves)?);
        loader.set.fast = faults::all(file.fast.iter().map(fast))?;
        loader.set.opponents =
            each(&file.opponents, |name, path| loader.opponent(document, name, path))?;
        if let Some(name) = endless_move(&loader.set) {
            let message = format!("`{name}` comes back to itself without showing a frame");
            return Err(document.error_at(&["moves", name], message).into());
        }
        Ok(loader.set)
    }
}

struct Loader<'a> {
    folder: &'a Folder,
    file: &'a SetFile,
    set: Set,
}

impl Loader<'_> {
    fn picture(&mut self, document: &Document, place: &[&str], name: &str) -> Result<usize> {
        let path = beside(document.name(), name);
        if let Some(index) = self.set.pictures.get_index_of(&path) {
            return Ok(index);
        }
        let error = |message| document.error_at(&[place, &[name]].concat(), message);
        if self.set.pictures.len() == MOST_PICTURES {
            return Err(error(format!("a set can have {MOST_PICTURES} pictures at most")).into());
        }
        let bytes = self.folder.read(&path).map_err(|cause| error(cause.about(&path)))?;
        let check_size = |(width, height): (usize, usize)| {
            let message =
                format!("`{path}` is {width} x {height}, and no side may be over {LARGEST_SIDE}");
            if width.max(height) > LARGEST_SIDE { Err(error(message)) } else { Ok(()) }
        };
        Picture::stated_size(&bytes).map_or(Ok(()), check_size)?;
        let picture = Picture::read(&bytes, &ReadOptions::default())
            .map_err(|cause| error(format!("cannot read `{path}`: {cause}")))?;
        check_size((picture.width(), picture.height()))?;
        Ok(self.set.pictures.insert_full(path, picture).0)
    }

    fn sword(&mut self, document: &Document, name: &str, entry: &SwordEntry) -> Result<Sword> {
        let picture = self.picture(document, &["swords", name], &entry.picture)?;
        let (dx, dy) = entry.at;
        let shape = &self.set.pictures[picture];
        let [width, height, reach] =
            [shape.width(), shape.height(), LARGEST_SIDE].map(|it| it as i32);
        let place = ["swords", name, "at"];
        within(document, &place, "the shift forward", dx.into(), width - reach..=reach)?;
        within(document, &place, "the shift down", dy.into(), height - reach..=reach)?;
        Ok(Sword { picture, dx, dy })
    }

    fn frame(&mut self, document: &Document, name: &str, entry: &FrameEntry) -> Result<Frame> {
        let place = |key| ["frames", name, key];
        let picture = entry.picture.as_ref();
        let picture =
            picture.map(|it| self.picture(document, &place("picture"), it)).transpose()?;
        let (length, height) = entry.size.unwrap_or_else(|| {
            picture.map_or((0, 0), |index| natural_size(&self.set.pictures[index]))
        });
        let sword = entry.sword.as_ref();
        let sword =
            sword.map(|it| look_up(document, &place("sword"), "sword", it, &self.file.swords));
        let marks: BTreeSet<_> = entry.marks.iter().chain(entry.role.marks()).copied().collect();
        if let Some((first, second)) = marks.iter().filter(|it| it.is_fall()).next_tuple() {
            let message = format!("`{name}` would fall in two ways: {first:?} and {second:?}");
            let help = "a frame has one such mark at most, and its role may imply one";
            return Err(document.error_at(&place("marks"), message).with_help(help).into());
        }
        Ok(Frame {
            picture,
            dx: within(document, &place("at"), "the shift forward", entry.at.0, Frame::DX)?,
            dy: entry.at.1,
            foot: within(document, &place("foot"), "`foot`", entry.foot, Frame::FOOT)?,
            length: within(document, &place("size"), "the box's length", length, Frame::LENGTH)?,
            height,
            sword: sword.transpose()?,
            role: entry.role,
            marks,
            number: entry.number,
        })
    }

    fn opponent(&mut self, parent: &Document, name: &str, path: &str) -> Result<Opponent> {
        let path = beside(parent.name(), path);
        let bytes = self.folder.read(&path);
        let bytes = bytes.map_err(|it| parent.error_at(&["opponents", name], it.about(&path)))?;
        let document = Document::new(&path, &bytes)?;
        let file: OpponentFile = document.parse()?;
        let frames =
            file.frames.iter().map(|(name, entry)| self.replacement(&document, name, entry));
        Ok(Opponent { frames: faults::all(frames)?.into_iter().collect() })
    }

    fn replacement(
        &mut self,
        document: &Document,
        name: &str,
        entry: &FrameEntry,
    ) -> Result<(usize, Frame)> {
        let index = look_up(document, &["frames"], "frame", name, &self.file.frames)?;
        let inherited = [
            ("role", entry.role != Role::None),
            ("number", entry.number.is_some()),
            ("marks", entry.marks.iter().any(|mark| !mark.is_bodily())),
        ];
        if let Some((key, _)) = inherited.into_iter().find(|&(_, is_given)| is_given) {
            let message =
                format!("an opponent's frame keeps the {key} of the one that it replaces");
            let help = "only the marks Thin and Weight are its own";
            return Err(document.error_at(&["frames", name, key], message).with_help(help).into());
        }
        let mut frame = self.frame(document, name, entry)?;
        let replaced = &self.set.frames[index];
        frame.marks.extend(replaced.marks.iter().filter(|mark| !mark.is_bodily()));
        Ok((index, Frame { role: replaced.role, number: replaced.number, ..frame }))
    }
}

fn check_counts(document: &Document, file: &SetFile) -> Result<(), Error> {
    let counts = [
        ("frames", "frames", file.frames.len(), 1..=Set::MOST_FRAMES),
        ("moves", "moves", file.moves.len(), 1..=Set::MOST_MOVES),
        ("moves", "steps", file.moves.values().map(Vec::len).sum(), 0..=Set::MOST_STEPS),
        ("swords", "swords", file.swords.len(), 0..=Set::MOST_SWORDS),
        ("opponents", "opponents", file.opponents.len(), 0..=MOST_OPPONENTS),
    ];
    counts.into_iter().try_for_each(|(key, what, count, range)| {
        within(document, &[key], &format!("the number of {what}"), count, range).map(drop)
    })
}

fn resolve_steps(
    document: &Document,
    file: &SetFile,
    name: &str,
    steps: &[Step<String>],
) -> Result<Vec<Step>> {
    let Some(last) = steps.iter().position(Step::is_last) else {
        let error = document.error_at(&["moves", name], format!("`{name}` has no end"));
        return Err(error.with_help("end it with `Goto(\"move\")` or `Hold(\"frame\")`").into());
    };
    if last + 1 < steps.len() {
        let message = format!("this step is never reached, as `{name}` ends before it");
        return Err(document.error_at(&["moves", name, &item(last + 1)], message).into());
    }
    faults::all(steps.iter().enumerate().map(|(index, step)| {
        let place = ["moves", name, &item(index)];
        Ok(step.rename(
            |frame| look_up(document, &place, "frame", frame, &file.frames),
            |target| look_up(document, &place, "move", target, &file.moves),
        )?)
    }))
}

/// A move that can come back to itself within one tick.
fn endless_move(set: &Set) -> Option<&str> {
    let targets = |index: usize| {
        let first_tick = set.moves[index].iter().take_while(|it| !matches!(it, Step::Show(_)));
        first_tick.filter_map(|step| match *step {
            Step::Goto(target) | Step::IfSlowFall(target) => Some(target),
            _ => None,
        })
    };
    let loops = |start: usize| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(index) = open.pop() {
            open.extend(targets(index).filter(|&target| seen.insert(target)));
        }
        seen.contains(&start)
    };
    set.moves.keys().enumerate().find(|&(index, _)| loops(index)).map(|(_, name)| name.as_str())
}

/// The box of the whole picture, margins included.
fn natural_size(picture: &Picture) -> (u8, u8) {
    let (units, pixels) = Frame::CELL;
    ((picture.width() * units).div_ceil(pixels) as u8, picture.height() as u8)
}

fn each<Entry, T>(
    entries: &IndexMap<Name, Entry>,
    mut load: impl FnMut(&str, &Entry) -> Result<T>,
) -> Result<IndexMap<String, T>> {
    let loaded = entries.iter().map(|(Name(name), entry)| Ok((name.clone(), load(name, entry)?)));
    Ok(faults::all(loaded)?.into_iter().collect())
}

fn look_up<T>(
    document: &Document,
    place: &[&str],
    what: &str,
    name: &str,
    known: &IndexMap<Name, T>,
) -> Result<usize, Error> {
    known.get_index_of(name).ok_or_else(|| {
        document
            .error_at(&[place, &[name]].concat(), format!("there is no {what} `{name}`"))
            .with_help(suggestion(name, known.keys().map(|it| &*it.0)))
    })
}

fn within<T: PartialOrd + Display>(
    document: &Document,
    place: &[&str],
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(document.error_at(place, format!("{what} is {value}, but must be {least} to {most}")))
}
