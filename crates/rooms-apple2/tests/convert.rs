//! The importer on made-up files. `cargo xtask verify` runs it on the real ones.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gfx::Picture;
use moves::{Mark, Role, Set, Step};
use project::{Folder, Scaffold};
use rooms_apple2::{Import, LEVELS, Listing, Narrowing, Request};
use rooms_level::{Kind, Kinds, Tile};
use rooms_tileset::{TileSet, Window};

type Files = BTreeMap<String, Vec<u8>>;

/// `count` images of random bytes, each one byte wide and as high as a gate's bars.
fn table(count: usize, random: &mut fastrand::Rng) -> Vec<u8> {
    let addresses = (0..=count).map(|image| (0x6000 + 2 * count + 3 + 10 * image) as u16);
    let mut bytes: Vec<u8> =
        [count as u8].into_iter().chain(addresses.flat_map(u16::to_le_bytes)).collect();
    for _ in 0..count {
        bytes.extend([1, 8].into_iter().chain((0..8).map(|_| random.u8(..))));
    }
    bytes
}

/// `rooms` from left to right. The first cell of the first holds `kind`.
fn level(rooms: &[u8], kind: u8) -> Vec<u8> {
    let mut level = vec![0; 2304];
    level[0x847..][..24].fill(30);
    level[0x840..][..2].copy_from_slice(&[rooms[0], 15]);
    level[30 * usize::from(rooms[0] - 1)] = kind;
    for pair in rooms.windows(2) {
        level[0x7A0 + 4 * usize::from(pair[0] - 1) + 1] = pair[1];
        level[0x7A0 + 4 * usize::from(pair[1] - 1)] = pair[0];
    }
    level
}

/// The game in `game/src`, as a file system that ignores letter case may have left it.
fn game() -> Files {
    let mut random = fastrand::Rng::with_seed(1);
    let sets = ["BGTAB1.DUN", "BGTAB2.DUN", "BGTAB1.PAL", "bgtab2.pal"].map(|name| (name, 127));
    let tables = sets.into_iter().chain(["CHTAB1", "CHTAB2", "CHTAB3"].map(|name| (name, 2)));
    let tables = tables
        .map(|(name, count)| (format!("game/src/Images/IMG.{name}"), table(count, &mut random)));
    let levels = LEVELS.map(|number| (format!("game/src/levels/LEVEL{number}"), level(&[1], 0)));
    tables.chain(levels).collect()
}

/// Imports `game`, with the levels of `mod` if there is such a folder.
fn import(files: &Files, except: &[u8], narrowing: Narrowing) -> miette::Result<Import> {
    let listing = |root: &str| {
        let files = files.keys().filter(|path| path.starts_with(root)).map(PathBuf::from);
        Listing { root: root.into(), files: files.collect() }
    };
    let levels = Some(listing("mod")).filter(|listing| !listing.files.is_empty());
    let request = Request { game: listing("game"), levels, except: except.to_vec(), narrowing };
    rooms_apple2::import(&request, |path| Ok(files[path.to_str().unwrap()].clone()))
}

fn assets(files: &Files) -> Files {
    import(files, &[], Narrowing::Drop).unwrap().assets.into_iter().collect()
}

fn error(files: &Files) -> miette::Report {
    import(files, &[], Narrowing::Seam).unwrap_err()
}

fn tile_set(assets: &Files, name: &str) -> TileSet {
    let read = |path: &str| Ok::<_, std::io::Error>(assets[&format!("{name}/{path}")].clone());
    TileSet::load(name, &read("tileset.ron").unwrap(), &Kinds::default(), read).unwrap()
}

/// The first row of room 1.
fn first_row(assets: &Files, level: u8) -> &str {
    let text = str::from_utf8(&assets[&format!("levels/level{level:02}.ron")]).unwrap();
    text.split_once("rows: [").unwrap().1.split('"').nth(1).unwrap().trim_end()
}

/// An archive of the DOS game with these levels.
fn archive(levels: &[(u16, Vec<u8>)]) -> Vec<u8> {
    let (mut bytes, mut index) = (vec![0; 6], (levels.len() as u16).to_le_bytes().to_vec());
    for (number, level) in levels {
        let (id, offset, size) = (2000 + number, bytes.len() as u32, level.len() as u16 + 1);
        index.extend([&id.to_le_bytes()[..], &offset.to_le_bytes(), &size.to_le_bytes()].concat());
        bytes.extend([&[0], &level[..], &[0]].concat());
    }
    let end = bytes.len() as u32;
    bytes[..4].copy_from_slice(&end.to_le_bytes());
    [bytes, index].concat()
}

#[test]
fn both_narrowings_give_sets_that_load_and_draw() {
    for narrowing in [Narrowing::Seam, Narrowing::Drop] {
        let assets: Files = import(&game(), &[], narrowing).unwrap().assets.into_iter().collect();
        assert!(assets.contains_key("characters/chtab3-002.png"));
        assert!(assets.contains_key("levels/level14.ron"));
        for (name, has_arches) in [("dungeon", false), ("palace", true)] {
            let set = tile_set(&assets, name);
            assert_eq!(set.has(Kind::ArchSmall), has_arches);
            assert!(!set.tells_quiet_states_apart());
            let window =
                Window { tiles: [[Tile::from(Kind::Gate); Window::COLUMNS]; Window::ROWS] };
            let room = set.compose(&window);
            assert_eq!((room.width(), room.height()), (240, 192));
            assert!(room.cells().any(|cell| cell.or_mask() != 0));
        }
    }
}

#[test]
fn the_top_of_a_gate_moves_in_empty_space_but_not_in_an_arch() {
    let set = tile_set(&assets(&game()), "palace");
    let top = |above: Kind, state| -> Picture {
        let mut window = Window { tiles: [[Kind::Empty.into(); Window::COLUMNS]; Window::ROWS] };
        (window.tiles[2][1], window.tiles[1][2]) = (Tile::new(Kind::Gate, state), above.into());
        set.compose(&window).crop(gfx::Rect { x: 24, y: 3, width: 24, height: 63 })
    };
    assert_ne!(top(Kind::Empty, 0), top(Kind::Empty, 4));
    assert_eq!(top(Kind::ArchSmall, 0), top(Kind::ArchSmall, 4));
}

#[test]
fn a_set_borrows_the_pictures_that_its_levels_need() {
    let mut files = game();
    files.insert("mod/res2001.bin".into(), level(&[1], Kind::ArchSmall.number()));
    files.insert("mod/LEVEL4".into(), level(&[1], Kind::Sword.number()));
    let assets = assets(&files);
    assert_eq!([1, 2, 4].map(|level| first_row(&assets, level)), ["'", "", "/"]);
    assert!(
        tile_set(&assets, "dungeon").has(Kind::ArchSmall)
            && tile_set(&assets, "palace").has(Kind::Sword)
    );
    assert_eq!(assets["dungeon/arch-small-aa.png"], assets["palace/arch-small-aa.png"]);
    assert!(!tile_set(&assets, "palace").has(Kind::Bones));
}

#[test]
fn a_level_of_an_archive_that_cannot_be_imported_can_be_left_out() {
    let mut files = game();
    let levels = [(2, level(&[1], 30)), (3, level(&[1], 31))];
    files.insert("mod/data/Levels.dat".into(), archive(&levels));
    let error = error(&files);
    assert_eq!(
        error.related().unwrap().next().unwrap().to_string(),
        "level 3, in mod/data/Levels.dat: room 1, row 0, column 0: there is no kind 31"
    );
    assert!(error.help().unwrap().to_string().starts_with("`--except 3` keeps"));
    let import = import(&files, &[3], Narrowing::Seam).unwrap();
    assert_eq!(import.changed, [2]);
    assert_eq!(first_row(&import.assets.into_iter().collect(), 2), "*");

    files.get_mut("mod/data/Levels.dat").unwrap().truncate(3000);
    assert!(
        self::error(&files).to_string().ends_with("is not an archive of levels of the DOS game")
    );
}

#[test]
fn levels_12_and_13_merge_only_if_they_overlap_as_in_the_game() {
    let seam = |twelve: Vec<u8>| {
        let mut files = game();
        files.extend([
            ("mod/LEVEL12".into(), twelve),
            ("mod/LEVEL13".into(), level(&[10, 2, 13, 23], 0)),
        ]);
        import(&files, &[], Narrowing::Seam).unwrap().seam
    };
    let mut twelve = level(&[16, 11, 13, 23], 0);
    assert!(seam(twelve.clone()).is_some());
    twelve[30 * 10 + 25] = Kind::Wall.number();
    assert_eq!(seam(twelve), None);
    assert_eq!(seam(level(&[1, 2], 0)), None);
}

#[test]
fn a_missing_or_short_table_is_named_and_so_are_two_games() {
    let path = "game/src/Images/IMG.BGTAB1.PAL";
    let mut files = game();
    files.insert(path.into(), table(3, &mut fastrand::Rng::with_seed(1)));
    assert_eq!(error(&files).to_string(), format!("{path} is not one of the game's image tables"));
    files.remove(path);
    assert_eq!(error(&files).to_string(), format!("{path} is missing"));
    files.insert("game/old/Images/IMG.BGTAB1.DUN".into(), vec![]);
    assert_eq!(error(&files).to_string(), "both game/old and game/src could be meant");
}

/// The game with made-up characters: every move shows frames 102 and 153, and then rests in 15.
fn game_with_source() -> Files {
    let (mut files, mut random) = (game(), fastrand::Rng::with_seed(2));
    for name in "1 2 3 4.GD 4.FAT 4.SKEL 4.SHAD 4.VIZ 5 6.A 6.B 7".split(' ') {
        files.insert(format!("game/src/Images/IMG.CHTAB{name}"), table(70, &mut random));
    }
    let frames = "Fdef\n:15 db 1,0,0,0,0\n:102 db 2,$40,0,0,0\n:153 db $83,1,-2,3,$60+9\n:161 db 1,0,0,0,0\n\
                  ALTSET1\n:153 db 1,$c0,0,0,0\n:161 db 1,$c0,0,0,0\n:172 db 2,$c0,5,0,$40\n\
                  ALTSET2\n:15 db $81,$40,0,0,0\n:102 db $81,$80,0,0,0\n:153 db 0,0,0,0,0\n\
                  SWORDTAB\n:1 db 4,14,-5\n";
    let sequences = " dw all\n".repeat(114) + "all db 102,-5,3,153\n:rest db 15,-1\n dw :rest\n";
    files.insert("game/src/Source/FRAMEDEF.S".into(), frames.into());
    files.insert("game/src/source/seqtable.s".into(), sequences.into());
    files
}

#[test]
fn characters_become_sets_of_moves_that_keep_the_original_sizes() {
    let import = import(&game_with_source(), &[], Narrowing::Seam).unwrap();
    assert_eq!(import.missing_for_moves, None);
    let root = tempfile::tempdir().unwrap();
    let files = import.assets.into_iter().map(|(path, bytes)| (path.into(), bytes)).collect();
    Scaffold { files }.create(root.path()).unwrap();
    let folder = Folder::new(root.path());
    let [player, scenes] = rooms_apple2::MOVE_SETS.map(|name| {
        let path = format!("moves/{name}.ron");
        Set::load_draft(&folder, &path, &folder.read(&path).unwrap()).unwrap()
    });

    let [topple, reach, stand] =
        ["topple_1", "reach", "stand"].map(|name| player.frames.get_index_of(name).unwrap());
    let steps = [Step::Show(topple), Step::Forward(3), Step::Show(reach), Step::Hold(stand)];
    assert_eq!(player.moves["stand"], steps);
    let frame = &player.frames[reach];
    assert_eq!((frame.dx, frame.dy, frame.foot, frame.length, frame.height), (-2, 3, 9, 4, 8));
    assert_eq!((frame.role, frame.number), (Role::Reach, Some(153)));
    assert!(frame.marks.contains(&Mark::Thin) && frame.marks.contains(&Mark::Weight));
    assert_eq!(player.pictures[frame.picture.unwrap()].width(), 6);
    let sword = player.swords[frame.sword.unwrap()];
    assert_eq!((sword.dx, sword.dy), (12, -5));

    let falling = |name: &str| player.frame(topple, Some(&player.opponents[name]));
    assert_eq!(
        (falling("fat").dx, falling("fat").role, falling("shadow").dx),
        (5, Role::Topple, 0)
    );
    assert!(scenes.moves.contains_key("princess_embraces"));
}

#[test]
fn without_one_of_their_files_the_moves_are_left_out_and_a_wrong_one_is_named() {
    let mut files = game_with_source();
    files.get_mut("game/src/Source/FRAMEDEF.S").unwrap().truncate(5);
    let error = error(&files);
    assert!(error.to_string().ends_with("FRAMEDEF.S"), "{error}");
    assert_eq!(error.root_cause().to_string(), "it has no `Fdef:15`");

    files.remove("game/src/Images/IMG.CHTAB7");
    let import = import(&files, &[], Narrowing::Seam).unwrap();
    assert_eq!(import.missing_for_moves.as_deref(), Some("Images/IMG.CHTAB7"));
    assert!(import.assets.iter().all(|(path, _)| !path.starts_with("moves/")));
}
