//! The symbol table and its scopes.
//!
//! A symbol is its full name: `.loop` after `draw` in the scope `gfx` is `gfx.draw.loop`.

use std::ops::{Index, IndexMut};

use crate::SymbolKind;
use crate::expression::Expr;
use crate::names::{Name, Names};
use crate::object::{Place, SectionId};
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
    pub(crate) name: Name,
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
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Symbol {
    pub(crate) definition: Definition,
    /// The value that the linker found. During a pass, that is the one from the pass before.
    pub(crate) settled: Option<i64>,
    /// `None` for the symbols that the caller or the assembler defines.
    pub(crate) span: Option<Span>,
    /// Where the bytes after a label lie.
    pub(crate) place: Option<Place>,
    pub(crate) kind: SymbolKind,
    pub(crate) used: bool,
}

impl Symbol {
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
    /// All but the global one.
    scopes: Vec<Scope>,
}

impl Symbols {
    /// Forgets everything but the settled values.
    pub(crate) fn start_pass(&mut self) {
        self.table
            .iter_mut()
            .for_each(|it| *it = Symbol { settled: it.settled, ..Symbol::default() });
        self.scopes.clear();
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Name, &Symbol)> {
        self.names.all().zip(&self.table)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Symbol> {
        self.table.iter_mut()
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

    /// The full name of the innermost symbol `name` that is `wanted`, or else the global one.
    #[inline]
    pub(crate) fn look_up(&self, name: Name, from: ScopeId, wanted: fn(&Symbol) -> bool) -> Name {
        if from == ScopeId::GLOBAL { name } else { self.look_up_in_scopes(name, from, wanted) }
    }

    fn look_up_in_scopes(&self, name: Name, from: ScopeId, wanted: fn(&Symbol) -> bool) -> Name {
        let mut scopes = std::iter::successors(self.scope(from), |scope| self.scope(scope.outer));
        let within =
            |scope: &Scope| self.names.find(&self.spell(name, scope), scope.case_sensitive);
        scopes.find_map(|scope| within(scope).filter(|&full| wanted(&self[full]))).unwrap_or(name)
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
        const UNSEEN: Symbol = Symbol {
            definition: Definition::None,
            settled: None,
            span: None,
            place: None,
            kind: SymbolKind::Constant,
            used: false,
        };
        self.table.get(name.index()).unwrap_or(&UNSEEN)
    }
}

impl IndexMut<Name> for Symbols {
    #[inline]
    fn index_mut(&mut self, name: Name) -> &mut Symbol {
        if name.index() >= self.table.len() {
            self.table.resize(name.index() + 1, Symbol::default());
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
