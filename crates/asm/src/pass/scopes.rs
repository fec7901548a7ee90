//! Scopes, and names that are exported from them.

use rustc_hash::FxHashMap;

use super::{Pass, too_long};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::names::Name;
use crate::source::Span;
use crate::symbols::ScopeId;
use crate::syntax::Cursor;

#[derive(Default)]
pub(super) struct State {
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

impl State {
    /// The work for each byte of a statement of looking for its names in all the open scopes.
    #[inline]
    pub(super) fn search_work(&self) -> usize {
        self.open.last().map_or(0, |scope| scope.search_work)
    }

    #[inline]
    pub(super) fn current(&self) -> ScopeId {
        self.open.last().map_or(ScopeId::GLOBAL, |scope| scope.id)
    }
}

impl Pass<'_> {
    pub(super) fn open_scope(&mut self, cursor: &mut Cursor) -> Outcome {
        let word = self.expect_word(cursor, "a name for the scope")?;
        if self.scopes.open.len() == limits::SCOPES {
            return Err(Fault::at(
                word.span,
                format!("scopes nest more than {} deep", limits::SCOPES),
            )
            .fatal());
        }
        let (name, rules) = (self.name(word), &self.language.rules.names);
        let symbols = &mut self.session.symbols;
        let full_name = symbols.qualify(name, self.scopes.current());
        let length = symbols.names.bytes(full_name).len();
        if length > limits::NAME {
            return Err(too_long(word.span, "scope's full name", limits::NAME).fatal());
        }
        let outer = if rules.sees_outer_scopes { self.scopes.current() } else { ScopeId::GLOBAL };
        let id = symbols.open_scope(full_name, outer, rules.case_sensitive);
        self.session.work += limits::RECORD_WORK + length;
        let search_work = self.scopes.search_work() + 1 + length / 16;
        self.scopes.open.push(Open { id, name, full_name, span: word.span, search_work });
        self.labels.owner = Some(full_name);
        Ok(())
    }

    pub(super) fn close_scope(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        let closed = self.scopes.open.pop().ok_or_else(|| Fault::at(span, "no scope is open"))?;
        self.labels.owner = self.scopes.open.last().map(|scope| scope.full_name);
        match self.word(cursor) {
            Some(word) if self.name(word) != closed.name => {
                let fault = Fault::at(word.span, "this is not the name of the open scope");
                Err(fault.with_note(closed.span, "this one is open"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn unclosed_scope(&self) -> Option<Fault> {
        Some(Fault::at(self.scopes.open.last()?.span, "this scope is never closed"))
    }

    /// The full name that a definition of `name` in `scope` has.
    #[inline(always)]
    pub(super) fn name_in_scope(&mut self, name: Name, scope: ScopeId) -> Name {
        if scope == ScopeId::GLOBAL {
            return name;
        }
        let full = self.session.symbols.qualify(name, scope);
        self.session.work += self.session.symbols.names.bytes(full).len() * self.scopes.open.len()
            + limits::RECORD_WORK;
        self.scopes.moved.get(&full).copied().unwrap_or(full)
    }

    /// The full name of the innermost struct or macro `name`.
    #[inline]
    pub(super) fn callable_in_scope(&mut self, name: Name) -> Name {
        let symbols = &mut self.session.symbols;
        let mut candidates =
            self.scopes.open.iter().rev().map(|scope| symbols.qualify(name, scope.id));
        candidates.find(|full| self.callables.contains_key(full)).unwrap_or(name)
    }

    /// `public` and `global`, each name with an optional `:scope`.
    pub(super) fn export(&mut self, qualified: bool, cursor: &mut Cursor) -> Outcome {
        loop {
            let word = self.expect_word(cursor, "a name")?;
            let depth = if cursor.eat(b':') { self.enclosing_depth(cursor)? } else { 0 };
            let (name, target) = (self.name(word), self.scope_at(depth));
            let full = self.session.symbols.qualify(name, self.scopes.current());
            if qualified {
                let names = &self.session.symbols.names;
                let path = self.scopes.open[depth..].iter().map(|scope| names.bytes(scope.name));
                let long = path.chain([word.text]).collect::<Vec<_>>().join(&b'_');
                let long = self.intern(&long);
                let copy = self.session.symbols.qualify(long, target);
                if copy != full {
                    self.scopes.copied.insert(full, copy);
                }
            } else {
                self.scopes.moved.insert(full, self.session.symbols.qualify(name, target));
            }
            if !cursor.eat(b',') {
                return Ok(());
            }
        }
    }

    /// Gives the symbol `name` the second name that `global` has asked for.
    #[inline(always)]
    pub(super) fn define_exported(&mut self, name: Name) {
        if !self.scopes.copied.is_empty() {
            self.define_copy(name);
        }
    }

    #[inline(never)]
    fn define_copy(&mut self, name: Name) {
        if let Some(copy) = self.scopes.copied.remove(&name) {
            self.define(copy, self.session.symbols[name]);
        }
    }

    /// Reads the `scope` of `name[scope]`.
    pub(super) fn named_scope(&mut self, cursor: &mut Cursor) -> Outcome<ScopeId> {
        let depth = if cursor.peek() == b']' { 0 } else { self.enclosing_depth(cursor)? };
        cursor.expect(b']')?;
        Ok(self.scope_at(depth))
    }

    fn scope_at(&self, depth: usize) -> ScopeId {
        self.scopes.open[..depth].last().map_or(ScopeId::GLOBAL, |scope| scope.id)
    }

    /// Reads the name of an open scope, or `parent` with an optional number of levels.
    fn enclosing_depth(&mut self, cursor: &mut Cursor) -> Outcome<usize> {
        let word = self.expect_word(cursor, "the name of a scope")?;
        let (name, open) = (self.name(word), &self.scopes.open);
        let depth = match word.text.to_ascii_lowercase().strip_prefix(b"parent") {
            Some([]) => open.len().checked_sub(1),
            Some(&[levels @ b'0'..=b'9']) => open.len().checked_sub((levels - b'0').into()),
            _ => open.iter().rposition(|scope| scope.name == name).map(|index| index + 1),
        };
        depth.ok_or_else(|| Fault::at(word.span, format!("no scope `{}` is open", word.shown())))
    }
}
