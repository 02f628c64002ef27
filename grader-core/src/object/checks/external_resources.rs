//! `no-external-resources`: nothing is loaded from a file or an address.

use crate::check::Outcome;
use crate::object::import::snapshot::{Run, Source};
use crate::object::wording::{finding, on_line};

pub fn external_resources(source: Option<&Source>, run: &Run, finished: bool) -> Outcome {
    let mut findings = Vec::new();
    for attempt in &run.external {
        let line = on_line(source.and_then(|it| it.line_of(&attempt.stack)));
        let found = finding(format!("it loads {:?} through {}{line}", attempt.address, attempt.means))
            .with_help("build it in code: draw a texture on a canvas, or fill a DataTexture");
        findings.extend((!findings.contains(&found)).then_some(found));
    }
    match findings.first() {
        Some(first) => Outcome::measured(first.message.clone(), findings),
        None if finished => Outcome::right("it loads no file or address"),
        None => Outcome::unmeasured("it did not run to the end"),
    }
}
