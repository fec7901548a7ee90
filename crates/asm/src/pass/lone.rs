//! An expression on its own, whose names the caller knows.

use std::rc::Rc;

use super::Session;
use super::evaluator::emitter::check_lines;
use crate::expression::{Node, Unknown, evaluate};
use crate::fault::{Fault, Outcome};
use crate::files::File;
use crate::source::Span;
use crate::syntax::Cursor;
use crate::{MemoryFiles, Options};

/// An expression of our own language, read once to be evaluated many times.
#[derive(Clone)]
pub struct Expression {
    /// The position of each symbol is an index into `names`.
    nodes: Vec<Node>,
    names: Vec<String>,
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::read(text, false).map_err(|Fault(fault)| fault.message)
    }

    /// The same for a debugger: `[address]` is the byte there, `word[address]` is the word, and `$`
    /// is a name.
    pub fn parse_for_machine(text: &str) -> Result<Self, String> {
        Self::read(text, true).map_err(|Fault(fault)| fault.message)
    }

    /// Each use of a name, from left to right.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn reads_memory(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Memory { .. }))
    }

    /// `name` is asked for each of [`Self::names`] by its index, and `byte` for memory.
    pub fn evaluate(
        &self,
        mut name: impl FnMut(usize) -> Option<i64>,
        byte: impl Fn(u16) -> u8,
    ) -> Result<i64, String> {
        let mut last = None;
        let leaf = |node| match node {
            Node::Symbol { at, .. } => name(*last.insert(at as usize)),
            Node::Memory { is_word, address } => {
                let high = if is_word { byte(address.wrapping_add(1)) } else { 0 };
                Some(u16::from_le_bytes([byte(address), high]).into())
            }
            _ => None,
        };
        evaluate(&self.nodes, &mut Vec::new(), leaf).map_err(|unknown| match (unknown, last) {
            (Unknown::Trouble(trouble), _) => trouble.at(Span::default()).0.message,
            (Unknown::Leaf, Some(index)) => format!("`{}` is not defined", self.names[index]),
            (Unknown::Leaf, None) => "this has no value outside a program".to_owned(),
        })
    }

    fn read(text: &str, has_machine: bool) -> Outcome<Self> {
        let (files, options) = (MemoryFiles::default(), Options::default());
        let mut session = Session::new(&files, &options);
        session.declare_native();
        let mut eval = session.start_pass();
        eval.has_machine = has_machine;
        let file = Rc::new(File { path: String::new(), bytes: text.into() });
        let start = eval.emitter.object.sources.add_file(&file, None);
        let mut cursor = Cursor::new(&file.bytes, start, false);
        check_lines(&file.bytes, start)?;
        let operand = eval.expression(&mut cursor)?;
        if !cursor.rest().is_empty() {
            return Err(cursor.expected("an operator"));
        }
        let expr = eval.emitter.pin(operand);
        let (mut nodes, mut names) = (eval.emitter.object.nodes[expr.nodes()].to_vec(), Vec::new());
        for node in &mut nodes {
            if let Node::Symbol { name, at, .. } = node {
                *at = names.len() as u32;
                names.push(eval.namespace.symbols.names.text(*name).into_owned());
            }
        }
        Ok(Self { nodes, names })
    }
}
