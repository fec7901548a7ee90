//! The elements of the page. The script finds them by their ids.

use hardware::Key;
use hardware::screen::{HEIGHT, WIDTH};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use web_player::{Program, key_number};

use crate::{Button, Options, script};

const STYLE: &str = include_str!("../page/style.css");
/// The browser itself keeps the page off the network.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; \
                      style-src 'unsafe-inline'; img-src data:";

pub(crate) fn page(title: &str, program: &Program, options: &Options) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content="pmd85, whose player is under the MIT licence";
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (title) }
                (tools())
                (stage())
                (help(&options.help))
                (touch_controls(options))
                (keyboard())
                script #settings type="application/json" {
                    (PreEscaped(script::settings(program, options)))
                }
                script type="module" { (PreEscaped(script::code())) }
            }
        }
        "\n"
    }
}

fn tools() -> Markup {
    html! {
        nav {
            button #pause aria-pressed="false" { "Pause" }
            button #restart { "Restart" }
            button #mute aria-pressed="false" { "Mute" }
            button #show-keyboard aria-pressed="false" { "Keys" }
            button #full-screen aria-pressed="false" { "Full screen" }
        }
    }
}

fn stage() -> Markup {
    html! {
        main #stage {
            canvas #screen width=(WIDTH) height=(HEIGHT) role="img" aria-label="The screen" {}
            #notice hidden {
                p #message role="status" {}
                #choices {}
            }
            noscript { "This page needs JavaScript." }
        }
    }
}

fn help(rows: &[(String, String)]) -> Markup {
    html! {
        aside {
            dl {
                @for (keys, action) in rows {
                    div { dt { (keys) } " " dd { (action) } }
                }
            }
        }
    }
}

fn touch_controls(options: &Options) -> Markup {
    html! {
        #pad {
            @for (way, key) in options.pad.directions() {
                span id=(way.to_lowercase()) data-key=(key_number(key)) aria-label=(way) role="img" {}
            }
        }
        #buttons style={ "--others: " (options.buttons.len().max(2) - 1) } {
            @for Button(label, key) in &options.buttons {
                button data-key=(key_number(*key)) tabindex="-1" { (label) }
            }
        }
    }
}

/// All of the machine's keys, laid out as in its matrix.
fn keyboard() -> Markup {
    html! {
        #keyboard {
            @for key in Key::of_keyboard() {
                button data-key=(key_number(key)) tabindex="-1" { (legend(key)) }
            }
        }
    }
}

/// What is written on a key.
fn legend(key: Key) -> String {
    let sign = ('!'..='_').find(|&sign| Key::typing(sign) == Some((key, false)));
    match (sign, key.name()) {
        (Some(sign), _) => sign.to_string(),
        (_, "BRACE") => "{ }".into(),
        (_, "LEFT") => "←".into(),
        (_, "RIGHT") => "→".into(),
        (_, "HOME") => "↖".into(),
        (_, "TABL") => "⇤".into(),
        (_, "TABR") => "⇥".into(),
        (_, "SPACE") => "␣".into(),
        (_, "SHIFT") => "⇧".into(),
        (_, "EOL2") => "EOL".into(),
        (_, name) => name.into(),
    }
}
