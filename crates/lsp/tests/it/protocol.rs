//! What the specification asks of any server.

use std::io::Cursor;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Gives all that the server said, and whether it ended well. A string is sent as it is.
fn converse(messages: &[Value]) -> (Vec<Value>, bool) {
    let frame = |message: &Value| {
        let body = message.as_str().map_or(message.to_string(), str::to_owned);
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    };
    let (input, mut output) = (messages.iter().map(frame).collect::<String>(), Vec::new());
    let ended_well = lsp::serve(Cursor::new(input), &mut output, project::AssetKinds(&[])).is_ok();
    let output = String::from_utf8(output).unwrap();
    let body = |frame: &str| serde_json::from_str(frame.split_once("\r\n\r\n").unwrap().1).unwrap();
    (output.split("Content-Length").skip(1).map(body).collect(), ended_well)
}

fn request(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
}

fn note(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": params })
}

fn initialize() -> Value {
    request("initialize", json!({ "rootUri": "file:///hry/[nové] čtení", "capabilities": {} }))
}

fn open(uri: &str, text: &str) -> Value {
    let document = json!({ "uri": uri, "languageId": "asm", "version": 1, "text": text });
    note("textDocument/didOpen", json!({ "textDocument": document }))
}

fn uri_in(folder: &TempDir) -> String {
    url::Url::from_directory_path(folder.path()).unwrap().into()
}

#[test]
fn a_request_out_of_turn_is_refused_and_the_server_goes_on() {
    let (hover, shutdown) =
        (request("textDocument/hover", json!({})), request("shutdown", json!(null)));
    let bad_options = request("initialize", json!({ "initializationOptions": { "dialect": 5 } }));
    let turns = [
        (hover.clone(), json!(-32002)),
        (bad_options, json!(-32602)),
        (initialize(), json!(null)),
        (initialize(), json!(-32600)),
        (json!("{ no JSON"), json!(-32700)),
        (request("$/unknown", json!({})), json!(-32601)),
        (hover.clone(), json!(-32602)),
        (shutdown.clone(), json!(null)),
        (hover, json!(-32600)),
        (shutdown, json!(-32600)),
    ];
    let (mut messages, expected): (Vec<_>, Vec<_>) = turns.into_iter().unzip();
    messages.push(note("exit", json!(null)));
    let (answers, ended_well) = converse(&messages);
    assert_eq!(answers.iter().map(|it| it["error"]["code"].clone()).collect::<Vec<_>>(), expected);
    assert!(ended_well);
}

#[test]
fn exit_without_shutdown_is_a_failure() {
    let exit = || note("exit", json!(null));
    assert!(!converse(&[exit()]).1 && !converse(&[initialize(), exit()]).1);
}

#[test]
fn a_document_is_answered_under_the_editors_spelling_of_its_uri() {
    let folder = TempDir::new().unwrap();
    let usual = uri_in(&folder);
    for start in ["file:///", "file:/", "FILE:///", "file://localhost/"] {
        for name in ["[č] a.asm", "%5b%c4%8d%5d%20a.asm"] {
            let uri = usual.replace("file:///", start) + name;
            let (said, _) = converse(&[initialize(), open(&uri, " db missing\n")]);
            assert_eq!(said[1]["params"]["uri"], uri);
            assert_eq!(said[1]["params"]["diagnostics"][0]["message"], "`missing` is not defined");
        }
    }
}

#[test]
fn a_client_that_announces_nothing_gets_the_plain_forms() {
    let folder = TempDir::new().unwrap();
    let uri = uri_in(&folder) + "a.asm";
    let at = json!({ "textDocument": { "uri": uri }, "position": { "line": 2, "character": 12 } });
    let (said, _) = converse(&[
        initialize(),
        open(&uri, "SIZE equ 1\nstart: nop\n.more: jmp SIZE\n"),
        request("textDocument/hover", at.clone()),
        request("textDocument/documentSymbol", at.clone()),
        request("textDocument/completion", at),
    ]);
    assert_eq!(said[2]["result"]["contents"]["kind"], "plaintext");
    assert_eq!(said[3]["result"][2]["containerName"], "start");
    assert!(said[4]["result"].as_array().unwrap().iter().all(|it| it["kind"].as_u64() <= Some(18)));
}
