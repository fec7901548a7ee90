//! The names that a source has given a meaning in the place of a mnemonic.

use std::rc::Rc;

use super::macros::Macro;
use super::structs::Struct;
use crate::names::Name;

#[derive(Clone)]
pub(crate) enum Callable {
    Macro(Rc<Macro>),
    Struct(Rc<Struct>),
}

#[derive(Clone, Default)]
pub(crate) struct Callables {
    /// By the number of the full name, as every statement looks here.
    table: Vec<Option<Callable>>,
    names: Vec<Name>,
    /// The macros that this pass has started with.
    inherited: Vec<Rc<Macro>>,
}

impl Callables {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    #[inline]
    pub(crate) fn get(&self, name: Name) -> Option<&Callable> {
        self.table.get(name.index())?.as_ref()
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = Name> {
        self.names.iter().copied()
    }

    /// Gives what this pass has defined under the name before.
    pub(crate) fn insert(&mut self, name: Name, callable: Callable) -> Option<Callable> {
        self.table.resize(self.table.len().max(name.index() + 1), None);
        let old = self.table[name.index()].replace(callable);
        self.names.extend(old.is_none().then_some(name));
        old.filter(|old| match old {
            Callable::Macro(old) => !self.inherited.iter().any(|it| Rc::ptr_eq(it, old)),
            Callable::Struct(_) => true,
        })
    }

    /// The macros that the original would have at the start of a second pass, and that matter there.
    pub(crate) fn outliving(&self) -> Self {
        let mut next = Self::default();
        for name in self.names() {
            if let Some(Callable::Macro(definition)) = self.get(name)
                && definition.outlives_pass()
            {
                next.insert(name, Callable::Macro(Rc::clone(definition)));
                next.inherited.push(Rc::clone(definition));
            }
        }
        next
    }
}
