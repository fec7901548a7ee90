//! What levels and the mover ask of a tile set.

use std::collections::BTreeSet;

use rooms_level::{Fault, Kind, Level, Subject, Tile};

use crate::{Plane, Source, Step, TileSet, Window};

/// Play makes these of other tiles. A set that lacks one shows a plain floor for it.
const REMAINS: [Kind; 2] = [Kind::Rubble, Kind::StuckPlate];

impl Source {
    /// Gives the floor's look and groups to the remains that have none, and says which those are.
    pub(crate) fn fill_in_remains(&mut self) -> BTreeSet<Kind> {
        let Some(floor) = self.kinds.get(&Kind::Floor).cloned() else { return BTreeSet::new() };
        let lacking =
            BTreeSet::from_iter(REMAINS.into_iter().filter(|it| !self.kinds.contains_key(it)));
        self.kinds.extend(lacking.iter().map(|&kind| (kind, floor.clone())));
        for group in self.groups.values_mut().filter(|group| group.contains(&Kind::Floor)) {
            group.extend(&lacking);
        }
        lacking
    }
}

impl TileSet {
    /// All that the set cannot show of `level`, at its start or in play.
    pub fn faults(&self, level: &Level) -> Vec<Fault> {
        let name = &level.tile_set;
        let has_slabs = level.tiles().any(|(_, tile)| tile.kind == Kind::Loose);
        let tile_faults = level.tiles().filter_map(|(place, Tile { kind, .. })| {
            let (noun, traits) = (&self.kinds[kind].noun, self.kinds[kind].traits);
            let leaves_floor = traits.item
                || kind == Kind::Opener
                || kind == Kind::Closer && !self.has(Kind::StuckPlate)
                || has_slabs && traits.fragile && !self.has(Kind::Rubble);
            let lack = if !self.has(kind) {
                noun.clone()
            } else if leaves_floor && !self.has(Kind::Floor) {
                format!("floor, which this {noun} can become in play")
            } else {
                return None;
            };
            let fault = Fault::at(place, format!("the tile set `{name}` has no {lack}"));
            Some(fault.with_help("give it a look under `kinds` in the set's file"))
        });
        let wall_top = in_state(self.steps(Kind::Wall, Plane::C), Window::SHEER);
        let corner_fault = (level.corner != Kind::Wall && !wall_top.is_empty()).then(|| {
            let message = format!("the tile set `{name}` cannot show an open corner");
            let help = "put the `c` of its `Wall` under `ByState([(\"0-254\", [...])])`";
            Fault::new(Subject::Key("corner"), message).with_help(help)
        });
        let events = level.plans.iter().flat_map(|(&start, plan)| {
            (0..)
                .zip(&plan.events)
                .map(move |(index, event)| (Subject::Event { start, index }, event))
        });
        let event_faults = events.filter_map(|(subject, event)| {
            let noun = &self.kinds[event.makes().filter(|&kind| !self.has(kind))?].noun;
            Some(Fault::new(subject, format!("the tile set `{name}` has no {noun} for this event")))
        });
        tile_faults.chain(corner_fault).chain(event_faults).collect()
    }

    /// Whether it draws states differently between which the mover would step without a redraw.
    pub fn tells_quiet_states_apart(&self) -> bool {
        let planes = self
            .kinds
            .all()
            .flat_map(|kind| Plane::ALL.map(|plane| (kind, self.steps(kind, plane))));
        planes.chain([(Kind::Gate, &self.source.figures.bars[..])]).any(|(kind, steps)| {
            (0..=u8::MAX).any(|state| {
                let quiet = Tile::new(kind, state).quiet_state();
                quiet != state && in_state(steps, state) != in_state(steps, quiet)
            })
        })
    }
}

/// `steps` with every choice made for `state`. A `Slide` gets its lift in place of its travel.
fn in_state(steps: &[Step], state: u8) -> Vec<Step> {
    let resolve = |step: &Step| match step {
        Step::Draw(..) => vec![step.clone()],
        Step::ByState(_) | Step::ByBits(..) => in_state(step.chosen(state), state),
        Step::IfOwn(group, steps) | Step::IfLeft(group, steps) => {
            let condition =
                if matches!(step, Step::IfOwn(..)) { Step::IfOwn } else { Step::IfLeft };
            let steps = in_state(steps, state);
            if steps.is_empty() { vec![] } else { vec![condition(group.clone(), steps)] }
        }
        Step::Slide { travel, foot, bars } => vec![Step::Slide {
            travel: Step::lift(state, *travel),
            foot: in_state(foot, state),
            bars: bars.clone(),
        }],
    };
    steps.iter().flat_map(resolve).collect()
}
