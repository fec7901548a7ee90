//! Which files the commands replace.

use gfx::Picture;

use crate::commands::Folder;

/// Each ends in the name of its output. `X` stands for the name of an input.
const COMMANDS: [(&str, &str); 8] = [
    ("asm X.asm -o ", "out.bin"),
    ("disasm X.bin -o ", "out.asm"),
    ("pack X.bin -o ", "out.zx0"),
    ("gfx encode X.png -o ", "out.inc"),
    ("gfx encode X.png -o set.gfx --sheet ", "sheet.png"),
    ("run X.bin --headless --seconds 0.1 --screenshot ", "shot.png"),
    ("run X.bin --headless --seconds 0.1 --animation ", "film.gif"),
    ("profile X.bin --seconds 0.1 --flame ", "flame.svg"),
];

/// Two of each kind of input, named `a` and `b`.
fn inputs() -> Folder {
    let folder = Folder::with("a.asm", " nop\n");
    folder.write("b.asm", " ret\n");
    // Each lights other pixels, and then loops.
    folder.write("a.bin", [0x3E, 1, 0x32, 0, 0xC0, 0xC3, 5, 0]);
    folder.write("b.bin", [0x3E, 2, 0x32, 0, 0xC0, 0xC3, 0, 0]);
    for (name, art) in [("a.png", "#."), ("b.png", ".#.")] {
        folder.write(name, art.parse::<Picture>().unwrap().to_png());
    }
    folder
}

#[test]
fn a_command_replaces_its_own_output() {
    let folder = inputs();
    for (command, output) in COMMANDS {
        let [first, second] = ["a", "b"].map(|input| {
            folder.run(0, &(command.replace('X', input) + output));
            folder.read(output)
        });
        assert_ne!(first, second, "{command}");
    }
    for picture in ["sheet.png", "shot.png", "film.gif"] {
        image::load_from_memory(&folder.read(picture)).unwrap();
    }
    folder.run(0, "asm out.asm -o again.bin");
    assert_eq!(folder.read("again.bin"), folder.read("b.bin"));
}

#[test]
fn a_command_replaces_peoples_work_only_by_force() {
    let folder = inputs();
    for (command, output) in COMMANDS {
        let output = if matches!(output, "out.bin" | "out.zx0") { "mine.asm" } else { output };
        let command = command.replace('X', "a") + output;
        folder.write(output, "mine");
        assert!(folder.run(1, &command).contains("--force"), "{command}");
        assert_eq!(folder.read(output), b"mine");
        folder.run(0, &format!("{command} --force"));
        assert_ne!(folder.read(output), b"mine");
    }
    folder.run(1, "asm a.asm -o a.asm --force");
}

#[test]
fn a_decoded_picture_is_replaced_until_it_is_painted_on() {
    let folder = inputs();
    for input in ["a", "b"] {
        folder.run(0, &format!("gfx encode {input}.png -o set.gfx"));
        folder.run(0, "gfx decode set.gfx -o .");
    }
    folder.write("000.png", folder.read("a.png"));
    folder.run(1, "gfx decode set.gfx -o .");
    assert_eq!(folder.read("000.png"), folder.read("a.png"));
}
