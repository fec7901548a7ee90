//! The protocol's life cycle, and which part answers which request.

use std::time::Duration;

use debugger::{Motion, Stride};
use miette::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::breakpoints::Wanted;
use crate::client::{Client, Request, THREAD};
use crate::session::Session;
use crate::{Host, Launch};

/// The name of the filter by which a client turns the stops at faults on and off.
const FAULTS: &str = "faults";

/// A client may set breakpoints and end its configuration before or after `launch`.
pub(crate) struct Adapter<'a> {
    host: &'a dyn Host,
    session: Option<Session<'a>>,
    wanted: Wanted,
    stops_at_faults: bool,
    is_configured: bool,
    is_disconnected: bool,
}

impl<'a> Adapter<'a> {
    pub(crate) fn new(host: &'a dyn Host) -> Self {
        let (session, wanted, is_configured, is_disconnected) = Default::default();
        Self { host, session, wanted, stops_at_faults: true, is_configured, is_disconnected }
    }

    pub(crate) fn is_disconnected(&self) -> bool {
        self.is_disconnected
    }

    /// How long a request may be waited for, before there is [`Self::work`] to do.
    pub(crate) fn patience(&self) -> Option<Duration> {
        self.session.as_ref()?.patience()
    }

    pub(crate) fn work(&mut self, client: &mut Client) {
        if let Some(session) = &mut self.session {
            session.work(&self.wanted, client);
        }
    }

    pub(crate) fn respond(&mut self, request: Request, client: &mut Client) {
        let result = self.answer(&request, client);
        client.respond(&request, result);
        if let Some(session) = &mut self.session {
            session.debugger.stops_at_faults = self.stops_at_faults && !session.launch.no_debug;
            if self.is_configured {
                session.begin(client);
            }
        }
    }

    fn answer(&mut self, request: &Request, client: &mut Client) -> Result<Value> {
        let arguments = &request.arguments;
        match &*request.command {
            "initialize" => {
                client.lines_start_at_0 = arguments["linesStartAt1"] == false;
                client.columns_start_at_0 = arguments["columnsStartAt1"] == false;
                client.event("initialized", Value::Null);
                return Ok(capabilities());
            }
            "launch" => self.launch(request.arguments()?, client)?,
            "attach" => bail!("there is nothing to attach to: use `launch`"),
            "configurationDone" => self.is_configured = true,
            "setBreakpoints"
            | "setFunctionBreakpoints"
            | "setInstructionBreakpoints"
            | "setDataBreakpoints" => {
                return self.wanted.replace(request, self.session.as_mut(), client);
            }
            "setExceptionBreakpoints" => {
                self.stops_at_faults =
                    arguments["filters"].as_array().is_some_and(|it| it.contains(&json!(FAULTS)));
            }
            "threads" => return Ok(json!({ "threads": [{ "id": THREAD, "name": "8080" }] })),
            "terminate" => {
                self.session = None;
                client.event("terminated", Value::Null);
            }
            "disconnect" => self.is_disconnected = true,
            _ => return self.answer_in_session(request, client),
        }
        Ok(Value::Null)
    }

    fn answer_in_session(&mut self, request: &Request, client: &mut Client) -> Result<Value> {
        let command = &*request.command;
        let session = self
            .session
            .as_mut()
            .with_context(|| format!("`{command}` needs a program: `launch` one"))?;
        let by_instruction = request.arguments["granularity"] == "instruction";
        let stride = if by_instruction { Stride::Instruction } else { Stride::Line };
        match command {
            "continue" => {
                session.go(Motion::Continue, client).map(|_| json!({ "allThreadsContinued": true }))
            }
            "next" => session.go(Motion::StepOver(stride), client),
            "stepIn" => session.go(Motion::StepIn(stride), client),
            "stepOut" => session.go(Motion::StepOut, client),
            "stepBack" => session.go(Motion::StepBack(stride), client),
            "reverseContinue" => session.go(Motion::RunBack(None), client),
            "pause" => Ok(session.pause(client)),
            "stackTrace" => Ok(session.stack_trace(request.arguments()?, client)),
            "exceptionInfo" => session.exception_info(),
            "scopes" => Ok(session.scopes(request.arguments()?)),
            "variables" => session.variables(request.arguments()?),
            "setVariable" | "setExpression" => session.assign(request.arguments()?, client),
            "evaluate" => session.evaluate(request.arguments()?, client),
            "dataBreakpointInfo" => Ok(session.data_breakpoint_info(request.arguments()?)),
            "readMemory" => session.read_memory(request.arguments()?),
            "writeMemory" => session.write_memory(request.arguments()?),
            "disassemble" => session.disassemble(request.arguments()?, client),
            _ => bail!("`{command}` is not supported"),
        }
    }

    fn launch(&mut self, launch: Launch, client: &mut Client) -> Result<()> {
        ensure!(self.session.is_none(), "a program has been launched already");
        let target = self
            .host
            .launch(&launch)
            .inspect_err(|error| client.print("stderr", &format!("{error:?}")))?;
        let session = self.session.insert(Session::new(self.host, launch, target, client));
        self.wanted.set_all(session, client);
        Ok(())
    }
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsTerminateRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsFunctionBreakpoints": true,
        "supportsInstructionBreakpoints": true,
        "supportsDataBreakpoints": true,
        "supportsDataBreakpointBytes": true,
        "supportsStepBack": true,
        "supportsSteppingGranularity": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsSetExpression": true,
        "supportsReadMemoryRequest": true,
        "supportsWriteMemoryRequest": true,
        "supportsDisassembleRequest": true,
        "supportsExceptionInfoRequest": true,
        "exceptionBreakpointFilters": [{
            "filter": FAULTS,
            "label": "Faults",
            "description": "A read of an unset variable, a stray return, a stack that overflows, or a run into data",
            "default": true,
        }],
    })
}
