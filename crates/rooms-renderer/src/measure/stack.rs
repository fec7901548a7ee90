//! The deepest stack that the engine can reach with a program's tile sets, poses and hook.
//!
//! No scene draws every piece by every way that leads to it. So the scenes find the deepest way to
//! `draw_piece`, each piece is then drawn alone, and the deepest of both are added up.

use std::collections::BTreeMap;

use emulator::{Observer, Registers, Step};
use itertools::Itertools;
use rooms_level::{COLUMNS, Kind, Kinds, RoomCell};
use rooms_tileset::CELL_WIDTH;

use super::{HALL, hall_with};
use crate::format::{DISTANCE_BITS, FOOT_LINES};
use crate::{Stage, StageError};

/// More than the stack can need. Further away, SP is in use as a pointer.
const STACK_ROOM: u16 = runner::Harness::STACK_ROOM;
const RETURN_ADDRESS: u16 = 2;
/// Enough for a loose floor to give way, fall and land.
const FALL_FRAMES: usize = 24;

impl Stage {
    /// The bytes, the caller's return address among them, with the tile set of this index.
    pub fn deepest_stack(&self, set: u8, kinds: &Kinds) -> Result<u16, StageError> {
        let watch = Watch {
            stack_top: self.harness.machine.registers.sp,
            draw_piece: self.symbol("draw_piece")?,
            directory_word: self.symbol("tiles.directory")?,
            ..Watch::default()
        };
        let mut probe = Probe { stage: self.clone(), watch, set };
        let rounds = kinds.all().count().max(self.poses.len());
        for (round, kind) in kinds.all().cycle().take(rounds).enumerate() {
            probe.draw_and_redraw(kind, round)?;
        }
        probe.drop_a_slab()?;

        let Watch { mut deepest, to_piece, .. } = probe.watch.clone();
        for (directory, way) in to_piece {
            deepest = deepest.max(way - RETURN_ADDRESS + probe.deepest_piece(directory)?);
        }
        Ok(deepest)
    }
}

struct Probe {
    stage: Stage,
    watch: Watch,
    set: u8,
}

impl Probe {
    /// Enters a room with `kind` at a floor's end and beside a gate, puts a figure at each depth
    /// there and a slab above, and then changes those tiles.
    fn draw_and_redraw(&mut self, kind: Kind, round: usize) -> Result<(), StageError> {
        let kinds = [Kind::Empty, kind, Kind::Gate, kind, kind];
        let cells = (COLUMNS..).zip(kinds).collect_vec();
        self.enter(&cells)?;
        let mut redraw = "background_redraw";
        if self.stage.has("figures_redraw") {
            redraw = "figures_redraw";
            self.show_figures(round)?;
            self.call(redraw, |_| {})?;
        }
        for (routine, state) in [("background_set_state", 4), ("background_set_tile", 0)] {
            for &(cell, kind) in &cells {
                self.call(routine, |cpu| {
                    (cpu.a, cpu.de) = (state, kind.number().into());
                    cpu.bc = u16::from_be_bytes([HALL, cell as u8]);
                })?;
            }
            self.call(redraw, |_| {})?;
        }
        Ok(())
    }

    fn show_figures(&mut self, round: usize) -> Result<(), StageError> {
        self.stage.use_figure_set(self.set)?;
        let (row_end, cell) = (u16::from(self.stage.row_end(2)?), CELL_WIDTH as u16);
        let feet = row_end - u16::from(FOOT_LINES);
        let below_gate_and_free = [(cell, row_end + 2), (3 * cell, feet), (4 * cell, feet)];
        if let Some(&pose) = self.stage.poses.iter().cycle().nth(round) {
            self.stage.use_book(pose.book)?;
            for (slot, (x, y)) in (0..).zip(below_gate_and_free) {
                self.call("figure_show", |cpu| {
                    (cpu.a, cpu.hl, cpu.de, cpu.bc) = (slot, pose.address, x, y);
                })?;
            }
        }
        self.call("figure_show_slab", |cpu| {
            (cpu.a, cpu.bc, cpu.de) = (3, COLUMNS as u16 + 2, FOOT_LINES.into());
        })
    }

    /// Treads on a loose floor, whose slab lands on a plate that works a gate.
    fn drop_a_slab(&mut self) -> Result<(), StageError> {
        if !self.stage.has("mover_tread") || !self.stage.has("mover_step") {
            return Ok(());
        }
        let (loose, plate, gate) = (1, COLUMNS + 1, COLUMNS + 3);
        let mut level =
            hall_with(&[(loose, Kind::Loose), (plate, Kind::Opener), (gate, Kind::Gate)]);
        let place = |cell: usize| RoomCell { room: HALL, cell: cell as u8 };
        level.links.insert(place(plate), vec![place(gate)]);
        self.stage.load_level(&level, self.set)?;
        self.call("mover_reset", |_| {})?;
        self.call("background_enter", |cpu| cpu.a = HALL)?;
        self.call("mover_enter", |_| {})?;
        self.call("mover_stir", |_| {})?;
        self.call("mover_enter", |_| {})?;
        for cell in [loose, plate] {
            self.call("mover_tread", |cpu| cpu.bc = u16::from_be_bytes([HALL, cell as u8]))?;
        }
        (0..FALL_FRAMES).try_for_each(|_| self.call("mover_step", |_| {}))
    }

    /// Draws each piece of the directory at this address.
    fn deepest_piece(&mut self, directory: u16) -> Result<u16, StageError> {
        let machine = &self.stage.harness.machine;
        // The images follow the directory, so the first of them is where it ends.
        let (mut end, mut count) = (u16::MAX, 0);
        while directory + 2 * count < end {
            let entry = directory + 2 * count;
            end = end.min(entry + 1 + machine.read_word(entry) % (1 << DISTANCE_BITS));
            count += 1;
        }
        let origin = self.stage.symbol("BUFFER_ORIGIN")?;
        let [top_line, lowest_band, origin_word] =
            ["top_line", "lowest_band", "origin"].map(|name| self.stage.symbol(name));
        let machine = &mut self.stage.harness.machine;
        machine.write_word(self.watch.directory_word, directory);
        machine.write_word(origin_word?, origin);
        machine.write(top_line?, u8::MAX);
        machine.write(lowest_band?, 0);
        self.watch.deepest = 0;
        (0..count).try_for_each(|piece| self.call("draw_piece", |cpu| cpu.a = piece as u8))?;
        Ok(self.watch.deepest)
    }

    fn enter(&mut self, cells: &[(usize, Kind)]) -> Result<(), StageError> {
        self.stage.load_level(&hall_with(cells), self.set)?;
        self.call("background_enter", |cpu| cpu.a = HALL)
    }

    fn call(
        &mut self,
        routine: &str,
        set_up: impl FnOnce(&mut Registers),
    ) -> Result<(), StageError> {
        self.watch.directory =
            self.stage.harness.machine.read_word(self.watch.directory_word).to_le_bytes();
        self.stage.call_observed(routine, set_up, &mut self.watch).map(drop)
    }
}

#[derive(Clone, Default)]
struct Watch {
    stack_top: u16,
    draw_piece: u16,
    /// The address of the word that says which directory is in use, and what it holds.
    directory_word: u16,
    directory: [u8; 2],
    deepest: u16,
    /// For each directory, the deepest stack with which `draw_piece` has begun.
    to_piece: BTreeMap<u16, u16>,
}

impl Observer for Watch {
    fn instruction(&mut self, step: &Step) {
        let depth = self.stack_top.wrapping_sub(step.after.sp);
        if depth > STACK_ROOM {
            return;
        }
        self.deepest = self.deepest.max(depth);
        if step.after.pc == self.draw_piece {
            let way = self.to_piece.entry(u16::from_le_bytes(self.directory)).or_default();
            *way = depth.max(*way);
        }
    }

    fn write(&mut self, address: u16, value: u8) {
        if let Some(byte) =
            self.directory.get_mut(usize::from(address.wrapping_sub(self.directory_word)))
        {
            *byte = value;
        }
    }
}
