//! The breakpoints that the client wants, which it may name before there is a program.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};

use debugger::{Breakpoint, BreakpointId, Touch, Trigger};
use miette::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::{Client, Request, explain};
use crate::memory::{address_of, reference};
use crate::session::Session;

/// Each request replaces one list: that of its command and, for lines, its file.
#[derive(Default)]
pub(crate) struct Wanted {
    lists: BTreeMap<(String, PathBuf), Vec<Entry>>,
    count: u64,
}

struct Entry {
    /// The client's number for it.
    id: u64,
    wish: Wish,
    /// The debugger's number, once it is set.
    set: Option<BreakpointId>,
    /// The protocol's `Breakpoint`.
    answer: Value,
}

/// The fields of all four kinds.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wish {
    line: Option<u32>,
    name: Option<String>,
    instruction_reference: Option<String>,
    offset: i64,
    data_id: Option<String>,
    access_type: Option<String>,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    source: Source,
    breakpoints: Option<Vec<Wish>>,
    /// The older form.
    lines: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Source {
    path: Option<PathBuf>,
    name: PathBuf,
}

impl Wanted {
    /// One that is wished for again stays as it is, and so keeps its count of hits.
    pub(crate) fn replace(
        &mut self,
        request: &Request,
        mut session: Option<&mut Session>,
        client: &Client,
    ) -> Result<Value> {
        let Arguments { source, breakpoints, lines } = request.arguments()?;
        let at_line = |line| Wish { line: Some(line), ..Wish::default() };
        let wishes = breakpoints.unwrap_or_else(|| lines.into_iter().map(at_line).collect());
        let path = source.path.unwrap_or(source.name);
        let list = self.lists.entry((request.command.clone(), path.clone())).or_default();
        let mut old = mem::take(list);
        for wish in wishes {
            if let Some(index) = old.iter().position(|it| it.wish == wish) {
                list.push(old.swap_remove(index));
                continue;
            }
            self.count += 1;
            let answer = json!({ "id": self.count, "verified": false, "reason": "pending", "line": wish.line });
            let mut entry = Entry { id: self.count, wish, set: None, answer };
            session.iter_mut().for_each(|session| entry.set_in(session, &path, client));
            list.push(entry);
        }
        if let Some(session) = session {
            old.iter().filter_map(|it| it.set).for_each(|id| session.debugger.remove(id));
        }
        Ok(json!({ "breakpoints": list.iter().map(|it| it.answer.clone()).collect::<Value>() }))
    }

    /// Sets those that have waited for the program.
    pub(crate) fn set_all(&mut self, session: &mut Session, client: &mut Client) {
        for ((_, path), list) in &mut self.lists {
            for entry in list {
                entry.set_in(session, path, client);
                client.event(
                    "breakpoint",
                    json!({ "reason": "changed", "breakpoint": entry.answer }),
                );
            }
        }
    }

    pub(crate) fn id_of(&self, set: BreakpointId) -> Option<u64> {
        Some(self.lists.values().flatten().find(|it| it.set == Some(set))?.id)
    }
}

impl Entry {
    fn set_in(&mut self, session: &mut Session, path: &Path, client: &Client) {
        self.answer = match self.wish.breakpoint(session, path, client) {
            Ok((breakpoint, line)) => {
                let address = reference(breakpoint.trigger.address());
                self.set = (!session.launch.no_debug).then(|| session.debugger.add(breakpoint));
                json!({ "id": self.id, "verified": true, "line": line, "instructionReference": address })
            }
            Err(error) => {
                json!({ "id": self.id, "verified": false, "reason": "failed", "line": self.wish.line, "message": explain(&error) })
            }
        };
    }
}

impl Wish {
    /// Also gives the line to which it has moved.
    fn breakpoint(
        &self,
        session: &Session,
        path: &Path,
        client: &Client,
    ) -> Result<(Breakpoint, Option<u32>)> {
        let (map, mut moved_to) = (session.debugger.map(), None);
        let trigger = match self {
            Self { line: Some(line), .. } => {
                let file =
                    session.sources.name_of(path).context("the program does not read this file")?;
                let (trigger, line) = Trigger::line(file, client.our_line(*line), map)?;
                moved_to = Some(client.line(line));
                trigger
            }
            Self { name: Some(place), .. } => Trigger::place(place.trim(), map)?,
            Self { instruction_reference: Some(text), offset, .. } => {
                let address =
                    address_of(text, *offset)?.try_into().ok().context("that is outside memory")?;
                Trigger::instruction(address)
            }
            Self { data_id: Some(range), access_type, .. } => {
                let touch = match access_type.as_deref() {
                    Some("read") => Touch::Read,
                    Some("readWrite") => Touch::Either,
                    _ => Touch::Write,
                };
                Trigger::data(touch, map.info().parse_range(range)?)
            }
            _ => bail!("this breakpoint has no place"),
        };
        let [condition, count, message] =
            [&self.condition, &self.hit_condition, &self.log_message].map(Option::as_deref);
        Ok((
            Breakpoint::new(trigger).with_clauses(condition, count, message, map.info())?,
            moved_to,
        ))
    }
}
