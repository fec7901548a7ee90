//! The linker: which sections live, where they go, and what their patches come to.

mod check;
mod memory;
mod names;
mod place;
mod reach;
mod units;
mod values;

use zx0::Format;

use crate::fault::Fault;
use crate::object::{Object, SectionId};
use crate::source::Span;
use crate::symbols::Symbols;
use crate::{Options, limits};
use place::Layout;
use values::Values;

/// Streams may shrink for this many rounds of placing and packing. Then they only grow, so the rounds end.
const EXACT_ROUNDS: usize = 4;

pub(crate) struct Linked {
    pub(crate) object: Object,
    pub(crate) layout: Layout,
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
            layout: Layout::empty(object.sections.len()),
            object,
            entry: None,
            wrong_guess: None,
        };
    }
    let is_whole = !object.faults.iter().any(Fault::is_error);
    names::bind(&mut object, symbols);
    let mut faults = Vec::new();
    let order = names::order_formulas(&object, symbols, &mut faults);
    let reach = reach::reach(&object, symbols, options, &mut faults);
    names::report_undefined(&object, symbols, &reach, &mut faults);

    let mut unpacked = vec![Vec::new(); object.sections.len()];
    let mut round = 0;
    let layout = loop {
        let mut faults_of_round = Vec::new();
        let mut layout = place::place(&object, &reach, &symbols.names, &mut faults_of_round);
        values::settle(&object, symbols, &mut layout, &reach, &order, &mut faults_of_round);
        Values::new(symbols, &layout).patch(&mut object, &mut faults_of_round);
        if !pack_streams(&mut object, &layout, &mut unpacked, round < EXACT_ROUNDS) {
            faults.extend(faults_of_round);
            break layout;
        }
        round += 1;
    };

    let mut values = Values::new(symbols, &layout);
    let (wrong_guess, trusted) = values.check_guesses(&object, &mut faults);
    match trusted {
        // What the pass said after a value that turned out not to exist follows from that.
        Some(trusted) => object.faults.truncate(trusted),
        None => values.messages(&object, is_whole, &mut faults),
    }
    let entry = values.entry(&object, &mut faults);
    check::check(&object, &layout, &symbols.names, options, &mut faults);
    faults.into_iter().for_each(|fault| object.report(fault));
    object.faults.sort_by_cached_key(|fault| fault.0.span.map(|span| object.sources.order(span)));
    Linked { object, layout, entry, wrong_guess }
}

/// Packs each section whose bytes have changed, and tells whether a stream has changed its size.
fn pack_streams(
    object: &mut Object,
    layout: &Layout,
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
