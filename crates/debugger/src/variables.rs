//! Labels of data as variables: how large each is, and what it is made of.
//!
//! Assembly declares no types. They are read off the statement that makes the data, and off the
//! way in which the code uses it.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use asm::SymbolKind;
use emulator::Machine;
use hardware::screen::HIDDEN_COLUMNS;
use itertools::Itertools;

use crate::expression::{fitted, full_names, number};
use crate::{Debugger, Error, SourceMap, Statement, syntax};

/// How many of its parts the one line about a variable shows.
const SHOWN_PARTS: usize = 8;

#[derive(Clone, Debug)]
pub struct Variable {
    /// Within what it is a part of: `y`, or `[2]`.
    pub name: String,
    /// As an expression names it: `fruits[2].y`.
    pub path: String,
    pub address: u16,
    shape: Shape,
}

#[derive(Clone, Debug)]
enum Shape {
    Byte,
    Word,
    Array(Arc<Shape>, usize),
    Struct(Arc<Record>),
}

#[derive(Debug)]
struct Record {
    name: String,
    size: usize,
    /// Names and offsets.
    fields: Vec<(String, usize, Shape)>,
}

/// All that a program has.
pub struct Variables {
    /// By name, each with the file that defines it.
    all: Vec<(Variable, Arc<str>)>,
    structs: HashMap<String, Shape>,
}

impl Variable {
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    pub fn addresses(&self) -> RangeInclusive<u16> {
        span(self.address, self.size())
    }

    /// Unless it has parts.
    pub fn bits(&self) -> Option<usize> {
        matches!(self.shape, Shape::Byte | Shape::Word).then(|| 8 * self.size())
    }

    /// The number of its elements, if it is an array.
    pub fn length(&self) -> Option<usize> {
        if let Shape::Array(_, count) = self.shape { Some(count) } else { None }
    }

    pub fn type_name(&self) -> String {
        self.shape.name()
    }

    /// Its fields or elements.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        (0..).map_while(|index| {
            let (name, joint, offset, shape) = match &self.shape {
                Shape::Array(element, count) if index < *count => {
                    (format!("[{index}]"), "", index * element.size(), &**element)
                }
                Shape::Struct(record) => {
                    let (name, offset, shape) = record.fields.get(index)?;
                    (name.clone(), ".", *offset, shape)
                }
                _ => return None,
            };
            let (path, address) =
                (format!("{}{joint}{name}", self.path), self.address.wrapping_add(offset as u16));
            Some(Self { name, path, address, shape: shape.clone() })
        })
    }

    /// Its value in one line.
    pub fn show(&self, machine: &Machine) -> String {
        match self.bits() {
            Some(bits) => number(self.value(machine).into(), bits),
            None => self.summary(machine, true),
        }
    }

    fn value(&self, machine: &Machine) -> u16 {
        if self.size() == 1 {
            machine.read(self.address).into()
        } else {
            machine.read_word(self.address)
        }
    }

    fn summary(&self, machine: &Machine, is_outermost: bool) -> String {
        let is_array = self.length().is_some();
        let (open, close) = if is_array { ('[', ']') } else { ('{', '}') };
        if self.bits().is_some() {
            return self.value(machine).to_string();
        } else if !is_outermost {
            return format!("{open}...{close}");
        }
        let part = |(index, part): (usize, Self)| match index {
            SHOWN_PARTS => "...".to_owned(),
            _ if is_array => part.summary(machine, false),
            _ => format!("{}: {}", part.name, part.summary(machine, false)),
        };
        format!(
            "{open}{}{close}",
            self.parts().take(SHOWN_PARTS + 1).enumerate().map(part).join(", ")
        )
    }

    /// Itself, or the part of it, that `path` names.
    fn find(&self, path: &str) -> Option<Self> {
        match path.strip_prefix(&self.path)? {
            "" => Some(self.clone()),
            rest if rest.starts_with(['.', '[']) => self.parts().find_map(|part| part.find(path)),
            _ => None,
        }
    }

    fn contains(&self, address: u16) -> bool {
        usize::from(address.wrapping_sub(self.address)) < self.size()
    }
}

impl Shape {
    /// As many of `self` as fit into `size` bytes, or else those bytes.
    fn filling(self, size: usize) -> Self {
        match size.checked_div(self.size()) {
            Some(1) => self,
            Some(count @ 2..) => Self::Array(self.into(), count),
            _ if size == 1 => Self::Byte,
            _ => Self::Array(Self::Byte.into(), size),
        }
    }

    /// What `ds size` most likely is.
    fn plain(size: usize) -> Self {
        if size == 2 { Self::Word } else { Self::Byte.filling(size) }
    }

    /// `fields` are as in [`asm::Struct`], with offsets from `start` on.
    fn of_struct(name: &str, fields: &[(&str, usize)], start: usize, end: usize) -> Self {
        let inside = |owner: &str| {
            let inner = fields.iter().filter_map(|&(name, offset)| {
                Some((name.strip_prefix(owner)?.strip_prefix('.')?, offset))
            });
            inner.collect_vec()
        };
        let own = fields.iter().filter(|(name, _)| !name.contains('.'));
        let field = |&(name, offset): &(&str, usize)| {
            let next = own.clone().map(|it| it.1).filter(|&it| it > offset).min().unwrap_or(end);
            let shape = match &inside(name)[..] {
                [] => Self::plain(next.saturating_sub(offset)),
                inner => Self::of_struct("struct", inner, offset, next),
            };
            (name.to_owned(), offset - start, shape)
        };
        let fields = own.clone().map(field).filter(|(.., shape)| shape.size() > 0).collect();
        Self::Struct(Arc::new(Record { name: name.to_owned(), size: end - start, fields }))
    }

    fn size(&self) -> usize {
        match self {
            Self::Byte => 1,
            Self::Word => 2,
            Self::Array(element, count) => element.size() * count,
            Self::Struct(record) => record.size,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Byte => "byte".to_owned(),
            Self::Word => "word".to_owned(),
            Self::Array(element, count) => format!("{}[{count}]", element.name()),
            Self::Struct(record) => record.name.clone(),
        }
    }
}

impl Variables {
    pub fn new(map: &SourceMap) -> Self {
        let program = map.info().program();
        let mut structs = HashMap::new();
        for asm::Struct { name, size, fields } in &program.structs {
            let fields = fields.iter().map(|(name, offset)| (&**name, *offset)).collect_vec();
            let shape = Shape::of_struct(name, &fields, 0, *size);
            // Inside its scope, it goes by the end of its name.
            structs
                .extend(name.rsplit_once('.').map(|(_, short)| (short.to_owned(), shape.clone())));
            structs.insert(name.clone(), shape);
        }
        let mut variables = Self { all: Vec::new(), structs };
        let used_as = variables.uses(map);
        let labels = program.symbols().filter(|it| it.kind == SymbolKind::Label);
        let labels =
            labels.map(|it| (it.section, (it.value as usize, it.name))).sorted().into_group_map();
        for (section, run) in map.runs() {
            let labels = labels.get(&Some(section)).map_or(&[][..], Vec::as_slice);
            for (index, &(start, name)) in labels.iter().enumerate() {
                let next = labels[index..]
                    .iter()
                    .map(|it| it.0)
                    .find(|&it| it > start)
                    .unwrap_or(usize::MAX);
                let rest = &run[run.partition_point(|it| it.range().start < start)..];
                let data = rest.iter().take_while(|it| !it.line.is_code && it.range().start < next);
                let (Some(first), Some(last)) = (data.clone().next(), data.last()) else {
                    continue;
                };
                if first.range().start != start {
                    continue;
                }
                let most =
                    if program.sections[section].strided { HIDDEN_COLUMNS } else { usize::MAX };
                let size = most.min(last.range().end - start);
                let shape = variables.shape_of(first, used_as.get(name), size);
                let (name, path) = (name.to_owned(), name.to_owned());
                variables.all.push((
                    Variable { name, path, address: start as u16, shape },
                    first.line.file.clone(),
                ));
            }
        }
        variables.all.sort_by(|a, b| a.0.name.cmp(&b.0.name));
        variables
    }

    /// By name, each with the file that defines it.
    pub fn all(&self) -> impl Iterator<Item = (&Variable, &str)> {
        self.all.iter().map(|(variable, file)| (variable, &**file))
    }

    /// Those that the instructions of the routine at `place` name.
    pub fn used_at(&self, place: u16, debugger: &Debugger) -> Vec<&Variable> {
        let (map, machine) = (debugger.map(), debugger.machine());
        let Some((statement, routine)) = map.at(place, machine).zip(map.routine(place, machine))
        else {
            return Vec::new();
        };
        let near = map
            .statements()
            .iter()
            .filter(|it| it.line.is_code && it.line.section == statement.line.section);
        let code = near.filter(|it| map.routine(it.line.run_address, machine) == Some(routine));
        let names = code.flat_map(|it| syntax::tokens(&it.text)).unique();
        let variables = names.filter_map(|name| {
            let owner = name.split('.').next().filter(|it| !it.is_empty()).unwrap_or(name);
            let mut names = full_names(name, map.info(), place).chain([owner.to_owned()]);
            names.find_map(|name| self.named(&name))
        });
        variables.unique_by(|it| &it.name).collect()
    }

    /// The variable that `text` names, such as `fruits[2].y`, or makes, such as `hl as Fruit`.
    pub fn find(
        &self,
        text: &str,
        place: u16,
        debugger: &Debugger,
    ) -> Result<Option<Variable>, Error> {
        let text = text.trim();
        let Some(cast) = syntax::cast(text) else {
            let mut paths = full_names(text, debugger.map().info(), place);
            return Ok(paths.find_map(|path| self.with_path(&path)));
        };
        let shape = match cast.kind {
            "byte" => Shape::Byte,
            "word" => Shape::Word,
            name => self.structs.get(name).cloned().ok_or_else(|| {
                let names =
                    self.structs.keys().map(String::as_str).sorted().chain(["byte", "word"]);
                let cause = format!("`{name}` is no type; {}", ron_file::suggestion(name, names));
                Error::Expression { text: text.to_owned(), cause }
            })?,
        };
        let shape =
            cast.count.map_or(shape.clone(), |count| Shape::Array(shape.into(), count.into()));
        let address = fitted(debugger.evaluate(cast.address, place)?, 16)?;
        Ok(Some(Variable { name: text.to_owned(), path: text.to_owned(), address, shape }))
    }

    /// The byte or word of a variable that starts at `address`.
    pub fn at(&self, address: u16) -> Option<Variable> {
        let mut found = self.all.iter().map(|it| &it.0).find(|it| it.contains(address))?.clone();
        while found.bits().is_none() {
            let part = found.parts().find(|part| part.contains(address))?;
            found = part;
        }
        Some(found).filter(|it| it.address == address)
    }

    /// A variable or a part of one, by its full name.
    pub(crate) fn with_path(&self, path: &str) -> Option<Variable> {
        self.all.iter().rev().find_map(|(variable, _)| variable.find(path))
    }

    fn named(&self, name: &str) -> Option<&Variable> {
        Some(&self.all[self.all.binary_search_by_key(&name, |it| &it.0.name).ok()?].0)
    }

    /// The labels to which the code adds a field, as in `man + Actor.y`, with that struct.
    fn uses<'a>(&self, map: &'a SourceMap) -> HashMap<&'a str, Shape> {
        let mut uses = HashMap::new();
        for statement in map.statements().iter().filter(|it| it.text.contains('+')) {
            for (label, sign, field) in syntax::tokens(&statement.text).into_iter().tuple_windows()
            {
                if let Some(shape) = self.struct_of_field(field).filter(|_| sign == "+") {
                    uses.entry(label).or_insert_with(|| shape.clone());
                }
            }
        }
        uses
    }

    fn struct_of_field(&self, field: &str) -> Option<&Shape> {
        field.match_indices('.').find_map(|(dot, _)| self.structs.get(&field[..dot]))
    }

    fn shape_of(&self, first: &Statement, used_as: Option<&Shape>, size: usize) -> Shape {
        let (tokens, is_reserved) =
            (syntax::tokens(&first.text), first.is_any_of(&["ds", "defs", "block"]));
        let instance = tokens.iter().take(3).find_map(|&token| self.structs.get(token));
        let sizes = tokens.iter().filter(|token| is_reserved && token.ends_with(".size"));
        let record =
            instance.or(sizes.filter_map(|token| self.struct_of_field(token)).next()).or(used_as);
        match record {
            Some(record) => record.clone().filling(size),
            None if first.is_any_of(&["dw", "defw", "word"]) => Shape::Word.filling(size),
            None if is_reserved => Shape::plain(size),
            None => Shape::Byte.filling(size),
        }
    }
}

/// `size` bytes from `first` on, but at least one, and none past the end of memory.
pub fn span(first: u16, size: usize) -> RangeInclusive<u16> {
    first..=(usize::from(first) + size.max(1) - 1).min(u16::MAX.into()) as u16
}
