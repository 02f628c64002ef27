//! Reports as GitHub-flavoured Markdown.

use super::wording::{fold, one_line, subject};
use crate::{Cause, Figure, Report, Verdict};

pub(super) fn report_markdown(report: &Report) -> String {
    let mut lines = vec![
        format!("## {} Plumbline: {}", mark(report.verdict), report.outcome()),
        String::new(),
        escape(&subject(report)),
    ];
    lines.extend(figure_table("Plumbline", &report.figures()));
    if let Some((method, figures)) = report.published_figures() {
        lines.extend(figure_table(method, &figures));
    }
    lines.extend(["", "| Check | Verdict | Summary |", "|---|---|---|"].map(String::from));
    for check in &report.checks {
        lines.push(format!(
            "| {} | {} {} | {} |",
            escape(&check.id),
            mark(check.verdict),
            check.verdict,
            escape(&check.summary)
        ));
    }
    for (check, findings) in report.causes_by_check() {
        lines.extend([String::new(), format!("### {}", escape(check)), String::new()]);
        let (shown, left_out) = fold(&findings);
        for cause @ Cause { finding, .. } in shown {
            lines.push(format!("- {}", escape(&finding.message)));
            let details = finding.help.clone().into_iter().chain(cause.consequences());
            lines.extend(details.map(|detail| format!("  - {}", escape(&detail))));
        }
        if left_out > 0 {
            lines.push(format!("- and {left_out} more in the JSON report"));
        }
    }
    lines.extend(report.notes.iter().map(|note| format!("\n> {}", escape(note))));
    lines.join("\n") + "\n"
}

fn figure_table(heading: &str, figures: &[Figure]) -> Vec<String> {
    if figures.is_empty() {
        return Vec::new();
    }
    let rows = figures.iter().map(|figure| format!("| {} | {} |", figure.label, escape(&figure.value)));
    [String::new(), format!("| {heading} | |"), "|---|---|".to_owned()].into_iter().chain(rows).collect()
}

fn mark(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "✅",
        Verdict::Unverified => "❔",
        Verdict::Fail => "❌",
    }
}

/// Makes text inert inside a paragraph, list item or table cell.
pub(super) fn escape(text: &str) -> String {
    let mut out = String::new();
    for (index, character) in one_line(text).trim_start().chars().enumerate() {
        match character {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '!' | '$' | '@' => out.extend(['\\', character]),
            '-' | '+' | '=' if index == 0 => out.extend(['\\', character]),
            _ => out.push(character),
        }
    }
    out
}
