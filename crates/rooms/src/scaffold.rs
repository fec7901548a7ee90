//! New projects with rooms.
//!
//! Both the `rooms` template and an import are this repository's own project, so that there is one
//! manifest to keep right. The engine stays in the library; the programs are copied, to be edited.

use std::path::Path;

use include_dir::{Dir, include_dir};
use miette::{Result, bail};
use project::{MANIFEST, Scaffold};
use ron_file::Document;

/// Each with the folder of a new project that it is copied to.
static FOLDERS: [(&str, Dir); 4] = [
    ("", include_dir!("$CARGO_MANIFEST_DIR/../../templates/rooms")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/../../assets")),
    ("asm/demo", include_dir!("$CARGO_MANIFEST_DIR/../../asm/demo")),
    ("asm/game", include_dir!("$CARGO_MANIFEST_DIR/../../asm/game")),
];
const OUR_MANIFEST: &str = include_str!("../../../build/project.ron");

/// The room engine with our art and levels.
pub fn template() -> Scaffold {
    let mut scaffold = Scaffold::default();
    FOLDERS.iter().for_each(|(under, folder)| scaffold.add(under, folder));
    scaffold.files.insert(MANIFEST.into(), OUR_MANIFEST.into());
    scaffold
}

/// The same with other art and levels: `assets` by their paths in that folder, and the `seam` at
/// which two of the levels are merged, if they are. With `needs_more_ram` the demo is for the
/// models that have 48 KiB.
pub fn imported(
    assets: Vec<(String, Vec<u8>)>,
    seam: Option<&[rooms_level::Seam]>,
    needs_more_ram: bool,
) -> Result<Scaffold> {
    let mut scaffold = template();
    for (folder, _) in assets.iter().filter_map(|(path, _)| path.split_once('/')) {
        let folder = Path::new("assets").join(folder);
        scaffold.files.retain(|path, _| !path.starts_with(&folder));
    }
    scaffold
        .files
        .extend(assets.into_iter().map(|(path, bytes)| (Path::new("assets").join(path), bytes)));
    scaffold.files.insert(MANIFEST.into(), imported_manifest(seam, needs_more_ram)?.into());
    Ok(scaffold)
}

fn imported_manifest(seam: Option<&[rooms_level::Seam]>, needs_more_ram: bool) -> Result<String> {
    let text = match seam {
        Some(seam) => with_value(OUR_MANIFEST, &["merges", "seam"], &format!("{seam:?}")),
        None => with_value(OUR_MANIFEST, &["merges"], "[]"),
    }?;
    if !needs_more_ram {
        return Ok(text);
    }
    let source_and_models = r#""asm/demo/main.asm",
            // Not every set of levels fits in the RAM of models 1 and 2. If this one does, remove the key.
            models: ["2a", "3"]"#;
    with_value(&text, &["programs", "demo", "source"], source_and_models)
}

/// The program `game` of a project that has a hero to play it with.
const GAME: &str = r#"(
            source: "asm/game/main.asm",
            models: ["2a", "3"],
            tape: (packed: true),
            levels_on_tape: true,
        )"#;
const GAME_BUDGETS: &str = r#"
        "game.ram": (limit: 47104, of: Ram, program: "game"),
        "characters": (limit: 19456, of: Characters(["figures", "lib.sprite"]), program: "game"),
        "game.load": (limit: 330, of: Load, program: "game"),"#;

/// Names sets of moves in the manifest of `scaffold`, and makes the game take the place of the tape
/// edition. Each set is `assets/moves/NAME.ron`, and the first is the player's.
pub fn add_moves(scaffold: &mut Scaffold, sets: &[&str]) -> Result<()> {
    let manifest = scaffold.files.entry(MANIFEST.into()).or_default();
    let document = Document::new(MANIFEST, manifest)?;
    let (before, after) = document.text().split_at(document.root().find(&["budgets"]).span().start);
    let entry = |name| format!("        \"{name}\": (source: \"assets/moves/{name}.ron\"),\n");
    let entries: String = sets.iter().map(entry).collect();
    let after = after.replacen('{', &format!("{{{GAME_BUDGETS}"), 1);
    let text = format!("{before}moves: {{\n{entries}    }},\n\n    {after}");
    *manifest = with_value(&text, &["programs", "game"], GAME)?.into();
    Ok(())
}

/// `text` with another value for the key at the end of `path`.
fn with_value(text: &str, path: &[&str], value: &str) -> Result<String> {
    let document = Document::new(MANIFEST, text.as_bytes())?;
    let (text, part) = (document.text(), document.root().find(path));
    if path.last() != Some(&text[part.span()].trim_matches('"')) {
        bail!("the tool's own manifest has no value at {path:?}");
    }
    let old = part.value_span();
    Ok([&text[..old.start], value, &text[old.end..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn moves_bring_the_game_and_its_budgets() {
        let mut scaffold = template();
        add_moves(&mut scaffold, &["hero"]).unwrap();
        let manifest = Document::new(MANIFEST, &scaffold.files[Path::new(MANIFEST)]).unwrap();
        let text = |path: &[&str]| manifest.parse_at::<String>(path).unwrap();
        assert_eq!(text(&["programs", "game", "source"]), "asm/game/main.asm");
        assert_eq!(text(&["budgets", "game.ram", "program"]), "game");
        assert_eq!(text(&["moves", "hero", "source"]), "assets/moves/hero.ron");
    }

    #[test]
    fn the_manifest_of_an_import_is_valid() {
        let merges = |seam| {
            let text = imported_manifest(seam, false).unwrap();
            ron_file::parse::<crate::manifest::Keys>(MANIFEST, text.as_bytes()).unwrap().merges
        };
        let seam = [rooms_level::Seam::Replace(2, 3)];
        assert_eq!(merges(Some(&seam))[0].seam, seam);
        assert!(merges(None).is_empty());

        let larger =
            Document::new(MANIFEST, imported_manifest(None, true).unwrap().as_bytes()).unwrap();
        assert_eq!(larger.root().find(&["programs", "demo", "models"]).items().len(), 2);
    }
}
