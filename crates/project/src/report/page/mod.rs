//! `report.html`: one page that needs no other file. Maud escapes every name that goes into it.

mod memory;

use std::cmp::Reverse;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use miette::Result;

use super::{Budget, Report};
use crate::build::Built;
use crate::outputs::Product;
use crate::{Build, Gallery, GalleryStyle};

/// How many of a budget's parts are listed.
const LISTED_PARTS: usize = 24;

pub(crate) fn page(build: &Build, report: &Report) -> Result<String> {
    let (setup, assets) = (&build.project.setup, &build.project.assets);
    let title = setup.manifest.programs.names().join(", ");
    let galleries: Vec<_> = assets.iter().map(|assets| assets.galleries(setup)).try_collect()?;
    let groups = memory::groups(build);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) ": build report" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (title) }
                @if !report.budgets.is_empty() {
                    h2 { "Budgets" }
                    @for it in &report.budgets { (budget(it)) }
                }
                @for built in &build.programs { (program(built, &groups)) }
                @for it in galleries.iter().flatten() { (gallery(it)) }
            }
        }
    };
    Ok(page.into_string())
}

fn budget(budget: &Budget) -> Markup {
    let Budget { name, used, limit, unit, parts } = budget;
    let scale = parts.iter().map(|part| part.used).fold(used.max(*limit).max(1.0), f64::max);
    html! {
        details.budget.over[budget.is_exceeded()].plain[parts.is_empty()] {
            summary {
                b { (name) }
                span.bar { span style={ "width:" (percent(budget.share())) } {} }
                span.number { (unit.number(*used)) " of " (unit.amount(*limit)) }
                span.number.margin { (budget.margin()) }
            }
            @for part in parts.iter().take(LISTED_PARTS) {
                div {
                    span { (part.name) }
                    span.bar { span style={ "width:" (percent(part.used / scale)) } {} }
                    span.number { (unit.amount(part.used)) }
                }
            }
        }
    }
}

fn program(built: &Built, groups: &[&str]) -> Markup {
    let tape = built.outputs.iter().find(|output| !output.product.timeline.is_empty());
    html! {
        h2 { "Program " (built.linked.name) }
        h3 { "Memory" }
        (memory::map(&built.linked, groups))
        @if let Some(output) = tape {
            h3 { "Tape" }
            p { b { (&*output.name.file) } ": " (output.product.instructions) }
            (timeline(&output.product))
            p.note { "A block's time includes any pause before it." }
        }
    }
}

fn timeline(product: &Product) -> Markup {
    let end = product.timeline.iter().map(|span| span.start + span.seconds).fold(0.0, f64::max);
    html! {
        div.timeline {
            @for span in &product.timeline {
                div {
                    span { (span.name) }
                    span.bar { span style={ "margin-left:" (percent(span.start / end)) ";width:" (percent(span.seconds / end)) } {} }
                    span.number { (tape::timestamp(span.start)) " to " (tape::timestamp(span.start + span.seconds)) }
                }
            }
        }
    }
}

fn gallery(Gallery { title, note, style, pictures }: &Gallery) -> Markup {
    html! {
        h2 { (title) }
        p.note { (note) }
        @match style {
            GalleryStyle::Thumbnails => div.gallery {
                @for picture in pictures.iter().sorted_by_key(|picture| Reverse(picture.bytes)) {
                    figure {
                        img alt=(picture.name) src=(address_of(&picture.png));
                        figcaption { b { (picture.bytes) " bytes" } br; (picture.name) }
                    }
                }
            },
            GalleryStyle::Maps => div.maps {
                @for map in pictures {
                    figure {
                        figcaption { b { (map.name) } " " (map.bytes) " bytes packed" }
                        // A focused map shows at full size.
                        img tabindex="0" alt=(map.name) src=(address_of(&map.png));
                    }
                }
            },
        }
    }
}

fn address_of(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}
