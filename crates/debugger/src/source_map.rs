//! From addresses to statements, and from lines to addresses.
//!
//! Overlays and start-up code share addresses, so the machine's memory decides which is there.

use std::collections::HashMap;
use std::ops::Range;
use std::{iter, ptr};

use asm::{Line, Origin, OriginKind};
use emulator::{Machine, Symbols};
use itertools::Itertools;
use runner::DebugInfo;

use crate::Error;
use crate::breakpoints::Spot;

/// Stored bytes count as present, rather than variables at their address, if this share is there.
const LEAST_PRESENT: f32 = 0.5;

pub struct SourceMap {
    info: DebugInfo,
    /// Those that take memory, in the order of the source.
    statements: Vec<Statement>,
    blocks: Vec<Block>,
    /// By section.
    routines: HashMap<Option<usize>, Symbols>,
}

pub struct Statement {
    pub line: Line,
    /// With the arguments of macros in their places.
    pub text: String,
    /// The macro calls that it stems from, outermost first.
    pub(crate) expansions: Vec<Expansion>,
    /// For how many of the innermost of those it is the first instruction.
    pub(crate) opens: usize,
}

/// Tells one call of a macro from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Expansion(usize);

/// A section, or the part of it that one `phase` moves.
struct Block {
    section: usize,
    range: Range<usize>,
    /// Indices of statements, by address.
    statements: Vec<usize>,
}

impl Statement {
    /// Where it is when it runs.
    pub(crate) fn range(&self) -> Range<usize> {
        let start = usize::from(self.line.run_address);
        start..start + self.line.size
    }

    /// Its own line, and then each macro call that led to it, each with the macro that it is in.
    pub(crate) fn levels(&self) -> impl Iterator<Item = (&str, u32, Option<&str>)> {
        let calls = macro_calls(&self.line).map(|(call, _)| (&*call.file, call.line));
        let macros = macro_calls(&self.line).map(|(_, name)| Some(name)).chain([None]);
        let places = iter::once((&*self.line.file, self.line.line)).chain(calls);
        places.zip(macros).map(|((file, line), name)| (file, line, name))
    }

    /// Whether its operation is one of `directives`.
    pub(crate) fn is_any_of(&self, directives: &[&str]) -> bool {
        let is_one = |word: &str| directives.iter().any(|it| it.eq_ignore_ascii_case(word));
        // Only a label and its colon can stand before it.
        crate::syntax::tokens(&self.text).into_iter().take(3).any(is_one)
    }
}

impl SourceMap {
    pub fn new(info: DebugInfo) -> Self {
        let (mut statements, mut blocks) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        let mut before = Vec::new();
        for (line, text) in info.program().statements().filter(|(line, _)| line.size > 0) {
            let Some(section) = line.section else { continue };
            let calls = macro_calls(line).map(|(call, _)| Expansion(ptr::from_ref(call).addr()));
            let mut expansions = calls.collect_vec();
            expansions.reverse();
            let opens = expansions.len() - shared_length(&expansions, &before);
            if line.is_code {
                before.clone_from(&expansions);
            }
            let moved_by = line.run_address.wrapping_sub(line.address);
            blocks.entry((section, moved_by)).or_default().push(statements.len());
            statements.push(Statement {
                line: line.clone(),
                text: text.to_owned(),
                expansions,
                opens,
            });
        }
        let blocks = blocks.into_iter().sorted().map(|((section, _), mut indices)| {
            indices.sort_by_key(|&index| statements[index].line.run_address);
            let [first, last] = [0, indices.len() - 1].map(|it| statements[indices[it]].range());
            Block { section, range: first.start..last.end, statements: indices }
        });
        let labels = info.global_labels().map(|it| (it.section, (it.name, it.value as u16)));
        let routines =
            labels.into_group_map().into_iter().map(|(key, it)| (key, it.into_iter().collect()));
        Self { blocks: blocks.collect(), routines: routines.collect(), statements, info }
    }

    pub fn info(&self) -> &DebugInfo {
        &self.info
    }

    pub fn has_sources(&self) -> bool {
        !self.statements.is_empty()
    }

    /// The names of the files that have statements.
    pub fn files(&self) -> Vec<&str> {
        self.info.program().statements().map(|(line, _)| &*line.file).dedup().unique().collect()
    }

    /// The statement whose bytes the CPU now sees at `address`.
    pub fn at(&self, address: u16, machine: &Machine) -> Option<&Statement> {
        self.index_at(address, machine).map(|index| &self.statements[index])
    }

    pub(crate) fn index_at(&self, address: u16, machine: &Machine) -> Option<usize> {
        let blocks = self.blocks.iter().filter(|_| !machine.is_rom(address));
        let found = blocks.filter_map(|block| Some((block, self.index_in(block, address)?)));
        let found = found.collect_vec();
        if let [(_, only)] = found[..] {
            return Some(only);
        }
        let ranges = found.iter().map(|(block, _)| block.range.clone());
        let shared = ranges.reduce(|a, b| a.start.max(b.start)..a.end.min(b.end))?;
        let rated =
            found.iter().map(|&(block, index)| (self.presence(block, &shared, machine), index));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }

    /// The routine or the data in which `address` now lies, and where that starts.
    pub(crate) fn routine(&self, address: u16, machine: &Machine) -> Option<(&str, u16)> {
        let Some(statement) = self.at(address, machine) else {
            return self.info.routines().containing(address).filter(|_| !machine.is_rom(address));
        };
        self.routines.get(&statement.line.section)?.containing(address)
    }

    /// `name`, `name+5`, or the bare address.
    pub fn describe(&self, address: u16, machine: &Machine) -> String {
        Symbols::from_iter(self.routine(address, machine)).describe(address)
    }

    pub(crate) fn statements(&self) -> &[Statement] {
        &self.statements
    }

    /// The statements of each section, by address. A `phase` is a run of its own.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, Vec<&Statement>)> {
        let statements =
            |block: &Block| block.statements.iter().map(|&it| &self.statements[it]).collect();
        self.blocks.iter().map(move |block| (block.section, statements(block)))
    }

    /// As the assembler wrote them. Variables have none.
    pub(crate) fn bytes_of(&self, Statement { line, .. }: &Statement) -> &[u8] {
        let section = line.section.map(|index| &self.info.program().sections[index]);
        let bytes = section.and_then(|it| it.bytes.get(usize::from(line.address - it.address)..));
        bytes.and_then(|bytes| bytes.get(..line.size)).unwrap_or_default()
    }

    /// The file that a user calls `name`: its whole path, or any end of that.
    pub(crate) fn file(&self, name: &str) -> Result<&str, Error> {
        let (files, wanted) = (self.files(), name.replace('\\', "/").to_lowercase());
        let wanted = wanted.trim_start_matches("./");
        let ends_with =
            |long: &str, short: &str| long.strip_suffix(short).is_some_and(|it| it.ends_with('/'));
        let matching = |is_it: &dyn Fn(&str) -> bool| {
            files.iter().copied().filter(|it| is_it(&it.to_lowercase())).collect_vec()
        };
        let longer =
            matching(&|file| ends_with(wanted, file)).into_iter().max_by_key(|it| it.len());
        match (
            &matching(&|file| file == wanted)[..],
            &matching(&|file| ends_with(file, wanted))[..],
            longer,
        ) {
            (&[file, ..], ..) | ([], &[file], _) | ([], [], Some(file)) => Ok(file),
            ([], [], None) => {
                let names = files.iter().flat_map(|&it| [it, it.rsplit('/').next().unwrap_or(it)]);
                let help = match ron_file::nearest(name, names) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => {
                        "lines are known for the files that a project or a source reads".to_owned()
                    }
                };
                Err(Error::NoFile { name: name.to_owned(), help })
            }
            ([], several, _) => {
                let files = several.iter().map(|&it| it.to_owned()).collect();
                Err(Error::SeveralFiles { name: name.to_owned(), files })
            }
        }
    }

    /// The first line from `line` on that makes bytes, and each place where its code starts.
    pub(crate) fn spots(&self, file: &str, line: u32) -> Result<(u32, Vec<Spot>), Error> {
        let no_code = |why| Error::NoCode { file: file.to_owned(), line, why };
        let sized = || self.info.program().statements().map(|it| it.0).filter(|it| it.size > 0);
        let places = sized().flat_map(|it| {
            let calls = macro_calls(it).map(|(call, _)| (&call.file, call.line));
            calls.chain([(&it.file, it.line)])
        });
        let next = places.filter(|it| it.1 >= line && **it.0 == *file).map(|it| it.1).min();
        let next = next.ok_or_else(|| no_code("has no code at it or after it"))?;
        let code = self.statements.iter().enumerate().filter(|(_, it)| it.line.is_code);
        let spots = code.filter_map(|(index, it)| {
            let hidden =
                it.levels().take(it.opens + 1).position(|it| (it.0, it.1) == (file, next))?;
            Some(Spot { address: it.line.run_address, statement: Some(index), hidden })
        });
        match spots.collect_vec() {
            spots if !spots.is_empty() => Ok((next, spots)),
            _ if sized().any(|it| it.is_code && it.stems_from(file, next)) => {
                Err(no_code("is in code that the linker has dropped, as nothing uses it"))
            }
            _ => Err(no_code("is data, not code")),
        }
    }

    fn index_in(&self, block: &Block, address: u16) -> Option<usize> {
        let (address, range) =
            (usize::from(address), |index: usize| self.statements[index].range());
        let statements = Some(&block.statements).filter(|_| block.range.contains(&address))?;
        let before = statements.partition_point(|&index| range(index).start <= address);
        statements[..before].last().copied().filter(|&index| range(index).contains(&address))
    }

    /// The share of the block's bytes in `range` that are in memory.
    fn presence(&self, block: &Block, range: &Range<usize>, machine: &Machine) -> f32 {
        let statements = block.statements.iter().map(|&index| &self.statements[index]);
        let bytes = statements.flat_map(|it| it.range().zip(self.bytes_of(it)));
        let (mut all, mut present) = (0_u32, 0_u32);
        for (address, &byte) in bytes.filter(|(address, _)| range.contains(address)) {
            all += 1;
            present += u32::from(machine.read(address as u16) == byte);
        }
        if all == 0 { LEAST_PRESENT } else { present as f32 / all as f32 }
    }
}

/// Innermost first, each with the name of its macro.
fn macro_calls(line: &Line) -> impl Iterator<Item = (&Origin, &str)> {
    line.origins().filter_map(|origin| match &origin.kind {
        OriginKind::Macro(name) => Some((origin, &**name)),
        _ => None,
    })
}

/// How many expansions two statements are both in.
pub(crate) fn shared_length(a: &[Expansion], b: &[Expansion]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
