//! Reports as one self-contained page, with no script.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::png_url;

use super::wording::{SHOWN_PER_CHECK, subject};
use crate::{Cause, Figure, Report};

/// The most findings of one check that the page lists, folded or not.
const LISTED_PER_CHECK: usize = 200;

/// PNG files for a report.
#[derive(Debug, Clone, Default)]
pub struct Pictures {
    /// Views of the whole, each with its caption.
    pub whole: Vec<(&'static str, Vec<u8>)>,
    /// Close-ups, by the index of their finding.
    pub findings: BTreeMap<usize, Vec<u8>>,
}

/// A report as a page that needs no other file.
pub fn report_html(report: &Report, pictures: &Pictures) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Plumbline: " (report.outcome()) ", " (report.inputs.submission.name) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { main {
                h1 { span class={ "verdict " (report.verdict.as_str()) } { (report.outcome()) } " " (subject(report)) }
                @for note in &report.notes { p.faint { (note) } }
                .columns {
                    @for (caption, png) in &pictures.whole {
                        figure { img src=(png_url(png)) alt="The submission"; figcaption.faint { (caption) } }
                    }
                }
                .columns {
                    (figures("Plumbline", &report.figures()))
                    @if let Some((method, published)) = report.published_figures() { (figures(method, &published)) }
                }
                h2 { "Checks" }
                table { @for check in &report.checks { tr {
                    th scope="row" { (check.id) }
                    td class=(check.verdict.as_str()) { (check.verdict.as_str()) }
                    td { (check.summary) }
                } } }
                @for (check, causes) in report.causes_by_check() { (findings(check, &causes, pictures)) }
                (provenance(report))
            } }
        }
    };
    page.into_string() + "\n"
}

fn figures(title: &str, figures: &[Figure]) -> Markup {
    html! { @if !figures.is_empty() { section {
        h2 { (title) }
        table { @for figure in figures { tr {
            th scope="row" { (figure.label) br; small.faint { (figure.meaning) } }
            td.value { (figure.value) }
        } } }
    } } }
}

fn findings(check: &str, own: &[Cause], pictures: &Pictures) -> Markup {
    let listed = &own[..own.len().min(LISTED_PER_CHECK)];
    let (shown, folded) = listed.split_at(listed.len().min(SHOWN_PER_CHECK));
    let list = |findings: &[Cause]| {
        html! { ul { @for cause in findings { li {
            @let Cause { index, finding, .. } = cause;
            div {
                p { (finding.message) }
                @if let Some(measurement) = finding.measurement() { p { strong { (measurement) } } }
                @if let Some(help) = &finding.help { p.faint { (help) } }
                @if let Some(consequences) = cause.consequences() { p.faint { (consequences) } }
            }
            @if let Some(png) = pictures.findings.get(index) { img src=(png_url(png)) alt="The parts that it names"; }
        } } } }
    };
    html! {
        h2 { (check) " " small.faint { (own.len()) } }
        (list(shown))
        @if !folded.is_empty() { details { summary { (folded.len()) " more" } (list(folded)) } }
        @if own.len() > listed.len() { p.faint { "The JSON report has " (own.len() - listed.len()) " more." } }
    }
}

fn provenance(report: &Report) -> Markup {
    let inputs = &report.inputs;
    let files = [&inputs.submission].into_iter().chain(&inputs.reference).map(|file| (&file.name, &file.sha256));
    html! {
        h2 { "Inputs" }
        table { @for (name, hash) in files.chain(inputs.task.iter().map(|task| (&task.name, &task.sha256))) {
            tr { th scope="row" { (name) } td.faint { small { "SHA-256 " (hash) } } }
        } }
        p.faint { "Graded by Plumbline, scoring method " (inputs.scoring_version) "." }
    }
}
