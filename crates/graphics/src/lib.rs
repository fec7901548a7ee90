//! Pictures as a kind of asset: the manifest's `graphics`, and a program's loading `picture`.

use std::collections::HashMap;
use std::path::Path;

use gfx::ScreenError;
use miette::{Context, Report, Result};
use project::{
    AssetKind, Assets, Gallery, Library, Linked, Named, Project, ReportPicture, Setup, TapeExtras,
    Word, disk, faults, names_of, slashed,
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub const KIND: AssetKind = AssetKind {
    manifest_keys: names_of::<Keys>,
    program_keys: names_of::<ProgramKeys>,
    measures: || &[],
    library: Library::EMPTY,
    convert: |setup| Ok(Box::new(Graphics::convert(setup)?)),
};

/// Ends the name of a picture that marks clashes.
const CLASHES: &str = ".clashes.png";
const MOST_SETS: usize = 1000;

#[derive(Deserialize)]
#[serde(rename = "Project")]
struct Keys {
    programs: Named<String, ProgramKeys>,
    #[serde(default)]
    graphics: Named<Word, gfx::Graphics>,
}

#[derive(Deserialize)]
#[serde(rename = "Program")]
struct ProgramKeys {
    /// What is shown while the tape loads: an entry of `graphics`, or an image file.
    picture: Option<String>,
}

struct Graphics {
    keys: Keys,
    sets: Vec<Set>,
    /// The video bytes of the loading pictures that are files, by their paths.
    screens: HashMap<String, Vec<u8>>,
}

/// One entry under `graphics`, converted.
#[derive(Serialize, Deserialize)]
struct Set {
    name: String,
    /// The text of `graphics/NAME.inc`.
    include: String,
    pictures: Vec<ReportPicture>,
    /// Its video bytes, if it is one whole screen.
    screen: Option<Vec<u8>>,
    warnings: Vec<String>,
}

impl Graphics {
    fn convert(setup: &Setup) -> Result<Self> {
        let keys: Keys = setup.keys()?;
        setup.check_count(&["graphics"], keys.graphics.len(), MOST_SETS)?;
        setup.withdraw_exhibits(CLASHES);
        let entries: Vec<_> = keys.graphics.iter().collect();
        let sets = entries.par_iter().map(|(name, recipe)| convert(setup, name, recipe));
        let sets = faults::all(sets.collect::<Vec<_>>())?;
        // The name of an entry has no dot.
        let pictures = keys.programs.values().filter_map(|program| program.picture.as_ref());
        let screens =
            pictures.filter(|it| it.contains('.')).map(|path| loading_picture(setup, path));
        Ok(Self { sets, screens: faults::all(screens)?.into_iter().collect(), keys })
    }
}

impl Assets for Graphics {
    fn files(&self) -> Vec<(String, Vec<u8>)> {
        let file =
            |set: &Set| (format!("graphics/{}.inc", set.name), set.include.clone().into_bytes());
        self.sets.iter().map(file).collect()
    }

    fn sections(&self) -> Vec<(&str, Vec<String>)> {
        self.sets.iter().map(|set| (&*set.name, vec![format!("graphics.{}", set.name)])).collect()
    }

    fn galleries(&self, _: &Setup) -> Result<Vec<Gallery>> {
        let gallery =
            |set: &Set| Gallery::thumbnails(format!("Graphics {}", set.name), set.pictures.clone());
        Ok(self.sets.iter().map(gallery).collect())
    }

    fn warnings(&self) -> Vec<String> {
        self.sets.iter().flat_map(|set| set.warnings.clone()).collect()
    }

    fn add_to_tape<'a>(
        &'a self,
        project: &Project,
        linked: &Linked,
        tape: &mut TapeExtras<'a>,
    ) -> Result<()> {
        let (setup, program) = (project.setup(), linked.name);
        let Some(name) = &self.keys.programs[program].picture else { return Ok(()) };
        if let Some(screen) = self.screens.get(name) {
            tape.picture = Some(screen);
            return Ok(());
        }
        let (known, place) = (&self.keys.graphics, ["programs", program, "picture", name]);
        let index = known
            .position(name)
            .ok_or_else(|| setup.unknown(&place, "graphics entry", known.names()))?;
        let screen = self.sets[index].screen.as_deref().ok_or_else(|| {
            let error = setup.error(&place, format!("`{name}` cannot be a loading picture"));
            error
                .with_help("it must be one picture of 288 x 256 in a bitmap format, and not packed")
        })?;
        tape.picture = Some(screen);
        Ok(())
    }
}

fn loading_picture(setup: &Setup, path: &str) -> Result<(String, Vec<u8>)> {
    let file = setup.read("programs", path)?;
    let screen =
        setup.cached(&format!("converting {path}"), &file, || Ok(gfx::whole_screen(&file)?));
    let marked =
        screen.as_ref().err().and_then(Report::downcast_ref).and_then(ScreenError::picture);
    let stem = Path::new(&slashed(path)).file_stem().unwrap_or_default().display().to_string();
    let note = mark_clashes(setup, &stem, marked);
    let screen = screen.with_context(|| format!("`{path}` cannot be a loading picture{note}"))?;
    Ok((path.to_owned(), screen))
}

fn convert(setup: &Setup, name: &str, recipe: &gfx::Graphics) -> Result<Set> {
    let files = setup.expand("graphics", &recipe.files, &gfx::EXTENSIONS)?;
    let contents = read(setup, name, &files)?;
    // An image is named after its file, which has to mean the same on every system.
    let recipe = gfx::Graphics {
        files,
        cuts: recipe.cuts.iter().map(|(file, cut)| (slashed(file), cut.clone())).collect(),
        ..recipe.clone()
    };
    let converted =
        setup.cached(&format!("converting {name}"), (format!("{recipe:?}"), &contents), || {
            let converted = recipe.convert(&contents)?;
            let pictures = converted
                .images()
                .zip(converted.pngs())
                .map(|(it, png)| ReportPicture { name: it.name.to_owned(), png, bytes: it.bytes });
            Ok(Set {
                name: name.to_owned(),
                include: converted.include(name)?,
                pictures: pictures.collect(),
                screen: converted.screen().map(Vec::from),
                warnings: converted.warnings().map(|it| format!("in `{name}`, {it}")).collect(),
            })
        });
    let marked =
        converted.as_ref().err().and_then(Report::downcast_ref).and_then(gfx::Error::picture);
    let note = mark_clashes(setup, name, marked);
    converted.with_context(|| format!("cannot convert the graphics `{name}`{note}"))
}

/// Writes the picture of the clashes, if there is one. Gives the words that point to it.
fn mark_clashes(setup: &Setup, name: &str, picture: Option<&[u8]>) -> String {
    let path = picture.and_then(|picture| setup.exhibit(&format!("{name}{CLASHES}"), picture));
    path.map(|path| format!("; {path} marks the clashes")).unwrap_or_default()
}

/// The files of one entry are in memory together, so they share one file's limit.
fn read(setup: &Setup, name: &str, files: &[String]) -> Result<Vec<Vec<u8>>> {
    let mut total = 0;
    let read = |file: &String| {
        let bytes = setup.read("graphics", file)?;
        total += bytes.len() as u64;
        if total > disk::FILE_LIMIT {
            let limit = disk::FILE_LIMIT >> 20;
            let message = format!("the files of `{name}` are larger than the limit of {limit} MiB");
            return Err(setup.error(&["graphics", name], message).into());
        }
        Ok(bytes)
    };
    files.iter().map(read).collect()
}
