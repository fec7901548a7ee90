//! The 8080 code plays random sets as `Actor` does.

use emulator::Machine;
use fastrand::Rng;
use itertools::Itertools;
use moves::{Action, Actor, Compiled, Event, Frame, Mark, Moves, Noise, Opponent, Role, Set};
use project::names_of;
use runner::{Harness, scramble};

use crate::project_with;

/// Each call to the game adds a letter and A to a log, and spoils the registers.
const PROGRAM: &str = r#"
        include "moves/moves.asm"
        section main, at 0
        dw      move_play, frame_set, sword_shape, move_forward
note    macro   letter
        mvi     b, letter
        jmp     add_to_log
        endm
on_row_changed: lda me.row
        note    'R'
on_jolt: note   'J'
on_noise: note  'N'
on_effect: xra  a
        note    'E'
on_win: xra     a
        note    'W'
add_to_log:
        lhld    log_end
        mov     m, b
        inx     h
        mov     m, a
        inx     h
        shld    log_end
        lxi     d, 0DEADh
        lxi     h, 0DEADh
        ret
slow_fall: db   0
log_end: dw     0
"#;
const LOG: u16 = 0x9000;
const OPPONENT: u16 = 0xA123;

fn random_frame(random: &mut Rng, is_opponent: bool) -> String {
    let mut keys = vec![format!("foot: {}", random.u8(Frame::FOOT))];
    let dy = if random.bool() { 0 } else { random.i8(..) };
    keys.push(format!("at: ({}, {dy})", random.i8(Frame::DX)));
    let size = format!("size: ({}, {})", random.u8(Frame::LENGTH), random.u8(..));
    keys.extend((random.u8(..4) == 0).then_some(size));
    keys.extend((random.u8(..9) > 0).then(|| format!("picture: \"{}.png\"", random.u8(..10))));
    keys.extend((random.u8(..4) == 0).then(|| format!("sword: \"s{}\"", random.u8(..3))));
    if is_opponent {
        keys.extend(random.bool().then(|| "marks: [Thin]".to_owned()));
    } else if random.bool() {
        keys.push(format!("role: {}", random.choice(names_of::<Role>()).unwrap()));
    } else {
        keys.push(format!("marks: [{}]", random.choice(names_of::<Mark>()).unwrap()));
    }
    format!("({})", keys.join(", "))
}

/// A step that is not the last, in a move that has shown a frame.
fn random_step(random: &mut Rng, frames: usize, moves: usize) -> String {
    match random.u8(..20) {
        0..=2 => format!("Forward({})", random.i8(-2..4)),
        3 => format!("Forward({})", random.i8(..)),
        4 => format!("Down({})", random.i8(..)),
        5 => format!("Action({})", random.choice(names_of::<Action>()).unwrap()),
        6 => format!("Speed({}, {})", random.i8(-1..2), random.i8(0..3) * 15),
        7 => format!("Noise({})", random.choice(names_of::<Noise>()).unwrap()),
        8 => format!("IfSlowFall(\"m{}\")", random.usize(..moves)),
        9 | 10 => {
            let plain = ["Turn", "RowUp", "RowDown", "Jolt(Above)", "Jolt(Here)", "Effect", "Win"];
            random.choice(plain).unwrap().to_owned()
        }
        _ => format!("Show(\"f{}\")", random.usize(..frames)),
    }
}

/// The files of a set and of its opponent. Many moves end like an earlier one, or lie within it.
fn random_files(random: &mut Rng, frames: usize, moves: usize) -> [String; 2] {
    let mut lists: Vec<Vec<String>> = Vec::new();
    for index in 0..moves {
        let mut steps = vec![format!("Show(\"f{}\")", random.usize(..frames))];
        steps.extend((0..random.usize(..12)).map(|_| random_step(random, frames, moves)));
        let earlier = random.choice(&lists).map(|it| &it[random.usize(..it.len())..]);
        match (random.u8(..6), earlier) {
            (0 | 1, Some(end)) => steps.extend_from_slice(end),
            (2, Some(end)) if end[0].starts_with("Show") => steps = end.to_vec(),
            (3, Some(_)) => steps = vec![format!("Goto(\"m{}\")", random.usize(..index))],
            (4, _) => steps.push(format!("Hold(\"f{}\")", random.usize(..frames))),
            _ => steps.push(format!("Goto(\"m{}\")", random.usize(..moves))),
        }
        lists.push(steps);
    }
    let moves =
        lists.iter().zip(0..).map(|(it, n)| format!("\"m{n}\": [{}]", it.join(", "))).join(",");
    let [own, replaced] = [false, true].map(|is_opponent| {
        let entries = (0..frames).filter_map(|index| {
            let entry = format!("\"f{index}\": {}", random_frame(random, is_opponent));
            (!is_opponent || random.u8(..4) == 0).then_some(entry)
        });
        entries.collect_vec().join(",")
    });
    let swords = r#""s0": (picture: "1.png", at: (7, -9)), "s1": (picture: "1.png", at: (-4, 3)),
                    "s2": (picture: "2.png", at: (-3, 0))"#;
    let opponents = r#""rival": "rival.ron", "twin": "twin.ron""#;
    let keys = format!("swords: {{{swords}}}, opponents: {{{opponents}}}, moves: {{{moves}}}");
    [format!("(cutscene: true, {keys}, frames: {{{own}}})"), format!("(frames: {{{replaced}}})")]
}

struct Rig<'a> {
    harness: Harness,
    set: &'a Set,
    compiled: &'a Compiled,
}

impl Rig<'_> {
    fn set(&mut self, label: &str, bytes: &[u8]) {
        self.harness.write(self.harness.symbol(label).unwrap(), bytes).unwrap();
    }

    fn call(&mut self, routine: &str, a: u8) {
        self.harness.machine.registers.a = a;
        self.harness.call(routine).unwrap();
    }

    fn fields<const N: usize>(&self, names: [&str; N]) -> [u8; N] {
        names.map(|name| self.harness.byte(&format!("me.{name}")).unwrap())
    }

    fn bytes(&self, start: u16, count: usize) -> Vec<u8> {
        (start..).take(count).map(|address| self.harness.machine.read(address)).collect()
    }

    fn play(&mut self, random: &mut Rng, opponent: Option<&Opponent>) {
        let mut actor = Actor::default();
        self.set("me.x", &[0; 5]);
        self.set("me.vx", &[0; 2]);
        for tick in 0..400 {
            actor.has_slow_fall = random.bool();
            self.set("slow_fall", &[if actor.has_slow_fall { random.u8(1..) } else { 0 }]);
            self.set("log_end", &LOG.to_le_bytes());
            let row = actor.row;
            if tick % 8 == 0 {
                let index = random.usize(..self.set.moves.len());
                actor.start(index);
                self.call(
                    "move_play",
                    self.harness.symbol(&format!("MOVE_M{index}")).unwrap() as u8,
                );
            } else {
                self.call("move_step", random.u8(..));
            }
            let events = actor.tick(self.set);
            self.check_actor(&actor);
            self.check_log(&events, row, actor.row);
            self.check_frame(self.set.frame(actor.frame, opponent));
        }
    }

    fn check_actor(&self, actor: &Actor) {
        let Actor { x, y, row, faces_left, action, vx, vy, frame, .. } = *actor;
        let expected =
            [x as u8, y as u8, row as u8, faces_left.into(), action as u8, vx as u8, vy as u8];
        assert_eq!(self.fields(["x", "y", "row", "facing", "action", "vx", "vy"]), expected);
        let [shown] = self.fields(["frame"]);
        assert_eq!(self.compiled.frames[usize::from(shown)], frame);
        assert_eq!(self.harness.symbol(&format!("FRAME_F{frame}")).unwrap(), u16::from(shown));
    }

    fn check_log(&self, events: &[Event], old_row: i32, new_row: i32) {
        let log = self.bytes(LOG, (self.harness.word("log_end").unwrap() - LOG).into());
        assert_eq!(log.len(), 2 * events.len());
        let mut row = old_row as u8;
        for (&[letter, a], event) in log.as_chunks().0.iter().zip(events) {
            row = if letter == b'R' { a } else { row };
            let expected = match *event {
                Event::RowChanged => (b'R', row),
                Event::Jolt(row) => (b'J', row as u8),
                Event::Noise(noise) => (b'N', noise as u8),
                Event::Effect => (b'E', 0),
                Event::Win => (b'W', 0),
            };
            assert_eq!((letter, a), expected);
        }
        assert_eq!(row, new_row as u8, "the game is told after the row has changed");
    }

    fn check_frame(&mut self, frame: &Frame) {
        let Frame { dx, dy, foot, length, height, role, .. } = *frame;
        let [marks, traits] = frame.mark_bits();
        assert_eq!(
            self.fields(["dx", "dy", "foot", "reach", "height", "role", "marks", "traits"]),
            [dx as u8, dy as u8, foot, length, height, role as u8, marks, traits]
        );
        match (frame.picture, self.harness.word("me.picture").unwrap()) {
            (Some(picture), address) => self.check_sprite(address, picture, false),
            (None, address) => assert_eq!(address, 0),
        }
        let [number] = self.fields(["sword"]);
        assert_eq!(number != 0, frame.sword.is_some());
        if let Some(sword) = frame.sword.map(|index| self.set.swords[index]) {
            self.call("sword_shape", number);
            let registers = self.harness.machine.registers;
            let ([x, y], is_odd) =
                (registers.de.to_le_bytes().map(u8::cast_signed), sword.dx % 2 != 0);
            assert_eq!((x - i8::from(is_odd), y), (-sword.dx, sword.dy));
            self.check_sprite(registers.hl, sword.picture, is_odd);
        }
    }

    fn check_sprite(&self, address: u16, picture: usize, is_shifted: bool) {
        let sprite = &self.compiled.sprites[&(picture, is_shifted)];
        assert_eq!(&self.bytes(address, sprite.len()), sprite);
    }
}

#[test]
fn the_8080_plays_random_sets_like_the_actor() {
    for (seed, frames, moves) in [(1, 1, 1), (2, 9, 12), (3, 200, 90), (4, 240, 60), (5, 30, 256)] {
        let random = &mut Rng::with_seed(seed);
        let [hero, rival] = random_files(random, frames, moves);
        // Where only one of two opponents has a frame, the other shows the set's.
        let twin = r#"(frames: {"f0": (foot: 3)})"#;
        let files =
            [("main.asm", PROGRAM), ("hero.ron", &hero), ("rival.ron", &rival), ("twin.ron", twin)];
        let (_root, project) = project_with(&files, "");
        let project = project.unwrap();
        let (set, compiled) = &project.assets::<Moves>().sets["hero"];
        let machine = scramble(Machine::all_ram(), seed);
        let harness = Harness::new(machine, project.link(None).unwrap().program).unwrap();
        let mut rig = Rig { harness, set, compiled };
        rig.set("me.skin", &[0, 0]);
        rig.play(random, None);
        for (name, block) in &compiled.opponents {
            rig.harness.write(OPPONENT, block).unwrap();
            rig.set("me.skin", &OPPONENT.to_le_bytes());
            rig.play(random, Some(&set.opponents[name]));
        }

        let registers = &mut rig.harness.machine.registers;
        (registers.bc, registers.de) = (0x1234, 0x5678);
        rig.call("move_forward", 5);
        let registers = rig.harness.machine.registers;
        assert_eq!((registers.bc, registers.de), (0x1234, 0x5678));
    }
}
