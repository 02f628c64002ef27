//! How a report's words are set on a page.

use leptos::prelude::*;
use plumbline_report::Severity;

/// The style class of a severity.
pub fn tone(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "fail",
        Severity::Unverified => "unverified",
        Severity::Warning => "warning",
    }
}

/// A message, with the names that it quotes in backticks set as code.
pub fn prose(text: &str) -> Vec<AnyView> {
    let pieces: Vec<_> = text.split('`').collect();
    let piece = |(index, piece): (usize, &&str)| match (index % 2, index + 1 == pieces.len()) {
        (0, _) => piece.to_string().into_any(),
        (_, true) => format!("`{piece}").into_any(),
        _ => view! { <code><span>"`"</span>{piece.to_string()}<span>"`"</span></code> }.into_any(),
    };
    pieces.iter().enumerate().map(piece).collect()
}
