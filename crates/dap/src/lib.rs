//! The Debug Adapter Protocol over a [`debugger::Debugger`]. The folder `vscode` beside this crate's
//! sources holds the extension that starts it in VS Code.
//!
//! The [`Host`] makes the program and has the window, so this crate knows no kind of asset.

mod adapter;
mod breakpoints;
mod client;
mod console;
mod host;
mod memory;
mod session;
mod sources;
mod values;

use std::io::{Read, Write};
use std::sync::mpsc::RecvTimeoutError;

pub use host::{Host, Launch, Target, Window, Wish};
use miette::{IntoDiagnostic, Result};
pub use sources::Sources;

use crate::adapter::Adapter;
use crate::client::Client;

/// Serves one client, until it disconnects or its input ends.
pub fn serve(
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
    host: &dyn Host,
) -> Result<()> {
    let (requests, mut adapter) = (client::requests(input), Adapter::new(host));
    let mut client = Client::default();
    while !adapter.is_disconnected() {
        let request = match adapter.patience() {
            Some(patience) => requests.recv_timeout(patience),
            None => requests.recv().map_err(RecvTimeoutError::from),
        };
        match request {
            Ok(request) => adapter.respond(request.into_diagnostic()?, &mut client),
            Err(RecvTimeoutError::Timeout) => adapter.work(&mut client),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        client.flush(output).into_diagnostic()?;
    }
    Ok(())
}
