//! The game with a made-up hero and three small levels, played from its tape.

use std::fs;
use std::sync::LazyLock;

use emulator::{Model, Motor};
use gfx::{Picture, Pixel};
use itertools::Itertools;
use project::{Folder, MANIFEST, Project, Settings};

use crate::session::{KINDS, Program, ROOT, Session, named};

const FILES: [(&str, &str); 6] = [
    (MANIFEST, include_str!("project.ron")),
    ("guard.ron", r#"(frames: {"watch": (picture: "wide.png", marks: [Weight])})"#),
    ("chief.ron", r#"(frames: {"watch": (picture: "low.png", marks: [Weight])})"#),
    ("level1.ron", include_str!("level1.ron")),
    ("level2.ron", include_str!("level2.ron")),
    ("level3.ron", include_str!("level3.ron")),
];
/// Each is a lit rectangle of this width and height.
const PICTURES: [(&str, usize, usize); 3] = [("tall", 8, 40), ("wide", 14, 38), ("low", 20, 6)];

static GAME: LazyLock<Program> = LazyLock::new(|| {
    let mut scaffold = rooms::scaffold::template();
    scaffold.files.extend(FILES.map(|(path, text)| (path.into(), text.into())));
    scaffold.files.insert("hero.ron".into(), hero().into());
    for (name, width, height) in PICTURES {
        let png = Picture::from_fn(width, height, |_, _| Pixel::Lit).to_png();
        scaffold.files.insert(format!("{name}.png").into(), png);
    }
    let root = tempfile::TempDir::new().unwrap();
    scaffold.create(root.path()).unwrap();
    let settings = Settings::quiet(KINDS);
    let project = Project::open(&Folder::new(root.path()), settings).unwrap();
    let linked = project.link(None).unwrap();
    Program { tape: project.tape(&linked).unwrap(), linked: linked.program }
});

/// `hero.ron`, where each move that the rules name and the file lacks is standing still.
fn hero() -> String {
    let text = include_str!("hero.ron");
    let rules = fs::read_dir(format!("{ROOT}/asm/play")).unwrap();
    let rules: String = rules.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    let words = rules.split(|sign: char| sign != '_' && !sign.is_ascii_alphanumeric());
    let named = words.filter_map(|word| Some(word.strip_prefix("MOVE_")?.to_lowercase()));
    let names = named.chain(moves::step_names()).unique();
    let missing = names.filter(|name| !text.contains(&format!("\"{name}\": [")));
    let rest = missing.map(|name| format!("\"{name}\": [Goto(\"stand\")],")).join("\n");
    text.replace("// The other moves.", &rest)
}

/// The game before its first tick, with the recorder stopped.
pub(crate) fn started(model: Model) -> Session {
    static STARTED: LazyLock<[Session; 2]> = LazyLock::new(|| {
        [Model::TwoA, Model::Three].map(|model| {
            let mut session = Session::load(&GAME, model);
            session.load_level();
            session
        })
    });
    STARTED.iter().find(|session| session.machine.model() == model).unwrap().clone()
}

impl Session {
    /// Does what the prompts say, up to the level's first tick.
    pub(crate) fn load_level(&mut self) {
        assert_eq!(self.next_message(), ": press PLAY");
        self.machine.set_motor(Motor::Playing);
        assert_eq!(self.next_message(), ": STOP the tape, press SPACE");
        self.machine.set_motor(Motor::Stopped);
        self.answer();
        self.run_to("game_tick");
    }

    /// Taps a key for a prompt that waits for one.
    pub(crate) fn answer(&mut self) {
        self.run_to("input_wait.idle");
        self.hold("SPACE", 0.05);
    }

    pub(crate) fn hold(&mut self, key: &str, seconds: f64) {
        self.machine.press(named(key));
        self.machine.run(hardware::clocks(seconds)).unwrap();
        self.machine.release(named(key));
    }

    /// Runs to the end of a tick, so many times.
    pub(crate) fn ticks(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.run_to("story_run.ticked"));
    }

    /// Runs to the right until the program comes to `label`.
    pub(crate) fn run_right_to(&mut self, label: &str) {
        self.machine.press(named("RIGHT"));
        self.run_to(label);
        self.machine.release(named("RIGHT"));
    }

    /// Runs until the bottom line is about to get a message, and returns that.
    pub(crate) fn next_message(&mut self) -> String {
        loop {
            self.run_to("prompt");
            let bytes = (self.machine.registers.de..).map(|address| self.machine.read(address));
            let message: String = bytes.take_while(|&byte| byte != 0).map(char::from).collect();
            if !message.is_empty() {
                return message;
            }
        }
    }

    pub(crate) fn word(&self, label: &str) -> u16 {
        self.machine.read_word(self.program.symbol(label))
    }

    pub(crate) fn set(&mut self, label: &str, bytes: &[u8]) {
        self.machine.load(self.program.symbol(label), bytes);
    }
}
