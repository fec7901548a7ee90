//! The linker: which sections live, where they go, and what their patches come to.
//!
//! Its rule is that a program does what it would do if every section stood in memory in the order
//! of the text. Where dropping or moving a section could change that, the section stays where the
//! program expects it, or the program is refused.

mod check;
mod code;
mod ends;
mod memory;
mod names;
mod paging;
mod place;
mod reach;
mod room;
mod sharing;
mod stack;
mod start;
mod units;
mod unpacking;
mod values;

use zx0::Format;

use crate::fault::Fault;
use crate::object::{Object, SectionId, SectionOffset};
use crate::source::Span;
use crate::symbols::Symbols;
use crate::{Options, Start, limits};
use place::SectionLayout;
use reach::Reach;
use room::Room;
use values::Values;

/// Streams may shrink for this many rounds of placing and packing. Then they only grow, so the rounds end.
const EXACT_ROUNDS: usize = 4;

pub(crate) struct Linked {
    pub(crate) object: Object,
    pub(crate) layout: SectionLayout,
    /// Where the program starts, if the source says so or the linker has chosen the address.
    pub(crate) entry: Option<u16>,
    /// The first value that the pass guessed wrong. Nothing else is to be trusted then.
    pub(crate) wrong_guess: Option<Span>,
}

/// What linking `object` will cost beyond its records, in the units of [`limits::WORK`].
pub(crate) fn work(object: &Object) -> usize {
    let floating = object.sections.iter().filter(|it| it.placement.address.is_none()).count();
    let packed = object.sections.iter().filter(|it| it.placement.packed).map(|it| it.bytes.len());
    // A section may be tried in the gap that each of the others has left.
    floating * floating + packed.sum::<usize>().saturating_mul(limits::PACKING_WORK)
}

pub(crate) fn link(mut object: Object, symbols: &mut Symbols, options: &Options) -> Linked {
    if object.abandoned {
        return Linked {
            layout: SectionLayout::empty(object.sections.len()),
            object,
            entry: None,
            wrong_guess: None,
        };
    }
    let is_whole = !object.faults.iter().any(Fault::is_error);
    names::bind(&mut object, symbols);
    let mut faults = Vec::new();
    let order = names::order_formulas(&object, symbols, &mut faults);
    let mut reach = reach::reach(&object, symbols, &order, options, &mut faults);
    let earlier_faults = faults.len();
    names::report_undefined(&object, symbols, &reach, &mut faults);
    let lacks_names = faults.len() > earlier_faults;
    sharing::share(&mut object, symbols, &reach, &order, options, &mut faults);

    let mut layout_faults = Vec::new();
    let layout = lay_out(&mut object, symbols, &mut reach, &order, options, &mut layout_faults);
    // Code cannot be followed past a missing name, so the program may have got too little memory.
    if !(lacks_names && layout.homeless.contains(&true)) {
        faults.append(&mut layout_faults);
    }
    let mut values = Values::new(symbols, &layout);
    let (wrong_guess, trusted) = values.check_guesses(&object, &mut faults);
    match trusted {
        // What the pass said after a value that turned out not to exist follows from that.
        Some(trusted) => object.faults.truncate(trusted),
        None => values.messages(&object, is_whole, &mut faults),
    }
    let mut written = values.entry(&object, &mut faults);
    if let (Start::At(label), Some(definition)) = (&options.start, reach.named_start) {
        written = layout.value(definition).and_then(|value| value.try_into().ok());
        if written.is_none() {
            faults.push(Fault::new(None, format!("the entry `{label}` is not an address")));
        }
    }
    let address =
        |SectionOffset { section, offset }| layout.address(section, offset)?.try_into().ok();
    let entry = reach.start.and_then(address).or(written);
    check::check(&object, &layout, &symbols.names, options, &mut faults);
    faults.into_iter().for_each(|fault| object.report(fault));
    object.faults.sort_by_cached_key(|fault| fault.0.span.map(|span| object.sources.order(span)));
    Linked { object, layout, entry, wrong_guess }
}

/// Places, patches and packs the sections, until all fit and no stream changes its size.
fn lay_out(
    object: &mut Object,
    symbols: &mut Symbols,
    reach: &mut Reach,
    order: &[u32],
    options: &Options,
    faults: &mut Vec<Fault>,
) -> SectionLayout {
    let mut room = Room::new(object, symbols, reach, order, options);
    let mut unpacked = vec![Vec::new(); object.sections.len()];
    let mut round = 0;
    loop {
        let mut faults_of_round = Vec::new();
        let mut layout = place::place(object, reach, &room, symbols, &mut faults_of_round);
        if layout.homeless.contains(&true) && room.widen(object, symbols, reach, order) {
            unpacked.resize(object.sections.len(), Vec::new());
            continue;
        }
        values::settle(object, symbols, &mut layout, reach, order, &mut faults_of_round);
        Values::new(symbols, &layout).patch(object, &mut faults_of_round);
        if !pack_streams(object, &layout, &mut unpacked, round < EXACT_ROUNDS) {
            faults.extend(faults_of_round);
            room.check(object, symbols, reach, order, &layout, faults);
            return layout;
        }
        round += 1;
    }
}

/// Packs each section whose bytes have changed, and tells whether a stream has changed its size.
fn pack_streams(
    object: &mut Object,
    layout: &SectionLayout,
    unpacked: &mut [Vec<u8>],
    may_shrink: bool,
) -> bool {
    let mut resized = false;
    for id in SectionId::all(object.sections.len()).filter(|&id| layout.addresses[id].is_some()) {
        let Some(source) = object.sections[id].packs else { continue };
        let bytes = &object.sections[source].bytes;
        if *bytes == unpacked[id] || bytes.len() > hardware::MEMORY_SIZE {
            continue;
        }
        unpacked[id].clone_from(bytes);
        let Ok(zx0::Packed { bytes: mut stream, .. }) = zx0::pack(bytes, Format::V2) else {
            continue;
        };
        let old = &mut object.sections[id].bytes;
        if !may_shrink {
            stream.resize(stream.len().max(old.len()), 0);
        }
        resized |= stream.len() != old.len();
        *old = stream;
    }
    resized
}
