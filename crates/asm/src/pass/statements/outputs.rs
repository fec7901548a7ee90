//! The directives with which sjasmplus chooses the bytes of its output file.

use std::ops::Range;

use hardware::MEMORY_SIZE;

use super::position;
use crate::dialect::Output;
use crate::fault::{Fault, Outcome};
use crate::object::{Section, SectionId, SectionOffset};
use crate::pass::evaluator::emitter::Emitter;
use crate::pass::evaluator::lexer::Word;
use crate::pass::evaluator::{Evaluator, emitter};
use crate::source::Span;
use crate::syntax::{Cursor, arguments};

/// Where a Spectrum's memory is not empty at the start: attributes, variables, stack and graphics.
const SPECTRUM_PRESETS: [Range<usize>; 2] = [0x5800..0x5D5C, 0xFF58..MEMORY_SIZE];

#[derive(Default)]
pub(crate) struct Outputs {
    files: Vec<OutputFile>,
    is_spectrum: bool,
}

/// It holds the bytes that are written between two points of the source.
struct OutputFile {
    span: Span,
    contents: Contents,
    from: SectionOffset,
    /// `None` while it is open.
    to: Option<SectionOffset>,
}

#[derive(PartialEq)]
enum Contents {
    Stream(Output),
    /// These addresses, written or not.
    Memory(Range<usize>),
}

impl OutputFile {
    /// For each section, the offsets that are in the file.
    fn selection(&self, sections: &[Section]) -> Vec<Range<usize>> {
        let offsets = |(id, section): (SectionId, &Section)| {
            let size = section.bytes.len();
            let Some(address) = block_address(section) else { return 0..size };
            let offset_of = |place: SectionOffset| match place.section.0.cmp(&id.0) {
                std::cmp::Ordering::Less => 0,
                std::cmp::Ordering::Equal => place.offset as usize,
                std::cmp::Ordering::Greater => size,
            };
            let (mut start, mut end) = (offset_of(self.from), self.to.map_or(size, offset_of));
            if let Contents::Memory(addresses) = &self.contents {
                start = start.max(addresses.start.saturating_sub(address));
                end = end.min(addresses.end.saturating_sub(address));
            }
            if start < end { start..end } else { 0..0 }
        };
        SectionId::all(sections.len()).zip(sections).map(offsets).collect()
    }
}

impl Outputs {
    pub(crate) fn set_device(&mut self, name: &[u8]) {
        self.is_spectrum = name.to_ascii_lowercase().starts_with(b"zxspectrum");
    }

    pub(crate) fn start(
        &mut self,
        eval: &mut Evaluator,
        kind: Output,
        span: Span,
        cursor: &mut Cursor,
    ) -> Outcome {
        arguments::rest_of_statement(cursor, &eval.language);
        self.close(&mut eval.emitter, kind);
        let (contents, from) = (Contents::Stream(kind), eval.emitter.place());
        self.add(OutputFile { span, contents, from, to: None })
    }

    /// `outend`, or `hexend` with an optional entry point.
    pub(crate) fn end(
        &mut self,
        eval: &mut Evaluator,
        kind: Output,
        cursor: &mut Cursor,
    ) -> Outcome {
        self.close(&mut eval.emitter, kind);
        position::optional_entry(eval, cursor)
    }

    fn close(&mut self, emitter: &mut Emitter, kind: Output) {
        let here = emitter.place();
        for file in &mut self.files {
            if file.contents == Contents::Stream(kind) {
                file.to.get_or_insert(here);
            }
        }
    }

    /// `savebin path, address, size`. `savehex` may add an entry point.
    pub(crate) fn save_memory(
        &mut self,
        eval: &mut Evaluator,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome {
        arguments::argument(cursor, &eval.language)?;
        cursor.expect(b',')?;
        let start = usize::from(eval.expect_address(cursor)?);
        let end = match cursor.eat(b',').then(|| eval.size(cursor)).transpose()? {
            None | Some(0) => MEMORY_SIZE,
            Some(size) => MEMORY_SIZE.min(start + size),
        };
        if cursor.eat(b',') {
            position::optional_entry(eval, cursor)?;
        }
        let from = SectionOffset { section: SectionId::default(), offset: 0 };
        let (contents, to) = (Contents::Memory(start..end), Some(eval.emitter.place()));
        self.add(OutputFile { span: word.span, contents, from, to })
    }

    /// Leaves the bytes that the source has chosen.
    pub(crate) fn keep_chosen_bytes(&mut self, eval: &mut Evaluator) -> Outcome {
        for addresses in self.select(&mut eval.emitter.object.sections)? {
            let span = self.files[0].span;
            let empty = emitter::block(addresses.start as u16, Some(span), eval.language.rules);
            let zeros = Section { bytes: vec![0; addresses.len()], overwrites: true, ..empty };
            eval.emitter.add_section(zeros, span)?;
        }
        Ok(())
    }

    fn add(&mut self, file: OutputFile) -> Outcome {
        // One of each kind may well hold the same bytes, and more than that cannot be meant.
        const MOST: usize = 4;
        if self.files.len() == MOST {
            return Err(second_file(&self.files[0], &file));
        }
        self.files.push(file);
        Ok(())
    }

    /// Turns what is in no file into gaps, and gives the saved addresses that nothing has written.
    fn select(&self, sections: &mut [Section]) -> Outcome<Vec<Range<usize>>> {
        let Some((first, others)) = self.files.split_first() else { return Ok(Vec::new()) };
        let selection = first.selection(sections);
        if let Some(other) = others.iter().find(|it| it.selection(sections) != selection) {
            return Err(second_file(first, other));
        }
        let mut written = Vec::new();
        for (section, kept) in sections.iter_mut().zip(selection) {
            if let Some(address) = block_address(section) {
                let addresses = address + kept.start..address + kept.end;
                written.extend((!kept.is_empty()).then_some((addresses, section.span)));
                keep_only(section, kept);
            }
        }
        let mut unwritten = Vec::new();
        for file in &self.files {
            match &file.contents {
                Contents::Stream(Output::Hex) => {}
                Contents::Stream(Output::Bytes) => refuse_jump(file, &written)?,
                Contents::Memory(saved) => unwritten.extend(self.unwritten(file, saved, &written)?),
            }
        }
        Ok(unwritten)
    }

    fn unwritten(
        &self,
        file: &OutputFile,
        saved: &Range<usize>,
        written: &[(Range<usize>, Option<Span>)],
    ) -> Outcome<Vec<Range<usize>>> {
        let mut taken: Vec<_> = written.iter().map(|(addresses, _)| addresses.clone()).collect();
        taken.sort_by_key(|it| it.start);
        let (mut next, mut unwritten) = (saved.start, Vec::new());
        for range in taken.into_iter().chain(std::iter::once(saved.end..saved.end)) {
            unwritten.extend((next < range.start).then_some(next..range.start));
            next = next.max(range.end);
        }
        let is_preset = |range: &Range<usize>| {
            SPECTRUM_PRESETS.iter().any(|it| it.start < range.end && range.start < it.end)
        };
        if self.is_spectrum && unwritten.iter().any(is_preset) {
            let message = "saving the ZX Spectrum's own memory contents is not supported";
            return Err(Fault::at(file.span, message).with_help("use `device noslot64k`"));
        }
        Ok(unwritten)
    }
}

/// The address of a block that an `org` has started.
fn block_address(section: &Section) -> Option<usize> {
    section.placement.address.filter(|_| section.name.is_none()).map(usize::from)
}

fn keep_only(section: &mut Section, kept: Range<usize>) {
    let gaps = &mut section.gaps;
    gaps.extend([0..kept.start, kept.end..section.bytes.len()]);
    gaps.retain(|gap| !gap.is_empty());
    gaps.sort_by_key(|gap| gap.start);
    gaps.dedup_by(|next, gap| {
        let touches = next.start <= gap.end;
        gap.end = if touches { gap.end.max(next.end) } else { gap.end };
        touches
    });
}

/// In the original's file the bytes after a jump lie elsewhere than at their addresses.
fn refuse_jump(file: &OutputFile, written: &[(Range<usize>, Option<Span>)]) -> Outcome {
    let Some(pair) = written.windows(2).find(|pair| pair[0].0.end != pair[1].0.start) else {
        return Ok(());
    };
    let help = "use `disp` for code that is moved before it runs, \
                or remove `output` to have every byte at its address";
    Err(Fault::new(pair[1].1, "an `org` that jumps within an `output` file is not supported")
        .with_note(file.span, "the file starts here")
        .with_help(help))
}

fn second_file(first: &OutputFile, second: &OutputFile) -> Fault {
    Fault::at(second.span, "a second output file with other bytes is not supported")
        .with_note(first.span, "this is the first")
        .with_help("keep one `output` or `savebin`, or choose between them with `ifdef`")
}
