//! What a pass leaves for the linker.

use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use hardware::screen::{HIDDEN_COLUMNS, LINE_STRIDE};
use isa::{Flow, OPCODES, Opcode};
use rustc_hash::FxHashSet;

use crate::expression::{Expr, Node};
use crate::fault::{Fault, number};
use crate::names::{Name, Names};
use crate::quoted::Quoted;
use crate::source::{Cause, SourceMap, Span};
use crate::symbols::{Formula, ScopeId};
use crate::{Region, Severity, Struct, limits};

#[derive(Default)]
pub(crate) struct Object {
    pub(crate) sources: SourceMap,
    pub(crate) sections: Vec<Section>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) regions: Vec<Region>,
    /// The nodes of every [`Expr`].
    pub(crate) nodes: Vec<Node>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) formulas: Vec<Formula>,
    pub(crate) guesses: Vec<Guess>,
    /// The values that variables were given before they were known.
    pub(crate) assignments: Vec<Expr>,
    /// The constants that were defined as `$` or `$ + n`, and so are labels in all but name.
    pub(crate) here: Vec<(Name, Pointer)>,
    pub(crate) messages: Vec<Message>,
    pub(crate) entry: Option<Expr>,
    pub(crate) rows: Vec<Row>,
    pub(crate) mentions: Vec<Mention>,
    /// Where each macro and struct is defined.
    pub(crate) macros: Vec<(Name, Span)>,
    pub(crate) quoted: Quoted,
    pub(crate) structs: Vec<Struct>,
    /// Where the source names another file, and that file's path.
    pub(crate) includes: Vec<(Span, String)>,
    /// An undefined name gets a warning in a section that is dropped.
    pub(crate) checks_dropped: bool,
    pub(crate) faults: Vec<Fault>,
    pub(crate) reported: Reported,
    /// The pass stopped early, so there is nothing to link.
    pub(crate) abandoned: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct SectionId(pub(crate) u16);

impl SectionId {
    pub(crate) fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count as u16).map(Self)
    }
}

impl<T> Index<SectionId> for [T] {
    type Output = T;

    fn index(&self, id: SectionId) -> &T {
        &self[id.0 as usize]
    }
}

impl<T> IndexMut<SectionId> for [T] {
    fn index_mut(&mut self, id: SectionId) -> &mut T {
        &mut self[id.0 as usize]
    }
}

impl<T> Index<SectionId> for Vec<T> {
    type Output = T;

    fn index(&self, id: SectionId) -> &T {
        &self[..][id]
    }
}

impl<T> IndexMut<SectionId> for Vec<T> {
    fn index_mut(&mut self, id: SectionId) -> &mut T {
        &mut self[..][id]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SectionOffset {
    pub(crate) section: SectionId,
    pub(crate) offset: u32,
}

/// An address, as the place from which it is counted.
#[derive(Clone, Copy)]
pub(crate) struct Pointer {
    pub(crate) base: SectionOffset,
    /// Nothing is added to the base.
    pub(crate) is_exact: bool,
}

/// A named section, or the nameless block that an `org` starts.
#[derive(Default)]
pub(crate) struct Section {
    pub(crate) name: Option<Name>,
    pub(crate) span: Option<Span>,
    pub(crate) placement: Placement,
    /// Gaps are zeros here.
    pub(crate) bytes: Vec<u8>,
    /// The offsets that were only reserved.
    pub(crate) gaps: Vec<Range<usize>>,
    pub(crate) last_instruction: Option<Instruction>,
    /// An index into the object's pieces.
    pub(crate) last_piece: usize,
    /// The sections that go with it [`Placement::over`] variables, by the start of their names.
    pub(crate) companions: Vec<Name>,
    /// The variables over which it lies. The linker works this out.
    pub(crate) host: Option<SectionId>,
    /// It is what its overlay holds when the program starts. The linker works this out too.
    pub(crate) is_first_overlay: bool,
    /// For the stream of a packed section, that section.
    pub(crate) packs: Option<SectionId>,
    /// A block of a foreign source, whose bytes replace earlier ones.
    pub(crate) overwrites: bool,
}

/// The text from one `section` or `org` line to the next.
pub(crate) struct Piece {
    pub(crate) section: SectionId,
    /// Where it starts in its section.
    pub(crate) offset: u32,
    pub(crate) span: Option<Span>,
    /// The index of the piece that follows in the text, and the size of this section at that line.
    pub(crate) next: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) address: Option<u16>,
    pub(crate) align: Option<u32>,
    pub(crate) nocross: bool,
    pub(crate) region: Option<Name>,
    pub(crate) keep: bool,
    pub(crate) overlay: Option<Name>,
    pub(crate) packed: bool,
    pub(crate) strided: bool,
    /// The section of variables whose memory it has until the program needs them.
    pub(crate) over: Option<Name>,
    /// It holds nothing while a picture is unpacked over it.
    pub(crate) scratch: bool,
    /// Its code reads the screen, whose lower half model 3 covers with its ROM.
    pub(crate) reads_screen: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Instruction {
    pub(crate) span: Span,
    pub(crate) opcode: u8,
    /// The offset after it.
    pub(crate) end: usize,
}

impl Instruction {
    pub(crate) fn flow(self) -> Flow {
        OPCODES[usize::from(self.opcode)].flow
    }
}

impl Section {
    /// Whether it holds anything but reserved space.
    pub(crate) fn has_content(&self) -> bool {
        self.gaps.first().map_or(0, Range::len) < self.bytes.len()
    }

    /// Whether its bytes are loaded at its address.
    pub(crate) fn is_stored(&self) -> bool {
        let has_own_place = self.placement.overlay.is_none() || self.is_first_overlay;
        self.has_content() && !self.placement.packed && has_own_place
    }

    pub(crate) fn is_variables(&self) -> bool {
        !self.has_content() && !self.bytes.is_empty()
    }

    /// What its last instruction is, if no data follows.
    pub(crate) fn last_opcode(&self) -> Option<&'static Opcode> {
        let last = self.last_instruction.filter(|last| last.end == self.bytes.len())?;
        Some(&OPCODES[usize::from(last.opcode)])
    }

    /// The inverse of [`Self::distance`].
    pub(crate) fn offset_at(&self, distance: u32) -> u32 {
        let (stride, run) = (LINE_STRIDE as u32, HIDDEN_COLUMNS as u32);
        if self.placement.strided { distance / stride * run + distance % stride } else { distance }
    }

    /// How far from the section's address the byte at `offset` lies.
    pub(crate) fn distance(&self, offset: usize) -> usize {
        if self.placement.strided { strided(offset) } else { offset }
    }

    /// The offsets that it fills, in runs that are contiguous in memory too.
    /// A named section fills its gaps with zeros, while a block leaves them alone.
    pub(crate) fn runs(&self) -> Vec<Range<usize>> {
        let size = self.bytes.len();
        if self.name.is_some() {
            let run = if self.placement.strided { HIDDEN_COLUMNS } else { size.max(1) };
            return (0..size).step_by(run).map(|start| start..size.min(start + run)).collect();
        }
        let starts = std::iter::once(0).chain(self.gaps.iter().map(|gap| gap.end));
        let ends = self.gaps.iter().map(|gap| gap.start).chain([size]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|it| !it.is_empty()).collect()
    }

    /// The addresses that nothing else may have, gaps included, when it lies at `address`.
    pub(crate) fn claims(&self, address: usize) -> Vec<Range<usize>> {
        let whole = address..address + self.bytes.len();
        if self.placement.strided {
            self.footprint(address).collect()
        } else {
            Vec::from_iter((!whole.is_empty()).then_some(whole))
        }
    }

    /// The addresses that it fills when it lies at `address`.
    pub(crate) fn footprint(&self, address: usize) -> impl Iterator<Item = Range<usize>> {
        self.runs().into_iter().map(move |offsets| {
            let start = address + self.distance(offsets.start);
            start..start + offsets.len()
        })
    }

    pub(crate) fn describe(&self, names: &Names) -> String {
        match self.name {
            Some(name) => format!("section `{}`", names.text(name)),
            None => format!("the block at {:04X}h", self.placement.address.unwrap_or(0)),
        }
    }
}

/// Spreads offsets over the hidden columns of the screen.
pub(crate) fn strided(offset: usize) -> usize {
    offset / HIDDEN_COLUMNS * LINE_STRIDE + offset % HIDDEN_COLUMNS
}

/// Bytes to fill in, in the section of the expression.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) expr: Expr,
    pub(crate) offset: u32,
    pub(crate) field: Field,
    /// The target of a jump or call.
    pub(crate) is_target: bool,
}

/// A little-endian number in the output.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(crate) width: u8,
    pub(crate) fit: Fit,
}

/// What becomes of a value that is too large for its field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    Refuse,
    /// Refuse it unless it is a negative number in 16 bits.
    Refuse16,
    /// The same, but any low byte may follow a high byte of FF.
    Loose16,
    Warn,
}

impl Field {
    #[inline(always)]
    pub(crate) fn check(self, value: i64, span: Span) -> Option<Fault> {
        if value as u64 <= 0xFF {
            return None;
        }
        let limit = 1i128 << (8 * self.width);
        let fits = (-limit / 2..limit).contains(&value.into())
            || self.fit == Fit::Refuse16 && value >> 7 == 0x1FF
            || self.fit == Fit::Loose16 && value >> 8 == 0xFF;
        (!fits).then(|| self.overflow(value, limit, span))
    }

    #[cold]
    fn overflow(self, value: i64, limit: i128, span: Span) -> Fault {
        let field = match self.width {
            1 => "a byte".to_owned(),
            2 => "a word".to_owned(),
            width => format!("{width} bytes"),
        };
        let (value, lowest, highest) = (number(value), -limit / 2, limit - 1);
        let fault =
            Fault::at(span, format!("{value} does not fit in {field}: {lowest} to {highest}"));
        if self.fit == Fit::Warn { fault.with_severity(Severity::Warning) } else { fault }
    }
}

/// A value that the pass had to have before it could be known.
pub(crate) struct Guess {
    pub(crate) expr: Expr,
    pub(crate) value: i64,
    /// How many faults there were by then. The later ones may follow from the guess.
    pub(crate) faults: usize,
}

/// An assertion, or something that the source wants said.
pub(crate) struct Message {
    pub(crate) span: Span,
    pub(crate) severity: Severity,
    /// The message is dropped if this holds.
    pub(crate) unless: Option<Expr>,
    pub(crate) parts: Vec<Part>,
}

pub(crate) enum Part {
    Text(Vec<u8>),
    Value(Expr),
}

/// A statement, for the listing and the map from addresses to lines.
pub(crate) struct Row {
    pub(crate) span: Span,
    pub(crate) text: Box<[u8]>,
    pub(crate) place: SectionOffset,
    pub(crate) size: usize,
    pub(crate) is_code: bool,
    /// The address that a `phase` gives it.
    pub(crate) phased: Option<u16>,
}

/// A use of a symbol or a macro, for an editor.
pub(crate) struct Mention {
    pub(crate) span: Span,
    pub(crate) name: Name,
    /// `None` for a macro.
    pub(crate) scope: Option<ScopeId>,
}

impl Object {
    /// Starts a piece of `section`. It follows the last piece of `after` in the text.
    pub(crate) fn open_piece(&mut self, section: SectionId, span: Span, after: SectionId) {
        let (index, before) = (self.pieces.len(), &self.sections[after]);
        let next = Some((index, before.bytes.len()));
        let includes = |span: Span| {
            self.sources.chain(span).filter(|it| matches!(it.1, Cause::Include)).count()
        };
        let piece = &self.pieces[before.last_piece];
        // Of the files that are included in a row, the first is next.
        let is_further_file = piece.next.is_some_and(|(_, size)| size == before.bytes.len())
            && includes(span) > piece.span.map_or(0, includes);
        if !is_further_file {
            self.pieces[before.last_piece].next = next;
        }
        let offset = self.sections[section].bytes.len() as u32;
        self.pieces.push(Piece { section, offset, span: Some(span), next: None });
        self.sections[section].last_piece = index;
    }

    /// How many includes lead to the file that opens a section.
    pub(crate) fn include_depth(&self, id: SectionId) -> usize {
        let chain = self.sections[id].span.into_iter().flat_map(|span| self.sources.chain(span));
        chain.filter(|(_, cause)| matches!(cause, Cause::Include)).count()
    }

    /// The byte of a section with a fixed address that lies at `address`.
    pub(crate) fn fixed_place(&self, address: i64) -> Option<SectionOffset> {
        SectionId::all(self.sections.len()).rev().find_map(|id| {
            let section = &self.sections[id];
            let offset = usize::try_from(address - i64::from(section.placement.address?)).ok()?;
            (offset < section.bytes.len())
                .then_some(SectionOffset { section: id, offset: offset as u32 })
        })
    }

    /// Keeps `fault`, unless another round of a loop or call of a macro has said the same.
    pub(crate) fn report(&mut self, fault: Fault) {
        self.abandoned |= fault.0.fatal;
        let is_info = fault.0.severity == Severity::Info;
        let count = &mut self.reported.counts[fault.0.severity as usize];
        if *count >= limits::MESSAGES && !fault.0.fatal {
            return;
        }
        if let Some(span) = fault.0.span.filter(|_| !is_info) {
            let place = |span| {
                let (file, range) = self.sources.locate(span);
                (Rc::as_ptr(file).addr(), range.start)
            };
            let calls = self.sources.chain(span).map(|(call, _)| place(call));
            let new_words = self.reported.words.insert((place(span), fault.0.message.clone()));
            let new_path = self.reported.paths.insert(calls.chain([place(span)]).collect());
            if !new_words || !new_path && self.sources.is_expanded(span) {
                return;
            }
        }
        *count += 1;
        self.faults.push(fault);
    }

    /// Whether further errors would be dropped, so that polishing them is wasted.
    pub(crate) fn has_enough_errors(&self) -> bool {
        self.reported.counts[Severity::Error as usize] >= limits::MESSAGES
    }
}

/// A file and an offset in it.
type Spot = (usize, usize);

#[derive(Default)]
pub(crate) struct Reported {
    counts: [usize; 3],
    words: FxHashSet<(Spot, String)>,
    paths: FxHashSet<Vec<Spot>>,
}
