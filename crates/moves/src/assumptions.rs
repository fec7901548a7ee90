//! What the game's rules, and levels that are made for them, assume of a set.

use std::ops::RangeInclusive;

use itertools::Itertools;
use ron_file::Document;

use crate::{Action, Actor, Event, Frame, Mark, Role, Set};

/// The moves that the rules start, besides the careful steps, by how they must end.
const REQUIRED: [(Ending, &str); 4] = [
    (
        Ending::OnFoot,
        "stand start_run pivot_run run stop turn running_turn test_edge standing_jump \
         running_jump jump_to_ceiling jump_high reach_near reach_far reach_back catch hang_still \
         climb_up fail_to_climb climb_down drop let_go crouch dive shuffle rise soft_landing \
         hard_landing struck bump hard_bump drink take_sword sheathe sheathe_fast",
    ),
    (
        Ending::OnGuard,
        "draw turn_and_draw ready land_ready advance guard_advance retreat turn_ready strike \
         guard_strike parry late_parry riposte deflected wounded bump_ready_ahead \
         bump_ready_behind skeleton_rises",
    ),
    (Ending::OnWatch, "watch go_on_watch turn_on_watch"),
    (
        Ending::Other,
        "fall long_fall jump_fall running_jump_fall corrected_fall fight_fall guard_fall_back \
         guard_fall_forward bump_and_fall stairs collapse killed fatal_landing impaled sliced \
         mouse_runs mouse_leaves",
    ),
];
/// The frames that the rules set without a move.
const REQUIRED_FRAMES: [(&str, Role); 3] =
    [("stand", Role::Stand), ("parried", Role::Parried), ("corpse", Role::Corpse)];
const CELL: i32 = Frame::CELL.0 as i32;
const STOREY: i32 = Frame::STOREY as i32;
/// A move is watched for so many ticks.
const LONGEST: usize = 200;

/// The moves that end hanging, each with the units from the foot point at which the rules start it
/// to the near end of the ledge's cell.
const REACHES: [(&str, i32); 4] =
    [("reach_near", 1), ("reach_far", 5), ("reach_back", -3), ("climb_down", -4)];

/// Where a move must leave a character, so that he heeds keys again.
#[derive(Clone, Copy)]
enum Ending {
    OnFoot,
    OnGuard,
    OnWatch,
    /// It has checks of its own.
    Other,
}

impl Ending {
    fn roles(self) -> &'static [Role] {
        match self {
            Self::OnFoot => &[Role::Stand, Role::Crouch, Role::Stride, Role::Hang],
            Self::OnGuard => &[Role::Ready, Role::Poised],
            Self::OnWatch => &[Role::Watch],
            Self::Other => &[],
        }
    }
}

/// A jump, as its foot point moves forward from where that of a standing character would be.
#[derive(PartialEq, Eq)]
struct Jump {
    /// The furthest that it has weight before the flight.
    run_up: i32,
    /// The ticks without weight.
    flight: usize,
    /// Where it has weight again.
    landing: i32,
}

pub(crate) struct Fault {
    place: Vec<String>,
    message: String,
}

impl Fault {
    pub(crate) fn at(&self, document: &Document) -> ron_file::Error {
        let place = self.place.iter().map(String::as_str).collect_vec();
        let help = "a set that the game's rules do not play can say `cutscene: true`";
        let error = document.error_at(&place, &self.message);
        if place.len() == 1 { error.with_help(help) } else { error }
    }
}

/// The names of the careful steps, by their lengths from 1.
pub fn step_names() -> impl Iterator<Item = String> {
    (1..=CELL).map(|length| format!("step_{length}"))
}

pub(crate) fn check(set: &Set) -> Vec<Fault> {
    let missing = missing(set);
    if !missing.is_empty() {
        return missing;
    }
    let mut checker = Checker { set, faults: Vec::new() };
    checker.walking();
    checker.jumping();
    checker.climbing();
    checker.falling();
    checker.fighting();
    checker.events();
    required().for_each(|(ending, name)| checker.ending(&name, ending));
    checker.faults
}

fn required() -> impl Iterator<Item = (Ending, String)> {
    let listed = REQUIRED.into_iter().flat_map(|(ending, names)| {
        names.split_whitespace().map(move |name| (ending, name.to_owned()))
    });
    listed.chain(step_names().map(|name| (Ending::OnFoot, name)))
}

fn missing(set: &Set) -> Vec<Fault> {
    let mut faults = Vec::new();
    let absent =
        required().map(|(_, name)| name).filter(|name| !set.moves.contains_key(name)).join("`, `");
    if !absent.is_empty() {
        let message = format!("the game's rules start moves that are missing: `{absent}`");
        faults.push(Fault { place: vec!["moves".into()], message });
    }
    for (name, role) in REQUIRED_FRAMES {
        if set.frames.get(name).is_none_or(|frame| frame.role != role) {
            let message = format!("the game's rules need a frame `{name}` with the role {role:?}");
            faults.push(Fault { place: vec!["frames".into(), name.into()], message });
        }
    }
    if set.frames.get("stand").is_some_and(|frame| !frame.marks.contains(&Mark::Weight)) {
        let message =
            "the frame `stand` needs the mark Weight, or he could stand in the air".into();
        faults.push(Fault { place: vec!["frames".into(), "stand".into()], message });
    }
    faults
}

/// One tick of a move that has started at x 0, facing right.
struct Tick<'a> {
    actor: Actor,
    frame: &'a Frame,
    events: Vec<Event>,
    /// From where it would be if he stood at the start.
    foot: i32,
}

struct Checker<'a> {
    set: &'a Set,
    faults: Vec<Fault>,
}

impl<'a> Checker<'a> {
    fn walking(&mut self) {
        for (name, length) in step_names().zip(1..).chain([("turn".to_owned(), -1)]) {
            if let Some(end) = self.until(&name, Role::Stand).last() {
                self.expect(&name, "moves the foot point by", "units", end.foot, length..=length);
            }
        }
        // Gates close after a number of ticks.
        let (units, ticks) = (26, 8);
        let run = self.play("run");
        let (first, last) = (run[0].actor.x, run[LONGEST - 1].actor.x);
        let lap = (1..LONGEST).rev().find(|&at| run[at].actor.next == run[0].actor.next);
        let (covered, took) =
            lap.map_or((last - first, LONGEST - 1), |at| (run[at].actor.x - first, at));
        if covered * ticks < units * took as i32 {
            self.fault(
                "run",
                format!(
                    "is slower than {units} units in {ticks} ticks, which timed gates count on"
                ),
            );
        }
    }

    fn jumping(&mut self) {
        self.jump("standing_jump", Jump { run_up: 0, flight: 6, landing: 34 }, Role::Stand, 39);
        self.jump("running_jump", Jump { run_up: 17, flight: 5, landing: 61 }, Role::Stride, 67);
    }

    fn jump(&mut self, name: &str, wanted: Jump, end: Role, reach: i32) {
        let ticks = self.until(name, end);
        let Some(last) = ticks.last() else { return };
        let has_weight = |tick: &&Tick| tick.frame.marks.contains(&Mark::Weight);
        let mut rest = ticks.iter().peekable();
        let run_up = rest.peeking_take_while(has_weight).map(|it| it.foot).max().unwrap_or(0);
        let flight = rest.peeking_take_while(|it| !has_weight(it)).count();
        let landing = rest.next().unwrap_or(last).foot;
        let exactly = |value| value..=value;
        self.expect(name, "has a run-up of", "units", run_up, exactly(wanted.run_up));
        self.expect(
            name,
            "is without Weight for",
            "ticks",
            flight as i32,
            exactly(wanted.flight as i32),
        );
        self.expect(
            name,
            "lands with the foot point at",
            "units",
            landing,
            exactly(wanted.landing),
        );
        self.expect(name, "covers", "units", last.actor.x, exactly(reach));
    }

    fn climbing(&mut self) {
        let climb = self.until("climb_up", Role::Stand);
        let top = climb.last();
        if let Some(Tick { actor, .. }) = top {
            self.expect("climb_up", "takes", "ticks", climb.len() as i32 - 1, 0..=17);
            self.changes_row("climb_up", actor, -1);
        }
        // He catches a ledge with the foot point of a falling frame at the end of its cell.
        let standing = self.set.frames["stand"].foot_point();
        let falling = self.play("fall").into_iter().map(|it| it.frame.foot_point() - standing + 1);
        let catches = falling.sorted().dedup().map(|ledge| ("catch", ledge));
        let mut lands_on_ledge = true;
        for (name, ledge) in REACHES.into_iter().chain(catches) {
            let Some(hanging) = self.until(name, Role::Hang).pop() else { continue };
            let is_hanging = |tick: &Tick| tick.frame.role == Role::Hang;
            let swing = self.play(name).into_iter().skip_while(|it| !is_hanging(it));
            let still = self.play("hang_still").into_iter().map(|it| hanging.actor.x + it.foot);
            let mut feet = swing.take_while(is_hanging).map(|it| it.foot).chain(still);
            let cell = ledge..=ledge + CELL - 1;
            if let Some(foot) = feet.find(|foot| !cell.contains(foot)) {
                let what = "is not under the ledge: it hangs with the foot point at";
                self.expect(name, what, "units", foot, cell);
            } else if let Some(top) = top {
                lands_on_ledge &= cell.contains(&(hanging.actor.x + top.foot));
            }
            if name == "climb_down" {
                self.changes_row(name, &hanging.actor, 1);
            }
        }
        if !lands_on_ledge {
            self.fault("climb_up", "does not always end with the foot point on the ledge".into());
        }
    }

    fn changes_row(&mut self, name: &str, end: &Actor, rows: i32) {
        self.expect(name, "goes down by", "rows", end.row, rows..=rows);
        self.expect(name, "goes down by", "lines", end.y, rows * STOREY..=rows * STOREY);
    }

    fn falling(&mut self) {
        let full = ["fall", "long_fall", "jump_fall", "running_jump_fall", "bump_and_fall"];
        let short = ["corrected_fall", "fight_fall", "guard_fall_back", "guard_fall_forward"];
        for name in full.into_iter().chain(short) {
            let ticks = self.play(name);
            let Some((at, free)) =
                ticks.iter().find_position(|it| it.actor.action == Action::Falling)
            else {
                self.fault(name, "never comes to `Action(Falling)`".into());
                continue;
            };
            self.expect(name, "starts the free fall after", "ticks", at as i32, 4..=4);
            self.expect(name, "leaves a speed of", "lines a tick", free.actor.vy.into(), 15..=15);
            if full.contains(&name) {
                self.expect(name, "sinks by", "lines", free.actor.y, 30..=30);
            }
            let faster = Actor { vy: free.actor.vy.wrapping_add(1), ..free.actor };
            if faster.ticks(self.set).take(LONGEST).any(|(it, _)| it.vy != faster.vy) {
                self.fault(name, "sets its `Speed` again in the free fall, against gravity".into());
            }
        }
    }

    fn fighting(&mut self) {
        let blow = [Role::Thrust, Role::Reach, Role::Hit];
        for name in ["strike", "guard_strike", "riposte"] {
            let roles = self.play(name).iter().map(|it| it.frame.role).collect_vec();
            if !roles.windows(blow.len()).any(|it| it == blow) {
                self.fault(
                    name,
                    "must show the roles Thrust, Reach and Hit in successive ticks".into(),
                );
            }
        }
        if self.play("parry")[1].frame.role != Role::Parry {
            self.fault("parry", "must show the role Parry in its second tick".into());
        }
    }

    fn events(&mut self) {
        for (name, event) in
            [("drink", Event::Effect), ("take_sword", Event::Effect), ("stairs", Event::Win)]
        {
            let count =
                self.play(name).iter().flat_map(|it| &it.events).filter(|&&it| it == event).count();
            if count != 1 {
                self.fault(name, format!("must have the step `{event:?}` once"));
            }
        }
        let deaths = ["collapse", "killed", "fatal_landing"].map(|name| (name, Role::Corpse));
        for (name, role) in
            deaths.into_iter().chain([("impaled", Role::Impaled), ("sliced", Role::Sliced)])
        {
            self.until(name, role);
        }
    }

    /// A move with another fault is left alone, since that is the likely cause.
    fn ending(&mut self, name: &str, ending: Ending) {
        let (ticks, roles) = (self.play(name), ending.roles());
        let late = &ticks[LONGEST / 2..];
        let has_fault = self.faults.iter().any(|fault| fault.place[1] == name);
        if roles.is_empty() || has_fault || late[0].actor.action == Action::Falling {
            return;
        }
        let mut rests = late.iter().filter(|tick| roles.contains(&tick.frame.role)).peekable();
        if rests.peek().is_none() {
            let roles = roles.iter().map(|role| format!("{role:?}")).join(" or ");
            let end = self.set.frames.keys()[late[0].actor.frame].clone();
            return self.fault(
                name,
                format!("ends in the frame `{end}`, and no key works until the role is {roles}"),
            );
        }
        let Some(Tick { actor, frame, .. }) = rests.find(|it| it.actor.action != Action::Stumbling)
        else {
            return self.fault(name, "ends with `Action(Stumbling)`, so no key works".into());
        };
        if name == "stand" && ticks.iter().any(|it| it.actor.action != Action::Still) {
            self.fault(name, "must begin with `Action(Still)`".into());
        }
        if frame.role != Role::Hang && !["climb_up", "climb_down"].contains(&name) {
            self.changes_row(name, actor, 0);
        }
    }

    fn play(&self, name: &str) -> Vec<Tick<'a>> {
        let (set, mut actor) = (self.set, Actor { action: Action::Moving, ..Actor::default() });
        actor.start(set.moves.get_index_of(name).expect("no move is missing"));
        let ticks = actor.ticks(set).take(LONGEST).map(|(actor, events)| {
            let frame = &set.frames[actor.frame];
            let foot = actor.ahead(frame.foot_point()) - set.frames["stand"].foot_point();
            Tick { actor, frame, events, foot }
        });
        ticks.collect()
    }

    /// The ticks up to the first with `role`. If there is none, that is a fault.
    fn until(&mut self, name: &str, role: Role) -> Vec<Tick<'a>> {
        let mut ticks = self.play(name);
        let found = ticks.iter().position(|tick| tick.frame.role == role);
        if found.is_none() {
            self.fault(name, format!("never comes to a frame with the role {role:?}"));
        }
        ticks.truncate(found.map_or(0, |at| at + 1));
        ticks
    }

    fn expect(
        &mut self,
        name: &str,
        what: &str,
        unit: &str,
        found: i32,
        wanted: RangeInclusive<i32>,
    ) {
        if !wanted.contains(&found) {
            let wanted = [wanted.start(), wanted.end()].into_iter().dedup().join(" to ");
            self.fault(name, format!("{what} {found} {unit}, but the rules count on {wanted}"));
        }
    }

    fn fault(&mut self, name: &str, complaint: String) {
        let message = format!("the move `{name}` {complaint}");
        if self.faults.iter().all(|fault| fault.message != message) {
            self.faults.push(Fault { place: vec!["moves".into(), name.into()], message });
        }
    }
}
