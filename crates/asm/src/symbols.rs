//! The symbol table and its scopes.
//!
//! A symbol is its full name: `.loop` after `draw` in the scope `gfx` is `gfx.draw.loop`.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use crate::SymbolKind;
use crate::expression::Expr;
use crate::names::{Name, Names};
use crate::object::{SectionId, SectionOffset};
use crate::source::Span;

/// Marks a name that the assembler made unique. No source needs to spell one.
pub(crate) const GENERATED: u8 = b'`';

#[derive(Clone, Copy, Default)]
pub(crate) enum Definition {
    #[default]
    None,
    Number(i64),
    Offset(SectionId, u32),
    /// An index into the object's formulas.
    Formula(u32),
    /// An index into the pass's strings, and for a single character its code.
    Text(u32, Option<u8>),
    /// The value of a keyword, such as a register in DRI's ASM, unless the source defines the name.
    Fallback(i64),
    /// Its statement had an error, which its uses should not repeat.
    Failed,
}

/// A symbol whose value the linker works out.
#[derive(Clone, Copy)]
pub(crate) struct Formula {
    pub(crate) recipe: Recipe,
    /// The best value that the pass could tell.
    pub(crate) estimate: i64,
}

#[derive(Clone, Copy)]
pub(crate) enum Recipe {
    Expression(Expr),
    Size(SectionId),
    /// The clocks between two labels, which are the two nodes of the expression.
    Clocks(Expr),
    /// Whether anything refers to the symbol that is the expression.
    Used(Expr),
    /// Whether that symbol is defined anywhere.
    Exists(Expr),
    /// Whether it is a label in a section that is kept.
    Linked(Expr),
    /// Whether the program has a character from the first code point to the second in quotes.
    Quoted(u32, u32),
}

/// A large source is mostly these, so they hold no `Option` that would make them longer.
#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    pub(crate) definition: Definition,
    pub(crate) kind: SymbolKind,
    pub(crate) used: bool,
    span: Span,
    section: SectionId,
    offset: u32,
}

const _: () = assert!(size_of::<Symbol>() == 32);

/// No text has the position 0.
const NOWHERE: Span = Span { start: 0, end: 0 };
const UNSEEN: Symbol = Symbol::built_in(Definition::None);

impl Symbol {
    pub(crate) const fn new(kind: SymbolKind, definition: Definition, span: Span) -> Self {
        Self { definition, kind, used: false, span, section: SectionId(0), offset: 0 }
    }

    /// A constant that the caller or the assembler defines.
    pub(crate) const fn built_in(definition: Definition) -> Self {
        Self::new(SymbolKind::Constant, definition, NOWHERE)
    }

    /// Makes it the label of the bytes at `place`.
    pub(crate) fn labelling(self, SectionOffset { section, offset }: SectionOffset) -> Self {
        Self { kind: SymbolKind::Label, section, offset, ..self }
    }

    /// Where the source defines it.
    pub(crate) fn span(&self) -> Option<Span> {
        (self.span != NOWHERE).then_some(self.span)
    }

    /// Where the bytes after a label lie.
    pub(crate) fn place(&self) -> Option<SectionOffset> {
        (self.kind == SymbolKind::Label)
            .then_some(SectionOffset { section: self.section, offset: self.offset })
    }

    pub(crate) fn is_defined(&self) -> bool {
        !matches!(self.definition, Definition::None | Definition::Fallback(_))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ScopeId(u32);

impl ScopeId {
    pub(crate) const GLOBAL: Self = Self(0);
}

struct Scope {
    /// What the names in it start with, with the final dot.
    prefix: Vec<u8>,
    /// Where to look next.
    outer: ScopeId,
    case_sensitive: bool,
}

#[derive(Default)]
pub(crate) struct Symbols {
    pub(crate) names: Names,
    /// Only the names that were ever looked at as symbols have an entry.
    table: Vec<Symbol>,
    /// By name, the values after the pass before. Most programs need only one pass, and none of these.
    earlier: Vec<Option<i64>>,
    /// All but the global one.
    scopes: Vec<Scope>,
}

impl Symbols {
    /// Forgets all definitions.
    pub(crate) fn start_pass(&mut self) {
        self.table.clear();
        self.scopes.clear();
    }

    /// Keeps the `value` of each symbol as a guess for the next pass.
    pub(crate) fn remember(&mut self, value: impl Fn(Definition) -> Option<i64>) {
        self.earlier = self.table.iter().map(|symbol| value(symbol.definition)).collect();
    }

    pub(crate) fn earlier(&self, name: Name) -> Option<i64> {
        *self.earlier.get(name.index())?
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Name, &Symbol)> {
        self.names.all().zip(&self.table)
    }

    pub(crate) fn defined_names(&self) -> Vec<Cow<'_, str>> {
        self.iter().filter(|it| it.1.is_defined()).map(|it| self.names.text(it.0)).collect()
    }

    /// The names, and the symbols in the order of their names.
    pub(crate) fn into_parts(self) -> (Names, Vec<Symbol>) {
        (self.names, self.table)
    }

    pub(crate) fn open_scope(
        &mut self,
        name: Name,
        outer: ScopeId,
        case_sensitive: bool,
    ) -> ScopeId {
        let prefix = [self.names.bytes(name), b"."].concat();
        self.scopes.push(Scope { prefix, outer, case_sensitive });
        ScopeId(self.scopes.len() as u32)
    }

    /// The full name of `name` when it is defined in `scope`.
    #[inline]
    pub(crate) fn qualify(&mut self, name: Name, scope: ScopeId) -> Name {
        let Some(scope) = self.scope(scope) else { return name };
        let (full, case_sensitive) = (self.spell(name, scope), scope.case_sensitive);
        self.names.intern(&full, case_sensitive)
    }

    /// The full name of the innermost symbol `name` that is defined, or else the global one.
    #[inline]
    pub(crate) fn look_up(&self, name: Name, from: ScopeId) -> Name {
        if from == ScopeId::GLOBAL {
            return name;
        }
        self.innermost(name, from, |full| self[full].is_defined())
    }

    /// The symbol that `name` stands for in the scope `from`.
    pub(crate) fn seen_from(&self, name: Name, from: ScopeId) -> &Symbol {
        &self[self.look_up(name, from)]
    }

    pub(crate) fn innermost(
        &self,
        name: Name,
        from: ScopeId,
        wanted: impl Fn(Name) -> bool,
    ) -> Name {
        let mut scopes = std::iter::successors(self.scope(from), |scope| self.scope(scope.outer));
        let within =
            |scope: &Scope| self.names.find(&self.spell(name, scope), scope.case_sensitive);
        scopes.find_map(|scope| within(scope).filter(|&full| wanted(full))).unwrap_or(name)
    }

    #[inline]
    fn scope(&self, id: ScopeId) -> Option<&Scope> {
        self.scopes.get((id.0 as usize).checked_sub(1)?)
    }

    fn spell(&self, name: Name, scope: &Scope) -> Vec<u8> {
        [&scope.prefix, self.names.bytes(name)].concat()
    }
}

impl Index<Name> for Symbols {
    type Output = Symbol;

    #[inline]
    fn index(&self, name: Name) -> &Symbol {
        self.table.get(name.index()).unwrap_or(&UNSEEN)
    }
}

impl IndexMut<Name> for Symbols {
    #[inline(always)]
    fn index_mut(&mut self, name: Name) -> &mut Symbol {
        if name.index() >= self.table.len() {
            // New names come one by one, and filling a few entries ahead spares them this step.
            self.table.resize((name.index() + 1).next_multiple_of(64), UNSEEN);
        }
        &mut self.table[name.index()]
    }
}

/// A name for a message, without what made it unique.
pub(crate) fn shown(names: &Names, name: Name) -> String {
    let bytes = names.bytes(name);
    let end = memchr::memchr(GENERATED, bytes).unwrap_or(bytes.len());
    crate::diagnostic::printable(&bytes[..end.min(200)])
}

/// The name of the symbol behind `sizeof` or `startof`.
pub(crate) fn of_section(section: &[u8], is_size: bool) -> Vec<u8> {
    [section, &[GENERATED], if is_size { b"size" } else { b"start" }].concat()
}
