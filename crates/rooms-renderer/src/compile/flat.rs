//! A tile set flattened: numbered pieces, and for each kind the scripts that show them.

use itertools::Itertools;
use rooms_level::Kind;
use rooms_tileset::TileSet;

use super::covers::CoverScripts;
use super::kind::FlatKind;
use super::pieces::{Area, Catalogue};
use super::script::{Flattener, Groups};
use super::{CompileError, bars, direct, prediction};
use crate::format::OWN_GROUPS;

pub(super) struct FlatSet<'a> {
    pub(super) catalogue: Catalogue<'a>,
    /// By number, as are the bits of their groups.
    pub(super) kinds: Vec<FlatKind>,
    pub(super) groups: Vec<u8>,
    /// The bytes of a cell that its left neighbour may draw straight on the screen.
    pub(super) direct_area: Area,
    pub(super) covers: CoverScripts<'a>,
}

impl<'a> FlatSet<'a> {
    pub(super) fn new(set: &'a TileSet, is_for_speed: bool) -> Result<Self, CompileError> {
        let (mut draft, mut groups) = (Catalogue::new(set), Groups::default());
        let mut flattener = Flattener { catalogue: &mut draft, groups: &mut groups };
        let kinds = set.kinds().all().map(|kind| FlatKind::new(kind, &mut flattener));
        let mut kinds: Vec<_> = kinds.try_collect()?;
        let covers = CoverScripts::new(set, &mut groups, &kinds[Kind::Gate.index()])?;
        let groups: Vec<u8> = set.kinds().all().map(|kind| groups.of(set, kind)).collect();

        let under_b = prediction::under_b(&kinds, &draft);
        let mut direct_area = Area::empty(set.cell_height());
        let lively =
            set.kinds().all().filter(|&kind| is_for_speed && set.kinds()[kind].activity > 0);
        for area in
            lively.filter_map(|it| direct::prepare(&mut kinds[it.index()], &under_b, &mut draft))
        {
            direct_area.add(&area);
        }

        // Number the pieces anew, without those that no state shows any more.
        let mut catalogue = Catalogue::new(set);
        for script in kinds.iter_mut().flat_map(|kind| &mut kind.scripts) {
            script.renumber(|id| catalogue.add(draft.get(id).clone(), draft.name(id)));
        }
        catalogue.check_count()?;
        let mut flat = Self { catalogue, kinds, groups, direct_area, covers };
        flat.covers.before_bars = bars::kinds_before(&flat)?;
        Ok(flat)
    }

    /// The groups of a cell, by the numbers of its own kind and of that on its left.
    pub(super) fn cell_groups(&self, own: usize, left: usize) -> u8 {
        self.groups[own] & OWN_GROUPS | self.groups[left] & !OWN_GROUPS
    }

    /// In how many frames of a hundred `kind` gets a new picture while everything moves.
    pub(super) fn activity(&self, kind: Kind) -> u64 {
        self.catalogue.set.kinds()[kind].activity.into()
    }
}
