//! The assembly lane and the STEP reader, through the public API.

mod bad_input;
mod changes;
mod corpus;
mod fasteners;
mod faults;
mod inputs;
mod joints;
mod large;
mod meshes;
mod omission;
mod properties;
mod records;
mod shapes;
mod solids;
mod structure;
mod syntax;

use plumbline_core::report::assembly::AssemblyMetrics;
use plumbline_core::report::{Finding, Inspection, Metrics, Report, Verdict};
use plumbline_core::{Error, Input, Request};
use plumbline_tasks::prism::Placed;
use plumbline_tasks::step::{Export, write};

fn file<'a>(name: &'a str, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Input<'a> {
    Input { name, bytes: text.as_ref() }
}

fn step(parts: &[Placed]) -> String {
    write("machine", parts, Export::default())
}

fn inspect(text: &(impl AsRef<[u8]> + ?Sized)) -> Result<Inspection, Error> {
    plumbline_core::inspect(file("model.step", text))
}

fn grade_text(submission: &str, reference: Option<&str>, task: Option<&str>) -> Result<Report, Error> {
    let request = Request {
        submission: file("run.step", submission),
        reference: reference.map(|text| file("key.step", text)),
        task: task.map(|text| file("task.yaml", text)).into_iter().collect(),
        ..Request::default()
    };
    plumbline_core::grade(&request).map(|graded| graded.report)
}

fn grade(submission: &[Placed], reference: &[Placed]) -> Report {
    grade_text(&step(submission), Some(&step(reference)), None).unwrap()
}

fn metrics(report: &Report) -> &AssemblyMetrics {
    let Some(Metrics::Assembly(metrics)) = &report.metrics else { panic!("not an assembly's report") };
    metrics
}

fn verdict(report: &Report, check: &str) -> Verdict {
    report.checks.iter().find(|own| own.id == check).unwrap_or_else(|| panic!("no {check} check")).verdict
}

fn findings<'a>(report: &'a Report, check: &str) -> Vec<&'a Finding> {
    report.findings.iter().filter(|finding| finding.check == check).collect()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// The first finding of a check, and its advice.
fn message(report: &Report, check: &str) -> String {
    let finding =
        *findings(report, check).first().unwrap_or_else(|| panic!("no {check} finding: {:#?}", report.findings));
    format!("{} / {}", finding.message, finding.help.clone().unwrap_or_default())
}
