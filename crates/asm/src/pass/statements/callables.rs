//! The names that a source has given a meaning in the place of a mnemonic.

use std::rc::Rc;

use rustc_hash::FxHashMap;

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
    /// By full name.
    table: FxHashMap<Name, Callable>,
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
        self.table.get(&name)
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = Name> {
        self.table.keys().copied()
    }

    /// Gives what this pass has defined under the name before.
    pub(crate) fn insert(&mut self, name: Name, callable: Callable) -> Option<Callable> {
        self.table.insert(name, callable).filter(|old| match old {
            Callable::Macro(old) => !self.inherited.iter().any(|it| Rc::ptr_eq(it, old)),
            Callable::Struct(_) => true,
        })
    }

    /// The macros that the original would have at the start of a second pass, and that matter there.
    pub(crate) fn outliving(&self) -> Self {
        let mut next = Self::default();
        for (&name, callable) in &self.table {
            if let Callable::Macro(definition) = callable
                && definition.outlives_pass()
            {
                next.table.insert(name, callable.clone());
                next.inherited.push(Rc::clone(definition));
            }
        }
        next
    }
}
