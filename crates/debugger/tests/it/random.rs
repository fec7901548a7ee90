//! Seeded random motions and expressions, against a plain run and plain arithmetic.

use debugger::Motion::{Continue, RunBack, StepBack, StepIn, StepOut, StepOver};
use debugger::Stride::{Instruction, Line};
use debugger::{Breakpoint, Debugger, Pause, Touch, Variables};
use emulator::Registers;
use fastrand::Rng;

use crate::{debugger, go, lines, session, set, value};

const SEEDS: u64 = 300;
/// It calls itself, takes a few of the machine's seconds, and ends.
const SOURCE: &str = "\
        struct  Actor
x:      db
y:      dw
        endstruct
twice   macro   routine
        rept    2
        call    routine
        endm
        endm
        section main, at 0
start:  lxi     sp, 7000h
.round: mvi     c, 3
        twice   descend
        lxi     h, rounds
        dcr     m
        jnz     .round
        hlt
descend:
        dcr     c
        jz      .leaf
        twice   descend
.leaf:  inr     c
        lda     crowd + Actor.x
        adi     37
        sta     crowd + Actor.x
        mov     b, a
        ani     7
        rnz
.wait:  xthl
        xthl
        dcr     b
        jnz     .wait
        ret
rounds: db      200
crowd:  ds      3 * Actor.size, 0
";

/// The machine before an instruction.
#[derive(Debug, PartialEq)]
struct Moment {
    clock: u64,
    registers: Registers,
    x: u8,
}

impl Moment {
    fn of(machine: &emulator::Machine, x: u16) -> Self {
        Self { clock: machine.clock(), registers: machine.registers, x: machine.read(x) }
    }
}

#[test]
fn every_motion_ends_at_a_moment_of_the_plain_run() {
    let x = value(&debugger(SOURCE), "crowd") as u16;
    let mut machine = session(SOURCE).machine;
    let mut run = vec![Moment::of(&machine, x)];
    while machine.run(1).is_ok() {
        run.push(Moment::of(&machine, x));
    }
    run.push(Moment::of(&machine, x));
    let index = |debugger: &Debugger| {
        let now = Moment::of(debugger.machine(), x);
        let index = run.partition_point(|it| it.clock < now.clock);
        assert_eq!(now, run[index]);
        index
    };
    for seed in 0..SEEDS {
        let (mut debugger, mut rng) = (debugger(SOURCE), Rng::with_seed(seed));
        for _ in 0..100 {
            let (before, frames) = (index(&debugger), lines(&debugger));
            let stride = if rng.bool() { Line } else { Instruction };
            match rng.u8(..6) {
                0 => {
                    // The instruction at each of these moments writes the wanted value.
                    let wanted = rng.u8(..);
                    let writes = |&at: &usize| run[at].x != wanted && run[at + 1].x == wanted;
                    let text = format!("crowd[0].x if [crowd] == {wanted}");
                    let id = set(&mut debugger, &text, Some(Touch::Write));
                    let (motion, expected) = if rng.u8(..3) == 0 {
                        (RunBack(None), (0..before).rfind(writes).unwrap_or(0))
                    } else {
                        let last = run.len() - 1;
                        (Continue, (before..last).find(writes).map_or(last, |at| at + 1))
                    };
                    go(&mut debugger, motion);
                    assert_eq!(index(&debugger), expected, "seed {seed}, {motion:?}");
                    debugger.remove(id);
                }
                1 => {
                    go(&mut debugger, StepBack(Instruction));
                    assert_eq!(index(&debugger), before.saturating_sub(1), "seed {seed}");
                }
                2 => {
                    go(&mut debugger, StepBack(Line));
                    assert!(index(&debugger) <= before, "seed {seed}");
                }
                _ => {
                    let out = if frames.len() > 1 { StepOut } else { StepIn(Line) };
                    let motion = rng.choice([StepIn(stride), StepOver(stride), out]).unwrap();
                    if matches!(go(&mut debugger, motion), Pause::Step) && rng.bool() {
                        go(&mut debugger, StepBack(Line));
                        let now = (index(&debugger), lines(&debugger));
                        assert_eq!(now, (before, frames), "seed {seed}, {motion:?}");
                    }
                }
            }
        }
    }
}

/// Its text, and the value that it must have.
fn expression(rng: &mut Rng, debugger: &Debugger, depth: u8) -> (String, i64) {
    let machine = debugger.machine();
    if depth == 0 {
        let (number, registers) = (rng.i64(0..0x10000), machine.registers);
        return match rng.u8(..5) {
            0 => (number.to_string(), number),
            1 => (format!("0{number:X}h"), number),
            2 => ("HL".to_owned(), registers.hl.into()),
            3 => ("cpu.sp".to_owned(), registers.sp.into()),
            _ => ("m".to_owned(), machine.read(registers.hl).into()),
        };
    }
    let [(left, a), (right, b)] = [0, 1].map(|_| expression(rng, debugger, depth - 1));
    let (text, value) = match rng.u8(..9) {
        0 => (format!("{left} + {right}"), a + b),
        1 => (format!("{left}-{right}"), a - b),
        2 => (format!("{left} ^ {right}"), a ^ b),
        3 => (format!("{left} < {right}"), (a < b).into()),
        4 => (format!("{left} && {right}"), (a != 0 && b != 0).into()),
        5 => (format!("{left} >> 3"), a >> 3),
        6 if b != 0 => (format!("{left} / {right}"), a / b),
        7 => (format!("word[{left} & 7Fh]"), machine.read_word(a as u16 & 0x7F).into()),
        _ => (format!("[{left} & 0FFFFh]"), machine.read(a as u16).into()),
    };
    (format!("({text})"), value)
}

#[test]
fn expressions_have_their_values_and_their_slips_are_only_refused() {
    const SLIPS: &str = "[|]|(|)|{|}|{{|'|\"|\\|.|..|:|?|,|$|%|-|*|<<|\t| |ř|\u{FEFF}|\0| as | if | log \
        |Actor|crowd|[2]|.y|.size|byte|word|[65535]|a.asm:|9223372036854775807|clocks(|sizeof(|min(";
    let mut debugger = debugger(SOURCE);
    set(&mut debugger, "descend.wait", None);
    go(&mut debugger, Continue);
    let variables = Variables::new(debugger.map());
    for seed in 0..1000 * SEEDS {
        let mut rng = Rng::with_seed(seed);
        let (mut text, expected) = expression(&mut rng, &debugger, (seed % 4) as u8);
        assert_eq!(value(&debugger, &text), expected, "{text}");

        for _ in 0..rng.u8(1..5) {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..6));
            text.replace_range(start..end, rng.choice(Vec::from_iter(SLIPS.split('|'))).unwrap());
        }
        let errors = [
            debugger.evaluate(&text, 0).err(),
            variables.find(&text, 0, &debugger).err(),
            Breakpoint::parse(&text, rng.bool().then_some(Touch::Read), debugger.map()).err(),
        ];
        assert!(errors.iter().flatten().all(|error| !error.to_string().is_empty()), "{text}");
    }
}

#[test]
fn an_expression_too_deep_for_the_stack_is_refused() {
    let debugger = debugger(SOURCE);
    for (opening, closing) in [("(", ")"), ("[", "]"), ("word[", "]"), ("-", ""), ("a ? a : ", "")]
    {
        let text = format!("{}1{}", opening.repeat(100_000), closing.repeat(100_000));
        assert!(debugger.evaluate(&text, 0).is_err(), "{opening}");
    }
    let sum = debugger.evaluate(&format!("1{}", " + [0]".repeat(100_000)), 0);
    assert!(sum.ok().is_none_or(|sum| sum == 1 + 100_000 * value(&debugger, "[0]")));
}
