//! The language server. It knows nothing of the language: every answer comes from [`asm::analyze`].

mod answers;
mod diagnostics;
mod places;
mod plan;
mod unit;
mod workspace;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    CompletionOptions, InitializeParams, OneOf, ServerCapabilities, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};
use miette::{IntoDiagnostic, Result, miette};
use serde::Deserialize;

pub use lsp_server::Connection;
use workspace::Workspace;

/// What a client can pass as `initializationOptions`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    /// For files outside a project. It is guessed if absent.
    dialect: Option<asm::Dialect>,
    include: Vec<String>,
}

/// Serves the client at the other end of standard input and output until it leaves.
pub fn serve_stdio() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    serve(connection)?;
    threads.join().into_diagnostic()
}

pub fn serve(connection: Connection) -> Result<()> {
    let capabilities = serde_json::to_value(capabilities()).into_diagnostic()?;
    let start: InitializeParams =
        serde_json::from_value(connection.initialize(capabilities).into_diagnostic()?)
            .into_diagnostic()?;
    // Some clients cannot tell an empty object from an empty list.
    let options = start.initialization_options.filter(|options| options.is_object());
    let settings = options
        .map(serde_json::from_value)
        .transpose()
        .map_err(|error| miette!("bad initializationOptions: {error}"))?;
    let mut workspace = Workspace::new(settings.unwrap_or_default())?;
    let send = |message: Message| connection.sender.send(message).into_diagnostic();
    for message in &connection.receiver {
        match message {
            Message::Request(request)
                if connection.handle_shutdown(&request).into_diagnostic()? =>
            {
                break;
            }
            Message::Request(request) => {
                workspace.refresh();
                send(respond(&workspace, request).into())?;
            }
            Message::Notification(notification) => take_note(&mut workspace, notification),
            Message::Response(_) => {}
        }
        // While keystrokes are still arriving, only the last state is worth assembling.
        if connection.receiver.is_empty() {
            workspace.refresh();
            for changed in workspace.changed_diagnostics() {
                send(
                    Notification::new(notification::PublishDiagnostics::METHOD.to_owned(), changed)
                        .into(),
                )?;
            }
        }
    }
    Ok(())
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![".".to_owned()]),
            ..Default::default()
        }),
        ..Default::default()
    }
}

fn respond(workspace: &Workspace, request: Request) -> Response {
    fn answer<R: request::Request>(
        request: Request,
        find: impl FnOnce(R::Params) -> R::Result,
    ) -> Response {
        match serde_json::from_value(request.params) {
            Ok(params) => Response::new_ok(request.id, find(params)),
            Err(error) => {
                Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string())
            }
        }
    }
    use request::{Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, References};
    match &*request.method {
        HoverRequest::METHOD => answer::<HoverRequest>(request, |it| {
            workspace.spot(&it.text_document_position_params)?.hover()
        }),
        GotoDefinition::METHOD => answer::<GotoDefinition>(request, |it| {
            Some(workspace.spot(&it.text_document_position_params)?.definitions().into())
        }),
        References::METHOD => answer::<References>(request, |it| {
            Some(
                workspace
                    .spot(&it.text_document_position)?
                    .references(it.context.include_declaration),
            )
        }),
        Completion::METHOD => answer::<Completion>(request, |it| {
            Some(workspace.spot(&it.text_document_position)?.completions().into())
        }),
        DocumentSymbolRequest::METHOD => answer::<DocumentSymbolRequest>(request, |it| {
            let (unit, file) = workspace.file(&it.text_document.uri)?;
            Some(answers::outline(unit, file).into())
        }),
        method => Response::new_err(
            request.id.clone(),
            ErrorCode::MethodNotFound as i32,
            format!("`{method}` is not supported"),
        ),
    }
}

/// A notification that cannot be read is dropped, as the protocol has no way to answer it.
fn take_note(workspace: &mut Workspace, note: Notification) {
    fn read<N: notification::Notification>(note: &Notification) -> Option<N::Params> {
        (note.method == N::METHOD).then(|| Deserialize::deserialize(&note.params).ok())?
    }
    if let Some(opened) = read::<notification::DidOpenTextDocument>(&note) {
        workspace.set_text(opened.text_document.uri, Some(opened.text_document.text));
    } else if let Some(mut changed) = read::<notification::DidChangeTextDocument>(&note)
        && let Some(change) = changed.content_changes.pop()
    {
        workspace.set_text(changed.text_document.uri, Some(change.text));
    } else if let Some(closed) = read::<notification::DidCloseTextDocument>(&note) {
        workspace.set_text(closed.text_document.uri, None);
    } else if read::<notification::DidSaveTextDocument>(&note).is_some() {
        workspace.forget_plans();
    }
}
