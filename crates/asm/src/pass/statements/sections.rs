//! Named sections, and the regions that the linker places them in.

use hardware::screen::LINE_STRIDE;
use rustc_hash::FxHashMap;

use crate::fault::{Fault, Outcome};
use crate::names::Name;
use crate::object::{Placement, Section, SectionId};
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::resolver::Label;
use crate::source::Span;
use crate::symbols::{Definition, Recipe, Symbol};
use crate::syntax::Cursor;
use crate::{Region, limits};

const ATTRIBUTES: [&str; 12] = [
    "at",
    "align",
    "nocross",
    "in",
    "keep",
    "overlay",
    "over",
    "with",
    "packed",
    "scratch",
    "stride",
    "reads_screen",
];

#[derive(Default)]
pub(crate) struct Sections {
    by_name: FxHashMap<Name, SectionId>,
    /// The regions that the source has described, in place of the caller's.
    own_regions: Vec<Name>,
}

impl Sections {
    /// A label on the line belongs to the section that it opens.
    pub(crate) fn section(
        &mut self,
        eval: &mut Evaluator,
        label: Option<Label>,
        cursor: &mut Cursor,
    ) -> Outcome {
        let opened = self.open_section(eval, cursor);
        eval.resolver().place_label(label);
        opened
    }

    fn open_section(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
        let word = eval.lexer().expect_word(cursor, "a name for the section")?;
        eval.emitter.refuse_in_phase(word.span)?;
        let name = eval.lexer().name(word);
        let mut section = Section::default();
        // The section is opened even after a bad attribute, lest its text land in the one before.
        let mut attributes = Ok(());
        while attributes.is_ok() && cursor.eat(b',') {
            attributes = attribute(eval, &mut section, cursor);
        }
        let placement = section.placement;
        if placement.over.is_none() && !section.companions.is_empty() {
            attributes = attributes.and(Err(Fault::at(word.span, "`with` needs `over`")));
        }
        if let Some(&known) = self.by_name.get(&name) {
            eval.emitter.go_on_in(known, word.span);
            let first = eval.emitter.current();
            if placement != Placement::default() && placement != first.placement {
                let fault =
                    Fault::at(word.span, "this section was opened before with other attributes");
                return Err(fault.with_note(first.span, "it was first opened here"));
            }
            first.companions.extend(section.companions);
            return attributes;
        }
        let id = self.add_named(eval, word.text, section, word.span)?;
        eval.emitter.go_on_in(id, word.span);
        if placement.packed {
            self.add_stream(eval, id, word.text, word.span)?;
        }
        attributes
    }

    fn add_named(
        &mut self,
        eval: &mut Evaluator,
        text: &[u8],
        section: Section,
        span: Span,
    ) -> Outcome<SectionId> {
        let name = eval.resolver().intern(text);
        let id = eval
            .emitter
            .add_section(Section { name: Some(name), span: Some(span), ..section }, span)?;
        self.by_name.insert(name, id);
        let (size, start) = (
            eval.resolver().section_symbol(true, text),
            eval.resolver().section_symbol(false, text),
        );
        eval.emitter.earlier_addresses[id] = eval.namespace.symbols.earlier(start).unwrap_or(0);
        eval.resolver().define(start, Symbol::built_in(Definition::Offset(id, 0)));
        eval.resolver().define_for_linker(size, Recipe::Size(id));
        Ok(id)
    }

    /// Adds the section that holds `unpacked` as a stream, and the symbols for unpacking it.
    fn add_stream(
        &mut self,
        eval: &mut Evaluator,
        unpacked: SectionId,
        name: &[u8],
        span: Span,
    ) -> Outcome {
        let stream = Section { packs: Some(unpacked), bytes: vec![0], ..Section::default() };
        let stream = self.add_named(eval, &[name, b".packed"].concat(), stream, span)?;
        for (id, start, size) in
            [(unpacked, ".start", ".size"), (stream, ".packed", ".packed_size")]
        {
            let [start, size] = [start, size]
                .map(|field| eval.resolver().intern(&[name, field.as_bytes()].concat()));
            eval.resolver().define_constant(start, Definition::Offset(id, 0), span);
            let estimate = eval.namespace.symbols.earlier(size).unwrap_or(0);
            let definition = eval.emitter.formula(Recipe::Size(id), estimate);
            eval.resolver().define_constant(size, definition, span);
        }
        Ok(())
    }

    /// `region name, first, last`
    pub(crate) fn region(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
        let word = eval.lexer().expect_word(cursor, "a name for the region")?;
        cursor.expect(b',')?;
        let first = eval.expect_address(cursor)?;
        cursor.expect(b',')?;
        let last = eval.constant_in(first.into()..=u16::MAX.into(), "a last address", cursor)?;
        let (id, name) = (eval.lexer().name(word), word.shown());
        let regions = &mut eval.emitter.object.regions;
        let index = regions.iter().position(|region| region.name == name).unwrap_or_else(|| {
            regions.push(Region { name, ranges: Vec::new() });
            regions.len() - 1
        });
        if !self.own_regions.contains(&id) {
            self.own_regions.push(id);
            regions[index].ranges.clear();
        }
        regions[index].ranges.push(first..=last as u16);
        if regions.iter().map(|region| region.ranges.len()).sum::<usize>() > limits::RANGES {
            return Err(Fault::at(
                word.span,
                format!("the regions have more than {} ranges", limits::RANGES),
            )
            .fatal());
        }
        Ok(())
    }
}

fn attribute(eval: &mut Evaluator, section: &mut Section, cursor: &mut Cursor) -> Outcome {
    let placement = &mut section.placement;
    let word = eval.lexer().expect_word(cursor, "an attribute")?;
    match &*word.text.to_ascii_lowercase() {
        b"at" => placement.address = Some(eval.expect_address(cursor)?),
        b"align" => {
            let step = eval.alignment(cursor)?;
            if !step.is_power_of_two() {
                return Err(Fault::at(
                    cursor.since(word.span.start),
                    "an alignment must be a power of two",
                ));
            }
            placement.align = Some(step);
        }
        b"nocross" => placement.nocross = true,
        b"in" => placement.region = Some(eval.lexer().expect_name(cursor, "the name of a region")?),
        b"keep" => placement.keep = true,
        b"overlay" => {
            placement.overlay = Some(eval.lexer().expect_name(cursor, "a name for the overlay")?)
        }
        b"over" => {
            placement.over = Some(eval.lexer().expect_name(cursor, "the name of a section")?)
        }
        b"with" => {
            section.companions.push(eval.lexer().expect_name(cursor, "the name of a section")?)
        }
        b"scratch" => placement.scratch = true,
        b"reads_screen" => placement.reads_screen = true,
        b"packed" => placement.packed = true,
        b"stride" => {
            let (stride, span) = eval.constant(cursor)?;
            if stride != LINE_STRIDE as i64 {
                return Err(Fault::at(
                    span,
                    format!("the only stride is {LINE_STRIDE}, that of the screen"),
                ));
            }
            placement.strided = true;
        }
        _ => {
            let shown = word.shown();
            let fault = Fault::at(word.span, format!("a section has no attribute `{shown}`"));
            return Err(fault.with_help(ron_file::suggestion(&shown, ATTRIBUTES)));
        }
    }
    Ok(())
}
