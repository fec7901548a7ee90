//! The memory map as a picture: a pixel for each byte of RAM, and a square for each hidden one.

use std::collections::BTreeMap;
use std::ops::Range;

use asm::{Section, SectionKind};
use hardware::screen;
use itertools::Itertools;
use maud::{Markup, html};

use crate::{Build, Linked};

const ROW_BYTES: usize = 1024;
const ROW_HEIGHT: usize = 14;
const HIDDEN_BYTE_SIZE: usize = ROW_BYTES / screen::HEIGHT;
/// Room for the addresses on the left.
const MARGIN: usize = 48;
const LETTER_WIDTH: usize = 6;
/// Steps of this many degrees keep any number of hues apart.
const GOLDEN_ANGLE: usize = 137;
const LIGHTNESS: [u8; 3] = [68, 56, 80];

/// The first parts of all section names, so that each has one colour in every program.
pub(super) fn groups<'a>(build: &'a Build) -> Vec<&'a str> {
    let sections = build.programs.iter().flat_map(|built| &built.linked.program.sections);
    sections.filter(|section| section.size > 0).map(group).sorted().dedup().collect()
}

pub(super) fn map(linked: &Linked, all_groups: &[&str]) -> Markup {
    let sections: Vec<&Section> =
        linked.program.sections.iter().filter(|section| section.size > 0).collect();
    let mut groups: BTreeMap<&str, usize> = BTreeMap::new();
    for section in &sections {
        *groups.entry(group(section)).or_default() += section.size;
    }
    let colour = |name: &str| {
        let index = all_groups.partition_point(|&other| other < name);
        format!(
            "hsl({} 62% {}%)",
            (200 + index * GOLDEN_ANGLE) % 360,
            LIGHTNESS[index % LIGHTNESS.len()]
        )
    };

    let (hidden, plain): (Vec<&Section>, Vec<&Section>) =
        sections.iter().partition(|it| screen::is_hidden(it.address));
    let ranges = linked
        .program
        .regions
        .iter()
        .flat_map(|region| &region.ranges)
        .filter(|range| !screen::is_hidden(*range.start()));
    let free: Vec<Range<usize>> =
        ranges.map(|range| usize::from(*range.start())..usize::from(*range.end()) + 1).collect();
    let end = plain
        .iter()
        .map(|it| extent(it).end)
        .chain(free.iter().map(|range| range.end))
        .max()
        .unwrap_or(0);
    let rows = end.div_ceil(ROW_BYTES);
    let hidden_top = (rows + 2) * ROW_HEIGHT;
    let hidden_height = screen::HIDDEN_COLUMNS * HIDDEN_BYTE_SIZE;
    let height = if hidden.is_empty() { rows * ROW_HEIGHT } else { hidden_top + hidden_height };

    html! {
        svg.memory viewBox={ "-" (MARGIN) " 0 " (MARGIN + ROW_BYTES) " " (height) } {
            @for row in (0..rows).step_by(2) {
                text.axis x={ "-" (MARGIN) } y=(baseline(row)) { (format!("{:04X}", row * ROW_BYTES)) }
            }
            g.free { @for range in free { (rectangles(range, "")) } }
            @for section in plain { (shape(section, &colour(group(section)), rectangles(extent(section), &section.name))) }
            @if !hidden.is_empty() {
                text.axis y=(baseline(rows + 1)) { "Hidden columns, from screen line 0 to 255" }
                g transform={ "translate(0 " (hidden_top) ") scale(" (HIDDEN_BYTE_SIZE) ")" } {
                    g.free { rect width=(screen::HEIGHT) height=(screen::HIDDEN_COLUMNS) {} }
                    @for section in hidden { (shape(section, &colour(group(section)), hidden_rectangle(section))) }
                }
            }
        }
        p.legend {
            @for (name, size) in &groups {
                span { i style={ "background:" (colour(name)) } {} (name) " " b { (size) } }
            }
        }
        p.note { "Pale sections are variables, which take no tape. Point at a section for its size." }
    }
}

fn group(section: &Section) -> &str {
    section.name.split('.').next().unwrap_or_default()
}

fn extent(section: &Section) -> Range<usize> {
    usize::from(section.address)..usize::from(section.address) + section.size
}

fn shape(section: &Section, colour: &str, rectangles: Markup) -> Markup {
    html! {
        g.section.variables[section.kind == SectionKind::Variables] fill=(colour) {
            title { (section.name) ": " (section.size) " bytes at " (format!("{:04X}", section.address)) }
            (rectangles)
        }
    }
}

/// One rectangle for each row that `range` touches. The widest has the label, if it fits.
fn rectangles(range: Range<usize>, label: &str) -> Markup {
    let rows = range.start / ROW_BYTES..range.end.div_ceil(ROW_BYTES);
    let pieces: Vec<Range<usize>> = rows
        .map(|row| range.start.max(row * ROW_BYTES)..range.end.min((row + 1) * ROW_BYTES))
        .collect();
    let widest = pieces.iter().rev().max_by_key(|piece| piece.len());
    html! {
        @for piece in &pieces {
            rect x=(piece.start % ROW_BYTES) y=(piece.start / ROW_BYTES * ROW_HEIGHT) width=(piece.len()) height=(ROW_HEIGHT) {}
        }
        @if let Some(piece) = widest.filter(|piece| (1..piece.len() / LETTER_WIDTH).contains(&label.chars().count())) {
            text x=(piece.start % ROW_BYTES + 3) y=(baseline(piece.start / ROW_BYTES)) { (label) }
        }
    }
}

/// A screen line runs down the picture.
fn hidden_rectangle(section: &Section) -> Markup {
    let offset = usize::from(section.address - screen::BASE);
    let (line, column) =
        (offset / screen::LINE_STRIDE, offset % screen::LINE_STRIDE - screen::COLUMNS);
    html! {
        rect x=(line) y=(column) width=(section.size.div_ceil(screen::HIDDEN_COLUMNS)) height=(section.size.min(screen::HIDDEN_COLUMNS)) {}
    }
}

fn baseline(row: usize) -> usize {
    (row + 1) * ROW_HEIGHT - 4
}
