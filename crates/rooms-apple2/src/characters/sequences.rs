//! The sequence table is one stream in which moves fall and jump into each other. Here each move
//! becomes a list of its own, which goes on until it reaches the start of another.

use std::collections::HashMap;

use moves::{Action, Jolt, Noise, Set, Step};

use super::merlin::{SourceError, Table};

/// A move by its name. Frames are still numbers.
pub(super) type Move = (String, Vec<Step<Name>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Frame(u8),
    Move(String),
}

const LAST_FRAME: u8 = 240;
const WIN: u8 = 241;
const NOISE: u8 = 242;
const EFFECT: u8 = 243;
const JOLT_HERE: u8 = 244;
const JOLT_ABOVE: u8 = 245;
const DIE: u8 = 246;
const IF_SLOW_FALL: u8 = 247;
const SPEED: u8 = 248;
const ACTION: u8 = 249;
const DOWN: u8 = 250;
const FORWARD: u8 = 251;
const ROW_DOWN: u8 = 252;
const ROW_UP: u8 = 253;
const TURN: u8 = 254;
const GOTO: u8 = 255;

const NOISES: [Noise; 3] = [Noise::Silent, Noise::Footstep, Noise::Thud];
const ACTIONS: [Action; 8] = {
    use Action::*;
    [Still, Moving, Hanging, Toppling, Falling, Stumbling, HangingStill, Turning]
};

/// The moves with these numbers, from 1, each followed by those that only it needs.
pub(super) fn read(table: &Table, wanted: &[(u8, String)]) -> Result<Vec<Move>, SourceError> {
    let mut reader = Reader { table, names: HashMap::new(), moves: Vec::new() };
    let mut starts = Vec::new();
    for (number, name) in wanted {
        let start = reader.past_jump(table.address(usize::from(*number) - 1)?)?;
        reader.names.entry(start).or_insert_with(|| name.clone());
        starts.push(start);
    }
    for ((_, name), start) in wanted.iter().zip(starts) {
        match &reader.names[&start] {
            first if first == name => reader.add(start)?,
            first => reader.moves.push((name.clone(), vec![Step::Goto(Name::Move(first.clone()))])),
        }
    }
    Ok(reader.moves)
}

struct Reader<'a> {
    table: &'a Table,
    /// The places at which moves start.
    names: HashMap<usize, String>,
    moves: Vec<Move>,
}

impl Reader<'_> {
    fn add(&mut self, start: usize) -> Result<(), SourceError> {
        let name = self.names[&start].clone();
        let (mut steps, mut helpers) = (Vec::new(), Vec::new());
        // For each place that was passed, the number of steps before it.
        let (mut place, mut passed) = (start, HashMap::new());
        let end = loop {
            if let Some(&earlier) = passed.get(&place) {
                let looped = steps.split_off(earlier);
                if let [Step::Show(frame)] = &looped[..] {
                    break Step::Hold(Name::clone(frame));
                } else if place == start {
                    steps = looped;
                }
                break Step::Goto(self.name_at(place, format!("{name}_loop"), &mut helpers));
            }
            if let Some(other) = self.names.get(&place).filter(|_| place != start) {
                break Step::Goto(Name::Move(other.clone()));
            }
            passed.insert(place, steps.len());
            place = match self.table.byte(place)? {
                GOTO => self.table.address(place + 1)?,
                DIE => place + 1,
                IF_SLOW_FALL => {
                    let target = self.table.address(place + 1)?;
                    let unique = format!("{name}_slowly{}", "_".repeat(helpers.len()));
                    self.check_size(place)?;
                    steps.push(Step::IfSlowFall(self.name_at(target, unique, &mut helpers)));
                    place + 2
                }
                _ => {
                    let (step, operands) = self.plain_step(place)?;
                    steps.push(step);
                    place + 1 + operands
                }
            };
        };
        steps.push(end);
        self.moves.push((name, steps));
        self.check_size(start)?;
        helpers.into_iter().try_for_each(|helper| self.add(helper))
    }

    fn check_size(&self, place: usize) -> Result<(), SourceError> {
        let steps: usize = self.moves.iter().map(|(_, steps)| steps.len()).sum();
        let (most_moves, most_steps) = (Set::MOST_MOVES, Set::MOST_STEPS);
        if self.names.len() > most_moves || steps > most_steps {
            let message = format!("a set can have {most_moves} moves and {most_steps} steps");
            return Err(self.table.error(place, message));
        }
        Ok(())
    }

    /// The move that starts at `place`. If there is none, it is a new one called `name`.
    fn name_at(&mut self, place: usize, name: String, new: &mut Vec<usize>) -> Name {
        let name = self.names.entry(place).or_insert_with(|| {
            new.push(place);
            name
        });
        Name::Move(name.clone())
    }

    fn past_jump(&self, place: usize) -> Result<usize, SourceError> {
        if self.table.byte(place)? == GOTO { self.table.address(place + 1) } else { Ok(place) }
    }

    /// A step that leads to the next, with the number of its operands.
    fn plain_step(&self, place: usize) -> Result<(Step<Name>, usize), SourceError> {
        let signed = |at| self.table.byte(place + at).map(u8::cast_signed);
        Ok(match self.table.byte(place)? {
            frame @ ..=LAST_FRAME => (Step::Show(Name::Frame(frame)), 0),
            WIN => (Step::Win, 0),
            NOISE => (Step::Noise(self.one_of(&NOISES, place + 1)?), 1),
            EFFECT => (Step::Effect, 1),
            JOLT_HERE => (Step::Jolt(Jolt::Here), 0),
            JOLT_ABOVE => (Step::Jolt(Jolt::Above), 0),
            SPEED => (Step::Speed(signed(1)?, signed(2)?), 2),
            ACTION => (Step::Action(self.one_of(&ACTIONS, place + 1)?), 1),
            DOWN => (Step::Down(signed(1)?), 1),
            FORWARD => (Step::Forward(signed(1)?), 1),
            ROW_DOWN => (Step::RowDown, 0),
            ROW_UP => (Step::RowUp, 0),
            TURN => (Step::Turn, 0),
            GOTO | DIE | IF_SLOW_FALL => unreachable!("`add` reads these"),
        })
    }

    fn one_of<T: Copy>(&self, choices: &[T], place: usize) -> Result<T, SourceError> {
        let (value, most) = (self.table.byte(place)?, choices.len() - 1);
        let error = || self.table.error(place, format!("{value} stands in place of 0 to {most}"));
        choices.get(usize::from(value)).copied().ok_or_else(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moves of `source`, which starts with two entry points, in short.
    fn moves(source: &str) -> Vec<String> {
        let table = Table::parse(format!(" dw a\n dw b\n{source}").as_bytes()).unwrap();
        let moves = read(&table, &[(1, "one".into()), (2, "two".into())]).unwrap();
        let text = |(name, steps): &Move| format!("{name}: {steps:?}").replace('"', "");
        moves.iter().map(text).collect()
    }

    #[test]
    fn a_jump_into_the_middle_of_a_move_copies_its_end() {
        let source = "a db 1\nmid db 251,-3,246\n:l db 2,255\n dw :l\nb db 254,255\n dw mid";
        let one = "one: [Show(Frame(1)), Forward(-3), Hold(Frame(2))]";
        assert_eq!(moves(source), [one, "two: [Turn, Forward(-3), Hold(Frame(2))]"]);
    }

    #[test]
    fn loops_and_branches_become_moves() {
        let source = "a db 247\n dw slow\nb db 249,1\n:l db 1,2,255\n dw :l\nslow db 3,255\n dw a";
        let expected = [
            "one: [IfSlowFall(Move(one_slowly)), Goto(Move(two))]",
            "one_slowly: [Show(Frame(3)), Goto(Move(one))]",
            "two: [Action(Moving), Goto(Move(two_loop))]",
            "two_loop: [Show(Frame(1)), Show(Frame(2)), Goto(Move(two_loop))]",
        ];
        assert_eq!(moves(source), expected);
    }

    #[test]
    fn a_chain_of_branches_ends_at_the_limit() {
        let links = (0..9000).map(|link| format!("x{link} db 247\n dw x{}\n", link + 1));
        let source = format!(" dw x0\n{}x9000 db 1,255\n dw x0", String::from_iter(links));
        let error = read(&Table::parse(source.as_bytes()).unwrap(), &[(1, "one".into())]);
        assert!(error.unwrap_err().to_string().ends_with("256 moves and 16384 steps"));
    }

    #[test]
    fn a_random_table_gives_an_error_or_moves_that_end() {
        let operands =
            ["1", "2,3", "255", "247", "-1", "$F8,1", "249,9", "246", "x", ":l", "a", "b"];
        let (mut random, mut read_whole) = (fastrand::Rng::with_seed(85), 0);
        for _ in 0..50_000 {
            let mut line = |label: &str| {
                let operand = random.choice(operands).unwrap();
                let is_label = operand.starts_with(['a', 'b', ':']);
                format!("{label} {} {operand}\n", if is_label { "dw" } else { "db" })
            };
            let lines = ["a", "", ":l", "", "", "b", "", ":l", ""].map(&mut line).concat();
            let table = Table::parse(format!(" dw a\n dw b\n{lines} db 255\n dw a").as_bytes());
            if let Ok(moves) = table.and_then(|it| read(&it, &[(1, "a".into()), (2, "b".into())])) {
                assert!(moves.iter().all(|(_, steps)| steps.last().is_some_and(Step::is_last)));
                read_whole += 1;
            }
        }
        assert!(read_whole > 50, "{read_whole}");
    }
}
