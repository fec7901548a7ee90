//! The assembler's messages, put where the editor's user will see them.

use asm::{Location, Severity};
use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Range, Uri};

use crate::unit::Unit;

/// `failure` is the reason why the project around the program did not open.
pub(crate) fn of(unit: &Unit, failure: Option<&str>) -> Vec<(Uri, Diagnostic)> {
    let mut found = Vec::new();
    let mut add = |location: Option<&Location>, diagnostic: &Diagnostic| {
        let (file, range) =
            location.map_or((&unit.plan.entry, Range::default()), |it| (&it.file, unit.range(it)));
        found.extend(unit.uri(file).map(|uri| {
            (uri, Diagnostic { range, source: Some("pmd85".to_owned()), ..diagnostic.clone() })
        }));
    };
    if let Some(failure) = failure {
        let message =
            format!("the project does not open, so its assets are missing here: {failure}");
        add(
            None,
            &Diagnostic {
                message: message.into(),
                severity: Some(DiagnosticSeverity::Warning),
                ..Diagnostic::default()
            },
        );
    }
    for diagnostic in &unit.analysis.diagnostics {
        let (converted, location) = (convert(unit, diagnostic), diagnostic.location.as_ref());
        // An error in a macro or an included file also shows at the line that brought it in.
        let mut causes =
            diagnostic.notes.iter().filter(|note| note.leads_here).map(|note| &note.location);
        let cause = causes.find(|cause| unit.is_open(&cause.file));
        if cause.is_some() {
            add(cause, &converted);
        }
        match location {
            Some(location) if !unit.is_virtual(&location.file) => add(Some(location), &converted),
            _ if cause.is_none() => add(None, &converted),
            _ => {}
        }
    }
    found
}

fn convert(unit: &Unit, diagnostic: &asm::Diagnostic) -> Diagnostic {
    let is_indirect = diagnostic.notes.iter().any(|note| note.leads_here);
    let origin = diagnostic
        .location
        .iter()
        .filter(|_| is_indirect)
        .map(|location| (location, "it arises here"));
    let places = origin.chain(diagnostic.notes.iter().map(|note| (&note.location, &*note.message)));
    let related = places.filter_map(|(place, message)| {
        Some(DiagnosticRelatedInformation {
            location: unit.location(place)?,
            message: message.to_owned(),
        })
    });
    Diagnostic {
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Info => DiagnosticSeverity::Information,
        }),
        message: match &diagnostic.help {
            Some(help) => format!("{}\n{help}", diagnostic.message).into(),
            None => diagnostic.message.clone().into(),
        },
        related_information: Some(related.collect()),
        ..Diagnostic::default()
    }
}
