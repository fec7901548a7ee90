//! Writes the RON files, with one line for each frame and for each tick of a move.

use std::convert::Infallible;

use itertools::Itertools;
use moves::{Frame, Role, Step};

use super::sequences::{Move, Name};
use super::{NamedFrame, NamedSword};

const INDENT: &str = "    ";

pub(super) fn player(
    star: Option<&str>,
    opponents: &[&str],
    swords: &[NamedSword],
    frames: &[NamedFrame],
    moves: &[Move],
    frame_name: impl Fn(u8) -> String,
) -> String {
    let opponents = opponents.iter().map(|name| format!("{name:?}: \"{name}.ron\","));
    let swords = swords.iter().map(|NamedSword { name, picture, at, .. }| {
        format!("{name:?}: (picture: {picture:?}, at: {at:?}),")
    });
    let keys = star.map(|star| format!("star: {star:?},")).into_iter().chain([
        block("opponents: {", opponents, "},"),
        block("swords: {", swords, "},"),
        frame_block(frames),
        move_block(moves, frame_name),
    ]);
    file("The player's frames, and the moves of all who fight or run in a room.", keys)
}

pub(super) fn opponent(frames: &[NamedFrame]) -> String {
    file("An opponent: these frames take the place of the player's.", [frame_block(frames)])
}

pub(super) fn cutscene(
    frames: &[NamedFrame],
    moves: &[Move],
    frame_name: impl Fn(u8) -> String,
) -> String {
    let keys = ["cutscene: true,".to_owned(), frame_block(frames), move_block(moves, frame_name)];
    file("The princess, the vizier and the mouse, in the scenes between levels.", keys)
}

fn file(title: &str, keys: impl IntoIterator<Item = String>) -> String {
    format!("// {title}\n{}\n", block("(", keys, ")"))
}

fn block(open: &str, entries: impl IntoIterator<Item = String>, close: &str) -> String {
    let indent = |entry: String| entry.lines().map(|line| format!("{INDENT}{line}\n")).join("");
    format!("{open}\n{}{close}", entries.into_iter().map(indent).join(""))
}

fn frame_block(frames: &[NamedFrame]) -> String {
    let entries = frames.iter().map(|NamedFrame { name, picture, sword, frame }| {
        let Frame { dx, dy, foot, length, height, role, marks, number, .. } = frame;
        let marks = marks.iter().filter(|mark| !role.marks().contains(mark)).collect_vec();
        let keys = [
            picture.as_ref().map(|picture| format!("picture: {picture:?}")),
            ((*dx, *dy) != (0, 0)).then(|| format!("at: ({dx}, {dy})")),
            (*foot != 0).then(|| format!("foot: {foot}")),
            Some(format!("size: ({length}, {height})")),
            sword.as_ref().map(|sword| format!("sword: {sword:?}")),
            (*role != Role::None).then(|| format!("role: {role:?}")),
            (!marks.is_empty()).then(|| format!("marks: {marks:?}")),
            number.map(|number| format!("number: {number}")),
        ];
        format!("{name:?}: ({}),", keys.into_iter().flatten().join(", "))
    });
    block("frames: {", entries, "},")
}

fn move_block(moves: &[Move], frame_name: impl Fn(u8) -> String) -> String {
    let named = |name: &Name| match name {
        Name::Frame(number) => Ok::<_, Infallible>(frame_name(*number)),
        Name::Move(name) => Ok(name.clone()),
    };
    let entries = moves.iter().map(|(name, steps)| {
        let ticks = steps.split_inclusive(|step| matches!(step, Step::Show(_))).map(|tick| {
            let steps = tick.iter().flat_map(|step| step.rename(named, named));
            format!("{:?},", steps.format(", "))
        });
        block(&format!("{name:?}: ["), ticks, "],")
    });
    block("moves: {", entries, "},")
}
