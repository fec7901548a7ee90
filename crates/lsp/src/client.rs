//! What the client says of itself in `initialize`, and answers fitted to that.

use lsp_types::{
    BaseSymbolInformation, CompletionItem, CompletionItemKind, DocumentSymbol,
    DocumentSymbolResponse, Hover, Location, MarkupContent, MarkupKind, SymbolInformation, Uri,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// What a client can pass as `initializationOptions`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// For files outside a project. It is guessed if absent.
    pub(crate) dialect: Option<asm::Dialect>,
    pub(crate) include: Vec<String>,
}

impl Settings {
    pub(crate) fn new(initialize: &Value) -> serde_json::Result<Self> {
        // Some clients cannot tell an empty object from an empty list.
        let options = Some(&initialize["initializationOptions"]).filter(|it| it.is_object());
        options.map_or(Ok(Self::default()), Self::deserialize)
    }
}

/// The optional parts of the protocol that the client understands.
pub(crate) struct Client {
    markdown: bool,
    nested_symbols: bool,
    constant_kind: bool,
}

impl Client {
    /// Only what is needed is read, so that a flaw elsewhere in the request does no harm.
    pub(crate) fn new(initialize: &Value) -> Self {
        let can = &initialize["capabilities"]["textDocument"];
        let has = |list: &Value, item| list.as_array().is_some_and(|list| list.contains(&item));
        let kinds = &can["completion"]["completionItemKind"]["valueSet"];
        Self {
            markdown: has(&can["hover"]["contentFormat"], json!(MarkupKind::Markdown)),
            nested_symbols: can["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            constant_kind: has(kinds, json!(CompletionItemKind::Constant)),
        }
    }

    pub(crate) fn hover(&self, text: String) -> Hover {
        let content = if self.markdown {
            // The fence is longer than any run of backticks in the user's text, which so stays text.
            let fence = "`".repeat(3 + text.matches('`').count());
            MarkupContent::new(MarkupKind::Markdown, format!("{fence}text\n{text}\n{fence}"))
        } else {
            MarkupContent::new(MarkupKind::PlainText, text)
        };
        Hover::new(content.into(), None)
    }

    pub(crate) fn completions(&self, mut items: Vec<CompletionItem>) -> Vec<CompletionItem> {
        for item in &mut items {
            if item.kind == Some(CompletionItemKind::Constant) && !self.constant_kind {
                item.kind = Some(CompletionItemKind::Value);
            }
        }
        items
    }

    pub(crate) fn outline(&self, uri: &Uri, owners: Vec<DocumentSymbol>) -> DocumentSymbolResponse {
        if self.nested_symbols {
            return owners.into();
        }
        #[expect(deprecated, reason = "the field has no default")]
        let flat = |symbol: &DocumentSymbol, owner: Option<&DocumentSymbol>| SymbolInformation {
            deprecated: None,
            location: Location::new(uri.clone(), symbol.range),
            base_symbol_information: BaseSymbolInformation {
                name: symbol.name.clone(),
                kind: symbol.kind,
                tags: None,
                container_name: owner.map(|owner| owner.name.clone()),
            },
        };
        let mut symbols = Vec::new();
        for owner in &owners {
            symbols.push(flat(owner, None));
            symbols.extend(owner.children.iter().flatten().map(|local| flat(local, Some(owner))));
        }
        symbols.into()
    }
}
