//! Scopes, and names that are exported from them.

use rustc_hash::FxHashMap;

use super::resolver::Resolver;
use crate::fault::{Fault, Outcome, too_long};
use crate::limits;
use crate::names::Name;
use crate::source::Span;
use crate::symbols::ScopeId;
use crate::syntax::Cursor;

#[derive(Default)]
pub(crate) struct Scopes {
    open: Vec<Open>,
    /// From the full name that a symbol would get, to the one that it gets instead.
    moved: FxHashMap<Name, Name>,
    /// From the full name of a symbol, to a second one for it.
    copied: FxHashMap<Name, Name>,
}

struct Open {
    id: ScopeId,
    name: Name,
    full_name: Name,
    span: Span,
    search_work: usize,
}

impl Scopes {
    /// From the innermost outwards, without the global one.
    pub(crate) fn open(&self) -> impl Iterator<Item = ScopeId> {
        self.open.iter().rev().map(|scope| scope.id)
    }

    /// The work for each byte of a statement of looking for its names in all the open scopes.
    #[inline]
    pub(crate) fn search_work(&self) -> usize {
        self.open.last().map_or(0, |scope| scope.search_work)
    }

    #[inline]
    pub(crate) fn current(&self) -> ScopeId {
        self.open.last().map_or(ScopeId::GLOBAL, |scope| scope.id)
    }
}

impl Resolver<'_> {
    pub(crate) fn open_scope(&mut self, cursor: &mut Cursor) -> Outcome {
        let word = self.lexer().expect_word(cursor, "a name for the scope")?;
        if self.namespace.scopes.open.len() == limits::SCOPES {
            return Err(Fault::at(
                word.span,
                format!("scopes nest more than {} deep", limits::SCOPES),
            )
            .fatal());
        }
        let (name, rules) = (self.lexer().name(word), &self.language.rules.names);
        let symbols = &mut self.namespace.symbols;
        let full_name = symbols.qualify(name, self.namespace.scopes.current());
        let length = symbols.names.bytes(full_name).len();
        if length > limits::NAME {
            return Err(too_long(word.span, "scope's full name", limits::NAME).fatal());
        }
        let outer =
            if rules.sees_outer_scopes { self.namespace.scopes.current() } else { ScopeId::GLOBAL };
        let id = symbols.open_scope(full_name, outer, rules.case_sensitive);
        self.emitter.work += limits::RECORD_WORK + length;
        let search_work = self.namespace.scopes.search_work() + 1 + length / 16;
        self.namespace.scopes.open.push(Open { id, name, full_name, span: word.span, search_work });
        self.namespace.owner = Some(full_name);
        Ok(())
    }

    pub(crate) fn close_scope(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        let closed =
            self.namespace.scopes.open.pop().ok_or_else(|| Fault::at(span, "no scope is open"))?;
        self.namespace.owner = self.namespace.scopes.open.last().map(|scope| scope.full_name);
        match self.lexer().word(cursor) {
            Some(word) if self.lexer().name(word) != closed.name => {
                let fault = Fault::at(word.span, "this is not the name of the open scope");
                Err(fault.with_note(closed.span, "this one is open"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn unclosed_scope(&self) -> Option<Fault> {
        Some(Fault::at(self.namespace.scopes.open.last()?.span, "this scope is never closed"))
    }

    /// The full name that a definition of `name` in `scope` has.
    #[inline(always)]
    pub(crate) fn name_in_scope(&mut self, name: Name, scope: ScopeId) -> Name {
        if scope == ScopeId::GLOBAL {
            return name;
        }
        let full = self.namespace.symbols.qualify(name, scope);
        self.emitter.work += self.namespace.symbols.names.bytes(full).len()
            * self.namespace.scopes.open.len()
            + limits::RECORD_WORK;
        self.namespace.scopes.moved.get(&full).copied().unwrap_or(full)
    }

    /// Gives the symbol `name` the second name that `global` has asked for.
    #[inline(always)]
    pub(crate) fn define_exported(&mut self, name: Name) {
        if !self.namespace.scopes.copied.is_empty() {
            self.define_copy(name);
        }
    }

    #[inline(never)]
    fn define_copy(&mut self, name: Name) {
        if let Some(copy) = self.namespace.scopes.copied.remove(&name) {
            self.define(copy, self.namespace.symbols[name]);
        }
    }

    /// `public` and `global`, each name with an optional `:scope`.
    pub(crate) fn export(&mut self, qualified: bool, cursor: &mut Cursor) -> Outcome {
        loop {
            let word = self.lexer().expect_word(cursor, "a name")?;
            let depth = if cursor.eat(b':') { self.enclosing_depth(cursor)? } else { 0 };
            let (name, target) = (self.lexer().name(word), self.scope_at(depth));
            let full = self.namespace.symbols.qualify(name, self.namespace.scopes.current());
            if qualified {
                let names = &self.namespace.symbols.names;
                let path =
                    self.namespace.scopes.open[depth..].iter().map(|scope| names.bytes(scope.name));
                let long = path.chain([word.text]).collect::<Vec<_>>().join(&b'_');
                let long = self.intern(&long);
                let copy = self.namespace.symbols.qualify(long, target);
                if copy != full {
                    self.namespace.scopes.copied.insert(full, copy);
                }
            } else {
                self.namespace
                    .scopes
                    .moved
                    .insert(full, self.namespace.symbols.qualify(name, target));
            }
            if !cursor.eat(b',') {
                return Ok(());
            }
        }
    }

    /// Reads the `scope` of `name[scope]`.
    pub(crate) fn named_scope(&mut self, cursor: &mut Cursor) -> Outcome<ScopeId> {
        let depth = if cursor.peek() == b']' { 0 } else { self.enclosing_depth(cursor)? };
        cursor.expect(b']')?;
        Ok(self.scope_at(depth))
    }

    fn scope_at(&self, depth: usize) -> ScopeId {
        self.namespace.scopes.open[..depth].last().map_or(ScopeId::GLOBAL, |scope| scope.id)
    }

    /// Reads the name of an open scope, or `parent` with an optional number of levels.
    fn enclosing_depth(&mut self, cursor: &mut Cursor) -> Outcome<usize> {
        let word = self.lexer().expect_word(cursor, "the name of a scope")?;
        let (name, open) = (self.lexer().name(word), &self.namespace.scopes.open);
        let depth = match word.text.to_ascii_lowercase().strip_prefix(b"parent") {
            Some([]) => open.len().checked_sub(1),
            Some(&[levels @ b'0'..=b'9']) => open.len().checked_sub((levels - b'0').into()),
            _ => open.iter().rposition(|scope| scope.name == name).map(|index| index + 1),
        };
        depth.ok_or_else(|| Fault::at(word.span, format!("no scope `{}` is open", word.shown())))
    }
}
