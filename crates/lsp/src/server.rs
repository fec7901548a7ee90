//! The requests and notifications of a client that has been initialized.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Notification};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionRequest, CompletionOptions, CompletionRequest,
    Definition, DefinitionRequest, DidChangeTextDocumentNotification,
    DidCloseTextDocumentNotification, DidOpenTextDocumentNotification,
    DidSaveTextDocumentNotification, DocumentSymbolRequest, HoverRequest, InitializeResult,
    Notification as _, PrepareRenameRequest, PublishDiagnosticsNotification, ReferencesRequest,
    RenameOptions, RenameRequest, Request, ServerCapabilities, ServerInfo,
    TextDocumentContentChangeEvent, TextDocumentSyncKind, TextDocumentSyncOptions, TextEdit, Uri,
    WorkspaceEdit,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::{Client, Settings};
use crate::rename::Subject;
use crate::workspace::Workspace;
use crate::{answers, fixes};

const NO_PROGRAM: &str = "no program reads this file";

/// Why a request has no result.
pub(crate) type Refusal = (ErrorCode, String);

pub(crate) struct Server {
    client: Client,
    workspace: Workspace,
}

/// The result of `initialize`.
pub(crate) fn introduction() -> Value {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Full),
        save: Some(true.into()),
        ..Default::default()
    };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        code_action_provider: Some(true.into()),
        rename_provider: Some(
            RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
        ),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![".".to_owned()]),
            ..Default::default()
        }),
        ..Default::default()
    };
    let name = ServerInfo::new("pmd85".to_owned(), Some(env!("CARGO_PKG_VERSION").to_owned()));
    json!(InitializeResult::new(capabilities, Some(name)))
}

impl Server {
    pub(crate) fn new(initialize: &Value, kinds: project::AssetKinds) -> Result<Self, Refusal> {
        let settings = Settings::new(initialize).map_err(|error| {
            (ErrorCode::InvalidParams, format!("bad initializationOptions: {error}"))
        })?;
        let workspace = Workspace::new(settings, kinds).map_err(|error| {
            (ErrorCode::InternalError, format!("cannot make a temporary folder: {error}"))
        })?;
        Ok(Self { client: Client::new(initialize), workspace })
    }

    pub(crate) fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        self.workspace.refresh();
        let Self { client, workspace } = self;
        match method.into() {
            HoverRequest::METHOD => answer::<HoverRequest>(params, |it| {
                Some(client.hover(workspace.spot(&it.text_document_position_params)?.hover()?))
            }),
            DefinitionRequest::METHOD => answer::<DefinitionRequest>(params, |it| {
                let spot = workspace.spot(&it.text_document_position_params)?;
                Some(Definition::from(spot.definitions()).into())
            }),
            ReferencesRequest::METHOD => answer::<ReferencesRequest>(params, |it| {
                let spot = workspace.spot(&it.text_document_position_params)?;
                Some(spot.references(it.context.include_declaration))
            }),
            CompletionRequest::METHOD => answer::<CompletionRequest>(params, |it| {
                let spot = workspace.spot(&it.text_document_position_params)?;
                Some(client.completions(spot.completions()).into())
            }),
            DocumentSymbolRequest::METHOD => answer::<DocumentSymbolRequest>(params, |it| {
                let (unit, file) = workspace.file(&it.text_document.uri)?;
                Some(client.outline(&it.text_document.uri, answers::outline(unit, file)))
            }),
            CodeActionRequest::METHOD => answer::<CodeActionRequest>(params, |it| {
                let (uri, lines) = (it.text_document.uri, it.range.start.line..=it.range.end.line);
                let (unit, file) = workspace.file(&uri)?;
                let action = |fix: TextEdit| CodeAction {
                    title: format!("Change to `{}`", fix.new_text),
                    kind: Some(CodeActionKind::QuickFix),
                    is_preferred: Some(true),
                    edit: Some(workspace_edit([(uri.clone(), fix)])),
                    ..CodeAction::default()
                };
                Some(
                    fixes::of(unit, file, lines)
                        .into_iter()
                        .map(|fix| action(fix).into())
                        .collect(),
                )
            }),
            PrepareRenameRequest::METHOD => try_answer::<PrepareRenameRequest>(params, |it| {
                let spot = workspace.spot(&it.text_document_position_params).ok_or(NO_PROGRAM)?;
                Ok(Some(Subject::at(&spot)?.range.into()))
            }),
            RenameRequest::METHOD => try_answer::<RenameRequest>(params, |it| {
                let spot = workspace.spot(&it.text_document_position_params).ok_or(NO_PROGRAM)?;
                let (subject, siblings) = (Subject::at(&spot)?, workspace.siblings(spot.unit));
                let units = Vec::from_iter(workspace.units().iter().chain(&siblings));
                Ok(Some(workspace_edit(subject.edits(&it.new_name, &units)?)))
            }),
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    /// A notification that cannot be read is dropped, as the protocol has no way to answer it.
    pub(crate) fn take_note(&mut self, note: Notification) {
        use TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as Whole;
        let workspace = &mut self.workspace;
        if let Some(opened) = read::<DidOpenTextDocumentNotification>(&note) {
            workspace.set_text(opened.text_document.uri, Some(opened.text_document.text));
        } else if let Some(mut changed) = read::<DidChangeTextDocumentNotification>(&note)
            && let Some(Whole(change)) = changed.content_changes.pop()
        {
            let uri = changed.text_document.text_document_identifier.uri;
            workspace.set_text(uri, Some(change.text));
        } else if let Some(closed) = read::<DidCloseTextDocumentNotification>(&note) {
            workspace.set_text(closed.text_document.uri, None);
        } else if read::<DidSaveTextDocumentNotification>(&note).is_some() {
            workspace.forget_plans();
        }
    }

    pub(crate) fn changed_diagnostics(&mut self) -> impl Iterator<Item = Notification> + use<> {
        self.workspace.refresh();
        let method = PublishDiagnosticsNotification::METHOD;
        let changed = self.workspace.changed_diagnostics().into_iter();
        changed.map(move |params| Notification::new(method.into(), params))
    }
}

fn answer<R: Request>(
    params: Value,
    find: impl FnOnce(R::Params) -> R::Result,
) -> Result<Value, Refusal> {
    try_answer::<R>(params, |params| Ok(find(params)))
}

/// The same for a request that may be refused, with words for the user.
fn try_answer<R: Request>(
    params: Value,
    find: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Result<Value, Refusal> {
    let params = serde_json::from_value(params);
    let result = find(params.map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?);
    Ok(json!(result.map_err(|why| (ErrorCode::RequestFailed, why))?))
}

fn workspace_edit(edits: impl IntoIterator<Item = (Uri, TextEdit)>) -> WorkspaceEdit {
    let mut changes = HashMap::<_, Vec<_>>::new();
    edits.into_iter().for_each(|(uri, edit)| changes.entry(uri).or_default().push(edit));
    WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }
}

fn read<N: lsp_types::Notification>(note: &Notification) -> Option<N::Params> {
    (note.method == N::METHOD.as_str()).then(|| Deserialize::deserialize(&note.params).ok())?
}
