//! The language server. It knows nothing of the language: every answer comes from [`asm::analyze`].

mod answers;
mod client;
mod diagnostics;
mod fixes;
mod locations;
mod plan;
mod rename;
mod server;
mod transport;
mod unit;
mod workspace;

use std::io::{self, Read, Write};

use lsp_server::{ErrorCode, Message, Request, Response};
use lsp_types::{ExitNotification, InitializeRequest, ShutdownRequest};
use lsp_types::{Notification as _, Request as _};
use miette::{IntoDiagnostic, Result, ensure};
use project::AssetKinds;

use crate::server::Server;
use crate::transport::Transport;

/// Serves the client at the other end of standard input and output until it leaves.
pub fn serve_stdio(kinds: AssetKinds) -> Result<()> {
    serve(io::stdin(), io::stdout(), kinds)
}

/// Serves until `exit` or the end of the input. An `exit` with no `shutdown` before it is an error.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    kinds: AssetKinds,
) -> Result<()> {
    let (mut transport, mut phase) = (Transport::new(input, output), Phase::Uninitialized);
    while let Some(message) = transport.receive().into_diagnostic()? {
        match (message, &mut phase) {
            (Message::Request(request), _) => {
                transport.send(phase.respond(request, kinds)).into_diagnostic()?;
            }
            (Message::Notification(note), _)
                if note.method == ExitNotification::METHOD.as_str() =>
            {
                ensure!(matches!(phase, Phase::ShutDown), "`exit` came without `shutdown`");
                break;
            }
            (Message::Notification(note), Phase::Serving(server)) => server.take_note(note),
            _ => {}
        }
        // While keystrokes are still arriving, only the last state is worth assembling.
        if let Phase::Serving(server) = &mut phase
            && !transport.is_edit_waiting()
        {
            server.changed_diagnostics().try_for_each(|it| transport.send(it)).into_diagnostic()?;
        }
    }
    Ok(())
}

/// The protocol's life cycle.
enum Phase {
    Uninitialized,
    Serving(Box<Server>),
    ShutDown,
}

impl Phase {
    fn respond(&mut self, Request { id, method, params }: Request, kinds: AssetKinds) -> Response {
        let is_initialize = method == InitializeRequest::METHOD.as_str();
        let result = match self {
            Self::Uninitialized if is_initialize => Server::new(&params, kinds).map(|server| {
                *self = Self::Serving(server.into());
                server::introduction()
            }),
            Self::Uninitialized => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".to_owned()))
            }
            Self::Serving(_) if is_initialize => {
                Err((ErrorCode::InvalidRequest, "`initialize` may come only once".to_owned()))
            }
            Self::Serving(_) if method == ShutdownRequest::METHOD.as_str() => {
                *self = Self::ShutDown;
                Ok(serde_json::Value::Null)
            }
            Self::Serving(server) => server.answer(&method, params),
            Self::ShutDown => {
                Err((ErrorCode::InvalidRequest, "only `exit` may follow `shutdown`".to_owned()))
            }
        };
        match result {
            Ok(value) => Response::new_ok(id, value),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }
}
