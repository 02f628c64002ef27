//! Reports for a terminal: the verdict and headline numbers first, then the checks and findings.

use anstyle::{AnsiColor, Style};

use super::wording::{fold, one_line, subject};
use crate::number::{counted, grouped, point};
use crate::{Cause, Figure, Inspection, Report, Severity, Verdict};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default().bold();

fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", one_line(text))
}

fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GREEN,
        Verdict::Unverified => YELLOW,
        Verdict::Fail => RED,
    }
}

pub(super) fn report_text(report: &Report) -> String {
    let mut outcome = report.outcome();
    outcome[..1].make_ascii_uppercase();
    let mut lines = vec![format!("{}  {}", paint(verdict_style(report.verdict), &outcome), one_line(&subject(report)))];
    lines.extend(figure_lines("Plumbline", &report.figures()));
    if let Some((method, figures)) = report.published_figures() {
        let aside = if report.metrics.is_some() { ", for comparison only" } else { "" };
        lines.extend(figure_lines(&format!("{method}{aside}"), &figures));
    }

    lines.extend([String::new(), paint(BOLD, "Checks")]);
    let width = report.checks.iter().map(|check| check.id.chars().count()).max().unwrap_or(0);
    let verdict_width = report.checks.iter().map(|check| check.verdict.to_string().len()).max().unwrap_or(0);
    for check in &report.checks {
        let verdict = paint(verdict_style(check.verdict), &format!("{:verdict_width$}", check.verdict));
        lines.push(format!("  {verdict}  {:width$}  {}", one_line(&check.id), one_line(&check.summary)));
    }

    for (check, findings) in report.causes_by_check() {
        lines.push(String::new());
        let (shown, left_out) = fold(&findings);
        for cause @ Cause { finding, .. } in shown {
            let (style, word) = match finding.severity {
                Severity::Error => (RED, "error"),
                Severity::Unverified => (YELLOW, "unverified"),
                Severity::Warning => (YELLOW, "warning"),
            };
            lines.push(format!("{}: {}", paint(style, &format!("{word}[{check}]")), one_line(&finding.message)));
            lines.extend(finding.help.iter().map(|help| format!("  {} {}", paint(DIM, "help:"), one_line(help))));
            lines.extend(cause.consequences().map(|line| paint(DIM, &format!("  {line}"))));
        }
        if left_out > 0 {
            lines.push(paint(DIM, &format!("  and {left_out} more; --format json lists them all")));
        }
    }
    if !report.notes.is_empty() {
        lines.push(String::new());
        lines.extend(report.notes.iter().map(|note| format!("{} {}", paint(BOLD, "note:"), one_line(note))));
    }
    lines.join("\n") + "\n"
}

fn figure_lines(heading: &str, figures: &[Figure]) -> Vec<String> {
    if figures.is_empty() {
        return Vec::new();
    }
    let rows = figures.iter().map(|figure| format!("  {:17} {}", figure.label, one_line(&figure.value)));
    [String::new(), paint(BOLD, heading)].into_iter().chain(rows).collect()
}

/// A table of a file's solids, then what could not be read. It has ANSI colours that the caller may strip.
pub fn inspection_text(inspection: &Inspection) -> String {
    let measure =
        |value: Option<f64>| value.map_or("?".to_owned(), |value| grouped(value, if value < 10.0 { 4 } else { 1 }));
    let mut rows = vec![["name", "size (mm)", "centroid (mm)", "volume (mm³)", "area (mm²)"].map(String::from)];
    rows.extend(inspection.solids.iter().map(|solid| {
        let size = solid.bbox.map(|b| [0, 1, 2].map(|axis| grouped(b[axis + 3] - b[axis], 2)).join(" × "));
        let centroid = solid.centroid.map(|at| point(at, 2));
        let [size, centroid] = [size, centroid].map(|text| text.unwrap_or("?".to_owned()));
        [one_line(&solid.name), size, centroid, measure(solid.volume), measure(solid.area)]
    }));
    let [w0, w1, w2, w3, w4] =
        [0, 1, 2, 3, 4].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));

    let mut lines = vec![paint(BOLD, &counted(inspection.solids.len(), "solid"))];
    if !inspection.solids.is_empty() {
        lines.extend(rows.iter().enumerate().map(|(index, [name, size, centroid, volume, area])| {
            let line = format!("  {name:w0$}  {size:w1$}  {centroid:w2$}  {volume:>w3$}  {area:>w4$}");
            if index == 0 { paint(DIM, &line) } else { line }
        }));
    }
    for unread in &inspection.unverified {
        lines.push(format!(
            "{}: {}",
            paint(YELLOW, "unverified"),
            one_line(&format!("`{}`: {}", unread.name, unread.reason))
        ));
    }
    lines.join("\n") + "\n"
}
