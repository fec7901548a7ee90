//! Registers, variables and expressions, as the client shows and sets them.

use std::ops::RangeInclusive;

use debugger::{CpuPart, Expression, Variable, number, span};
use miette::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::{Client, explain};
use crate::memory::reference;
use crate::session::Session;

/// How many words from SP on are shown.
const STACK_WORDS: u16 = 8;

/// What can be unfolded.
#[derive(Clone)]
pub(crate) enum Group {
    Registers,
    Flags,
    Time,
    /// The variables of the routine at this address.
    Used(u16),
    /// Those of the user's own files, or all others.
    Variables {
        are_own: bool,
    },
    Stack,
    Parts(Variable),
}

enum Item {
    Part(&'static str, CpuPart),
    Variable(Variable),
    Text(String, String),
}

/// The fields of all requests about values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Question {
    frame_id: Option<usize>,
    variables_reference: usize,
    #[serde(alias = "expression")]
    name: String,
    value: String,
    context: String,
    filter: String,
    start: usize,
    count: usize,
    bytes: Option<u16>,
    as_address: bool,
}

impl Session<'_> {
    pub(crate) fn scopes(&mut self, question: Question) -> Value {
        let scopes = [
            ("Registers", Group::Registers),
            ("Flags", Group::Flags),
            ("Time", Group::Time),
            ("Used here", Group::Used(self.place_of(question.frame_id))),
            ("Variables", Group::Variables { are_own: true }),
            ("Library and assets", Group::Variables { are_own: false }),
            ("Stack", Group::Stack),
        ];
        let scopes = scopes.map(|(name, group)| {
            json!({
                "name": name,
                "presentationHint": matches!(group, Group::Registers).then_some("registers"),
                "expensive": matches!(group, Group::Variables { are_own: false }),
                "variablesReference": self.refer_to(group),
            })
        });
        json!({ "scopes": scopes })
    }

    pub(crate) fn variables(&mut self, question: Question) -> Result<Value> {
        let group = self.group(&question)?;
        let is_array = matches!(&group, Group::Parts(variable) if variable.length().is_some());
        let other_kind = if is_array { "named" } else { "indexed" };
        let items = if question.filter == other_kind { Vec::new() } else { self.items(&group) };
        let items = items.into_iter().skip(question.start);
        let items = items.take(if question.count == 0 { usize::MAX } else { question.count });
        Ok(json!({ "variables": items.map(|item| self.describe(item)).collect::<Value>() }))
    }

    pub(crate) fn evaluate(&mut self, question: Question, client: &mut Client) -> Result<Value> {
        let (text, place) = (question.name.trim(), self.place_of(question.frame_id));
        if question.context == "repl"
            && let Some(reply) = self.obey(text, place, client)
        {
            return Ok(json!({ "result": reply?, "variablesReference": 0 }));
        }
        let mut answer = match self.item(&question)? {
            Some(item) => self.describe(item),
            None => self.describe_number(text, place)?,
        };
        answer["result"] = answer["value"].take();
        // A client may take a result with a name for a variable.
        answer["name"] = Value::Null;
        Ok(answer)
    }

    pub(crate) fn assign(&mut self, question: Question, client: &mut Client) -> Result<Value> {
        // An editor offers what was shown, as `12 (0Ch)`, for the user to change.
        let is_number = |text: &&str| asm::parse_number(text).is_some();
        let shown = question.value.split_once(" (").map(|it| it.0).filter(is_number);
        let value = self
            .debugger
            .evaluate(shown.unwrap_or(&question.value), self.place_of(question.frame_id))?;
        let item = self.item(&question)?;
        match &item {
            Some(Item::Part(_, part)) => self.debugger.set_part(*part, value)?,
            Some(Item::Variable(variable)) => self.debugger.set_variable(variable, value)?,
            _ => bail!("`{}` is no register and no variable", question.name),
        }
        self.note_change();
        client.event("invalidated", json!({ "areas": ["variables", "stacks"] }));
        Ok(item.map(|item| self.describe(item)).unwrap_or_default())
    }

    pub(crate) fn data_breakpoint_info(&self, question: Question) -> Value {
        match self.addresses(&question) {
            Ok((name, range)) => json!({
                "dataId": format!("{}..{}", reference(*range.start()), reference(*range.end())),
                "description": name,
                "accessTypes": ["write", "read", "readWrite"],
            }),
            Err(error) => json!({ "dataId": null, "description": explain(&error) }),
        }
    }

    /// The bytes of the variable that `text` names, or else the byte at the address that it gives.
    pub(crate) fn addresses_of(&self, text: &str, place: u16) -> Result<RangeInclusive<u16>> {
        match self.variables.find(text, place, &self.debugger)? {
            Some(variable) => Ok(variable.addresses()),
            None => Ok(span(self.address(text, place)?, 1)),
        }
    }

    fn addresses(&self, question: &Question) -> Result<(String, RangeInclusive<u16>)> {
        let (name, place) = (question.name.clone(), self.place_of(question.frame_id));
        let (name, range) = match self.item(question)? {
            Some(Item::Variable(it)) if !question.as_address => (it.path.clone(), it.addresses()),
            Some(_) if question.variables_reference != 0 => bail!("`{name}` is not in memory"),
            _ => (name.clone(), span(self.address(&name, place)?, 1)),
        };
        Ok((name, question.bytes.map_or(range.clone(), |size| span(*range.start(), size.into()))))
    }

    fn address(&self, text: &str, place: u16) -> Result<u16> {
        let value = self.debugger.evaluate(text, place)?;
        value.try_into().ok().with_context(|| format!("{value} is no address"))
    }

    /// What the question names: within its group, or else as an expression does.
    fn item(&self, question: &Question) -> Result<Option<Item>> {
        let name = question.name.trim();
        if question.variables_reference != 0 {
            return Ok(self
                .items(&self.group(question)?)
                .into_iter()
                .find(|item| item.name() == name));
        }
        let variable =
            self.variables.find(name, self.place_of(question.frame_id), &self.debugger)?;
        let is_symbol = self.debugger.map().info().program().symbol(name).is_some();
        let part =
            CpuPart::ALL.into_iter().find(|it| it.0.eq_ignore_ascii_case(name) && !is_symbol);
        Ok(variable.map(Item::Variable).or(part.map(|(name, part)| Item::Part(name, part))))
    }

    fn items(&self, group: &Group) -> Vec<Item> {
        let (debugger, machine) = (&self.debugger, self.debugger.machine());
        match group {
            Group::Registers | Group::Flags => {
                let parts = CpuPart::ALL.into_iter();
                let parts =
                    parts.filter(|(_, part)| (part.bits() == 1) == matches!(group, Group::Flags));
                parts.map(|(name, part)| Item::Part(name, part)).collect()
            }
            Group::Time => {
                let (since, all) =
                    (debugger.clocks_since_last_stop(), debugger.clocks_since_start());
                let milliseconds =
                    hardware::milliseconds(since.unsigned_abs()).copysign(since as f64);
                let times = [
                    ("clocks since the last stop", format!("{since} ({milliseconds:.3} ms)")),
                    ("clocks since the start", format!("{all} ({:.3} s)", hardware::seconds(all))),
                    ("clock", machine.clock().to_string()),
                ];
                let tick =
                    self.launch.recording.as_ref().map(|_| ("tick", debugger.tick().to_string()));
                times
                    .into_iter()
                    .chain(tick)
                    .map(|(name, text)| Item::Text(name.to_owned(), text))
                    .collect()
            }
            Group::Used(place) => self
                .variables
                .used_at(*place, debugger)
                .into_iter()
                .cloned()
                .map(Item::Variable)
                .collect(),
            Group::Variables { are_own } => {
                let all =
                    self.variables.all().filter(|(_, file)| self.sources.is_own(file) == *are_own);
                all.map(|(variable, _)| Item::Variable(variable.clone())).collect()
            }
            Group::Stack => {
                let word = |offset: u16| {
                    let word = machine.read_word(machine.registers.sp.wrapping_add(offset));
                    Item::Text(format!("sp+{offset}"), self.show_pointer(word))
                };
                (0..STACK_WORDS).map(|index| word(2 * index)).collect()
            }
            Group::Parts(variable) => variable.parts().map(Item::Variable).collect(),
        }
    }

    /// The protocol's `Variable`.
    fn describe(&mut self, item: Item) -> Value {
        let machine = self.debugger.machine();
        match item {
            Item::Text(name, text) => {
                json!({ "name": name, "value": text, "variablesReference": 0, "presentationHint": { "attributes": ["readOnly"] } })
            }
            Item::Part(name, part) => {
                let (value, is_pointer) =
                    (part.get(&machine.registers), part.bits() == 16 && part != CpuPart::Psw);
                json!({
                    "name": name,
                    "evaluateName": name,
                    "value": if is_pointer { self.show_pointer(value) } else { number(value.into(), part.bits()) },
                    "variablesReference": 0,
                    "memoryReference": is_pointer.then(|| reference(value)),
                })
            }
            Item::Variable(variable) => json!({
                "name": variable.name,
                "evaluateName": variable.path,
                "value": variable.show(machine),
                "type": variable.type_name(),
                "memoryReference": reference(variable.address),
                "indexedVariables": variable.length(),
                "variablesReference": if variable.bits().is_some() { 0 } else { self.refer_to(Group::Parts(variable)) },
            }),
        }
    }

    /// An address such as `man + Actor.y` is shown with what is there.
    fn describe_number(&self, text: &str, place: u16) -> Result<Value> {
        let (debugger, info) = (&self.debugger, self.debugger.map().info());
        let expression = Expression::new(text, info, place)?;
        let value = expression.evaluate(debugger.machine(), debugger.tick())?;
        let address = u16::try_from(value).ok();
        let variable =
            address.filter(|_| expression.names_label(info)).and_then(|it| self.variables.at(it));
        let there =
            variable.map(|it| format!(", where {} is {}", it.path, it.show(debugger.machine())));
        let value = format!("{}{}", number(value, 8), there.unwrap_or_default());
        Ok(
            json!({ "value": value, "variablesReference": 0, "memoryReference": address.map(reference) }),
        )
    }

    fn show_pointer(&self, word: u16) -> String {
        let (map, machine, value) =
            (self.debugger.map(), self.debugger.machine(), number(word.into(), 16));
        match map.at(word, machine) {
            Some(_) => format!("{value} {}", map.describe(word, machine)),
            None => value,
        }
    }

    fn refer_to(&mut self, group: Group) -> usize {
        self.groups.push(group);
        self.groups.len()
    }

    fn group(&self, question: &Question) -> Result<Group> {
        let group =
            question.variables_reference.checked_sub(1).and_then(|index| self.groups.get(index));
        group.cloned().context("the program has moved on since these variables were shown")
    }
}

impl Item {
    fn name(&self) -> &str {
        match self {
            Self::Part(name, _) => name,
            Self::Variable(variable) => &variable.name,
            Self::Text(name, _) => name,
        }
    }
}
