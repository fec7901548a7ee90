//! New projects with rooms.
//!
//! The engine stays in the library; the programs and the art are copied, to be edited. An import is
//! this repository's own project with other assets, so that it is held to the same budgets.

use std::path::Path;

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use miette::{Result, miette};
use project::{MANIFEST, Scaffold};
use ron_file::{Document, Part};
use rooms_level::Seam;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
static DEMO: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../asm/demo");
static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../asm/game");
static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates/rooms");
static IMPORT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates/import");
const OUR_MANIFEST: &str = include_str!("../../../build/project.ron");

/// The parts of our manifest that need our recordings. A step that ends with a dot stands for
/// every key that starts so.
const NEED_RECORDINGS: [&[&str]; 3] = [&["replays"], &["attract"], &["budgets", "tick."]];

const OUR_TITLE: &[&str] = &["programs", "game", "page", "title"];

const OUR_HERO: &str = "assets/moves/hero.ron";
/// Our opponents, under the names that imported levels ask for.
const STAND_INS: &str = r#"{
        "guard": "guard.ron",
        "fat": "brute.ron",
        "skeleton": "skeleton.ron",
        "shadow": "shadow.ron",
        "vizier": "warlord.ron",
    }"#;
const DEMO_FOR_48_KIB: &str = r#""asm/demo/main.asm",
            // Not every set of levels fits in the RAM of models 1 and 2. If this one does, remove the key.
            models: ["2a", "3"]"#;

/// The game with our art, and two small levels.
pub fn template() -> Scaffold {
    let mut scaffold = game_without_levels();
    remove_assets(&mut scaffold, "figure");
    scaffold.add("", &TEMPLATE);
    scaffold
}

/// What an import brings.
#[derive(Default)]
pub struct Imported<'a> {
    /// By their paths in `assets/`. Each folder takes the place of ours.
    pub assets: Vec<(String, Vec<u8>)>,
    /// Where two of the levels are merged, if they are.
    pub seam: Option<&'a [Seam]>,
    /// Each is `assets/moves/NAME.ron`, and the first is the player's. With none, our hero plays.
    pub move_sets: &'a [&'a str],
    /// Whether the demo is only for the models that have 48 KiB.
    pub needs_more_ram: bool,
}

impl Imported<'_> {
    /// The demo and the game with this art and these levels.
    pub fn scaffold(self) -> Result<Scaffold> {
        let mut scaffold = game_without_levels();
        scaffold.add("asm/demo", &DEMO);
        scaffold.add("", &IMPORT);
        scaffold.files.insert(MANIFEST.into(), self.manifest()?.into());
        if let Some(hero) = scaffold.files.get_mut(Path::new(OUR_HERO)) {
            *hero = with_value(&String::from_utf8_lossy(hero), &["opponents"], STAND_INS)?.into();
        }
        for (folder, _) in self.assets.iter().filter_map(|(path, _)| path.split_once('/')) {
            remove_assets(&mut scaffold, folder);
        }
        let assets = self.assets.into_iter();
        scaffold.files.extend(assets.map(|(path, bytes)| (Path::new("assets").join(path), bytes)));
        Ok(scaffold)
    }

    fn manifest(&self) -> Result<String> {
        let mut text = match self.seam {
            Some(seam) => with_value(OUR_MANIFEST, &["merges", "seam"], &format!("{seam:?}")),
            None => with_value(OUR_MANIFEST, &["merges"], "[]"),
        }?;
        for path in NEED_RECORDINGS.into_iter().chain([OUR_TITLE]) {
            text = without(&text, path)?;
        }
        if !self.move_sets.is_empty() {
            let entry =
                |name| format!("        {name:?}: (source: \"assets/moves/{name}.ron\"),\n");
            let entries = self.move_sets.iter().map(entry).join("");
            text = with_value(&text, &["moves"], &format!("{{\n{entries}    }}"))?;
        }
        if self.needs_more_ram {
            text = with_value(&text, &["programs", "demo", "source"], DEMO_FOR_48_KIB)?;
        }
        Ok(text)
    }
}

fn game_without_levels() -> Scaffold {
    let mut scaffold = Scaffold::default();
    scaffold.add("asm/game", &GAME);
    scaffold.add("assets", &ASSETS);
    remove_assets(&mut scaffold, "levels");
    remove_assets(&mut scaffold, "replays");
    scaffold
}

fn remove_assets(scaffold: &mut Scaffold, folder: &str) {
    let folder = Path::new("assets").join(folder);
    scaffold.files.retain(|path, _| !path.starts_with(&folder));
}

/// `text` with another value for the key at the end of `path`.
fn with_value(text: &str, path: &[&str], value: &str) -> Result<String> {
    let document = Document::new(MANIFEST, text.as_bytes())?;
    let part = Some(document.root().find(path)).filter(|part| part.key() == path.last().copied());
    let old = part.ok_or_else(|| miette!("the tool's own file has no value at {path:?}"))?;
    let (text, old) = (document.text(), old.value_span());
    Ok([&text[..old.start], value, &text[old.end..]].concat())
}

/// `text` without the keys at the end of `path`, and the comments above them. Each must have its
/// lines to itself.
fn without(text: &str, path: &[&str]) -> Result<String> {
    let document = Document::new(MANIFEST, text.as_bytes())?;
    let [parents @ .., last] = path else { return Ok(text.to_owned()) };
    let is_meant = |part: &Part| {
        part.key().is_some_and(|key| key == *last || last.ends_with('.') && key.starts_with(last))
    };
    let line_of = |byte: usize| document.text()[..byte].matches('\n').count();
    let mut lines = document.text().split_inclusive('\n').collect_vec();
    let parts = document.root().find(parents).items().filter(is_meant).collect_vec();
    for part in parts.into_iter().rev() {
        let (first, last) = (line_of(part.span().start), line_of(part.value_span().end));
        let above = lines[..first].iter().rev();
        let comments = above.take_while(|line| line.trim_start().starts_with("//")).count();
        lines.drain(first - comments..=last);
    }
    Ok(lines.concat().replace("\n\n\n", "\n\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn document(scaffold: &Scaffold, path: &str) -> Document {
        Document::new(path, &scaffold.files[Path::new(path)]).unwrap()
    }

    fn keys(document: &Document, path: &[&str]) -> Vec<String> {
        document.root().find(path).items().filter_map(Part::key).map(String::from).collect()
    }

    #[test]
    fn a_value_is_replaced_and_the_rest_is_kept() {
        let text = "(a: (n: 1), b: (n: [1, (2, 3)], m: 4)) // end";
        assert_eq!(
            with_value(text, &["b", "n"], "7").unwrap(),
            "(a: (n: 1), b: (n: 7, m: 4)) // end"
        );
        assert!(with_value(text, &["b", "x"], "7").is_err());
    }

    #[test]
    fn keys_go_with_their_comments() {
        let text = "(\n// Of a.\na: [\n1,\n],\nb: {\n\"t.x\": 1,\n\"u\": 2,\n\"t.y\": 3,\n},\n)";
        let text = without(&without(text, &["a"]).unwrap(), &["b", "t."]).unwrap();
        assert_eq!(text, "(\nb: {\n\"u\": 2,\n},\n)");
        assert_eq!(without(&text, &["c"]).unwrap(), text);
    }

    #[test]
    fn an_import_with_moves_has_nothing_of_our_hero_or_our_recordings() {
        let assets = vec![("moves/player.ron".to_owned(), Vec::new())];
        let import = Imported { assets, move_sets: &["player"], ..Imported::default() };
        let scaffold = import.scaffold().unwrap();
        let is_play = |path: &&Path| {
            ["moves", "replays"].iter().any(|it| path.starts_with(format!("assets/{it}")))
        };
        let play = scaffold.files.keys().map(|it| &**it).filter(is_play).collect_vec();
        assert_eq!(play, [Path::new("assets/moves/player.ron")]);
        let manifest = document(&scaffold, MANIFEST);
        assert_eq!(keys(&manifest, &["moves"]), ["player"]);
        assert!(!manifest.text().contains("assets/replays") && !manifest.text().contains("Ticks("));
    }

    #[test]
    fn without_moves_our_opponents_stand_in_for_those_that_its_levels_name() {
        let scaffold = Imported::default().scaffold().unwrap();
        assert_eq!(keys(&document(&scaffold, MANIFEST), &["moves"]), ["hero"]);
        let hero = document(&scaffold, OUR_HERO);
        for name in ["guard", "fat", "skeleton", "shadow", "vizier"] {
            let file = hero.parse_at::<String>(&["opponents", name]).unwrap();
            assert!(scaffold.files.contains_key(&Path::new(OUR_HERO).with_file_name(file)));
        }
    }

    #[test]
    fn the_manifest_of_an_import_is_valid() {
        let merges = |seam| {
            let text = Imported { seam, ..Imported::default() }.manifest().unwrap();
            ron_file::parse::<crate::manifest::Keys>(MANIFEST, text.as_bytes()).unwrap().merges
        };
        let seam = [Seam::Replace(2, 3)];
        assert_eq!(merges(Some(&seam))[0].seam, seam);
        assert!(merges(None).is_empty());

        let larger = Imported { needs_more_ram: true, ..Imported::default() }.scaffold().unwrap();
        let manifest = document(&larger, MANIFEST);
        assert_eq!(manifest.root().find(&["programs", "demo", "models"]).items().len(), 2);
    }
}
