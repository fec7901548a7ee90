//! Finds the runs that start at a position, without visiting any other.

use std::ops::{Range, RangeInclusive};

use super::allowance::Allowance;
use crate::format::MAX_OFFSET;

/// How many runs are listed for a position, on average.
const LISTED: usize = 640;
/// Offsets up to here are so cheap that their runs are listed however many there are.
const NEAR: usize = 2048;
/// What the others must measure where there are too many: the least of these that leaves few enough.
const FAR_LENGTHS: [usize; 3] = [4, 8, 16];

pub(super) struct RunStarts<'a> {
    data: &'a [u8],
    allowance: Allowance,
    all: Index,
    /// These are made when they are first needed, which for most data is never.
    near: Option<Index>,
    far: [Option<Index>; FAR_LENGTHS.len()],
}

impl<'a> RunStarts<'a> {
    pub(super) fn new(data: &'a [u8]) -> Self {
        let all = Index::new(data, 2, 1..=MAX_OFFSET);
        Self { data, allowance: Allowance::new(LISTED), all, near: None, far: Default::default() }
    }

    /// Lists the offsets of runs of two bytes or more that start at `at`, which must rise from
    /// call to call.
    pub(super) fn list(&mut self, at: usize, offsets: &mut Vec<u16>) {
        offsets.clear();
        let most = self.allowance.earn();
        if self.all.count(at) <= most {
            self.all.list(at, offsets);
        } else {
            self.near.get_or_insert_with(|| Index::new(self.data, 2, 1..=NEAR)).list(at, offsets);
            for (far, length) in self.far.iter_mut().zip(FAR_LENGTHS) {
                let far =
                    far.get_or_insert_with(|| Index::new(self.data, length, NEAR + 1..=MAX_OFFSET));
                if far.count(at) <= most || Some(&length) == FAR_LENGTHS.last() {
                    far.list(at, offsets);
                    break;
                }
            }
        }
        self.allowance.spend(offsets.len());
    }
}

/// A run of some length starts where an earlier position has those bytes after another byte.
struct Index {
    offsets: RangeInclusive<usize>,
    /// Every position, grouped by the bytes there and the one before, and rising within a group.
    places: Vec<u32>,
    groups: Vec<Group>,
    /// By position.
    group_of: Vec<u32>,
    /// The position for which [`Group::in_reach`] holds.
    at: usize,
}

struct Group {
    /// Those of its places that the offsets reach.
    in_reach: Range<u32>,
    /// The groups that differ from it only in the byte before.
    family: Range<u32>,
}

impl Index {
    fn new(data: &[u8], length: usize, offsets: RangeInclusive<usize>) -> Self {
        let bytes = |at: u32| &data[at as usize..][..length];
        let before = |at: u32| at.checked_sub(1).map(|at| data[at as usize]);
        let places = Vec::from_iter(0..data.windows(length).len() as u32);
        let places = sorted_by_byte(&places, |at| before(at).unwrap_or(0));
        let places = (0..length).fold(places, |it, byte| sorted_by_byte(&it, |at| bytes(at)[byte]));

        let (mut groups, mut group_of) = (Vec::<Group>::new(), vec![0; places.len()]);
        let mut rank = 0;
        for family in places.chunk_by(|&a, &b| bytes(a).iter().eq(bytes(b))) {
            let first = groups.len();
            for group in family.chunk_by(|&a, &b| before(a) == before(b)) {
                group.iter().for_each(|&at| group_of[at as usize] = groups.len() as u32);
                groups.push(Group { in_reach: rank..rank, family: 0..0 });
                rank += group.len() as u32;
            }
            let family = first as u32..groups.len() as u32;
            groups[first..].iter_mut().for_each(|group| group.family = family.clone());
        }
        Self { offsets, places, groups, group_of, at: 0 }
    }

    fn count(&mut self, at: usize) -> usize {
        self.sources(at).map(<[u32]>::len).sum()
    }

    fn list(&mut self, at: usize, offsets: &mut Vec<u16>) {
        for places in self.sources(at).filter(|places| !places.is_empty()) {
            offsets.extend(places.iter().map(|&place| (at as u32 - place) as u16));
        }
    }

    /// The places that the runs which start at `at` copy from.
    fn sources(&mut self, at: usize) -> impl Iterator<Item = &[u32]> {
        while self.at < at.min(self.group_of.len()) {
            self.at += 1;
            if let Some(nearest) = self.at.checked_sub(*self.offsets.start()) {
                self.groups[self.group_of[nearest] as usize].in_reach.end += 1;
            }
            if let Some(too_far) = self.at.checked_sub(self.offsets.end() + 1) {
                self.groups[self.group_of[too_far] as usize].in_reach.start += 1;
            }
        }
        let others = self.group_of.get(at).map_or([&[][..]; 2], |&own| {
            let Range { start, end } = self.groups[own as usize].family;
            [start..own, own + 1..end].map(|it| &self.groups[it.start as usize..it.end as usize])
        });
        let places = |Group { in_reach, .. }: &Group| {
            &self.places[in_reach.start as usize..in_reach.end as usize]
        };
        others.into_iter().flatten().map(places)
    }
}

/// One pass of a radix sort.
fn sorted_by_byte(places: &[u32], byte: impl Fn(u32) -> u8) -> Vec<u32> {
    let mut next = [0; 256];
    places.iter().for_each(|&at| next[usize::from(byte(at))] += 1);
    next.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
    let mut sorted = vec![0; places.len()];
    for &at in places {
        let next = &mut next[usize::from(byte(at))];
        (sorted[*next], *next) = (at, *next + 1);
    }
    sorted
}
