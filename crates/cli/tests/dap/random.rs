//! Seeded random requests. Each must be answered, and the session must be whole after them.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{MAIN, project};

const SEEDS: u64 = 5;
const COMMANDS: &str = "initialize launch configurationDone setBreakpoints setFunctionBreakpoints \
    setInstructionBreakpoints setDataBreakpoints setExceptionBreakpoints threads continue next \
    stepIn stepOut stepBack reverseContinue pause stackTrace exceptionInfo scopes variables \
    setVariable setExpression evaluate dataBreakpointInfo readMemory writeMemory disassemble";
const NUMBER_KEYS: &str = "line offset frameId variablesReference start count bytes startFrame \
    levels instructionOffset instructionCount";
const TEXT_KEYS: &str =
    "value condition hitCondition logMessage dataId instructionReference memoryReference";
const NUMBERS: [i64; 12] = [0, 1, 2, 3, 5, 15, -1, 0xFFFF, 0x10000, -0x10000, i64::MIN, i64::MAX];
const TEXTS: &str = "|a|pc|sp|zero|y|man|man.y|fall|.loop|[hl] > 9|0x0|0xFFFF|0..0FFFFh|9..1|% 2|-1\
    |{a}|{|1 / 0|hl as Actor[65535]|0 as byte[0]|0FFFFh as word|back man|back 0FFFFh if a|break fall\
    |write man.y log {1 / a}|read 0..0FFFFh|clear|keys {A 0.1}|keys {wait 1e99}|tick 1|help|hra č.asm:0";

fn arguments(rng: &mut Rng) -> Value {
    let text = |rng: &mut Rng| json!(rng.choice(Vec::from_iter(TEXTS.split('|'))));
    let mut fields = json!({
        "source": { "path": "hra č.asm" },
        "context": "repl",
        "granularity": rng.choice(["line", "instruction"]),
        "data": rng.choice(["", "dg==", "yc3H/w==", "?"]),
    });
    fields[if rng.bool() { "name" } else { "expression" }] = text(rng);
    for key in NUMBER_KEYS.split(' ') {
        if rng.u8(..5) == 0 {
            fields[key] = json!(rng.choice(NUMBERS));
        }
    }
    for key in TEXT_KEYS.split(' ') {
        if rng.bool() {
            fields[key] = if rng.u8(..30) == 0 { json!([null]) } else { text(rng) };
        }
    }
    fields
}

#[test]
fn any_request_is_answered() {
    let commands = Vec::from_iter(COMMANDS.split(' '));
    for seed in 0..SEEDS {
        let ((_folder, mut editor), mut rng) = (project(MAIN), Rng::with_seed(seed));
        editor.launch(json!({ "stopOnEntry": true }));
        for _ in 0..1000 {
            let (command, mut fields) = (*rng.choice(&commands).unwrap(), arguments(&mut rng));
            fields["breakpoints"] = (0..rng.u8(..3)).map(|_| arguments(&mut rng)).collect();
            let response = editor.request(command, fields.clone());
            let is_answered = response["success"] == true || response["message"] != "";
            assert!(is_answered && response["command"] == command, "seed {seed}: {fields}");
        }
        editor.ask("pause", json!({}));
        assert!(!editor.frames().is_empty(), "seed {seed}");
    }
}
