//! `loads`, `imports`, `no-external-resources` and `returns-group`: how the module behaved.

use crate::check::Outcome;
use crate::object::import::snapshot::{Call, Run, Source};
use crate::object::wording::finding;

fn on_line(line: Option<u32>) -> String {
    line.map(|line| format!(" at line {line}")).unwrap_or_default()
}

fn line_of(source: Option<&Source>, stack: &[u32]) -> Option<u32> {
    source?.frames(stack).next().map(|(line, _)| *line)
}

pub fn loads(text: &str, source: Option<&Source>, run: &Run) -> Outcome {
    let fault = |message: String, help: Option<&str>| {
        let fence = text.lines().position(|line| line.starts_with("```"));
        let fenced = fence.map(|at| format!("line {} is a Markdown fence, and a reply is graded as it stands", at + 1));
        Outcome::fault(plumbline_report::Finding { help: fenced.or(help.map(str::to_owned)), ..finding(message) })
    };
    if let Some(error) = source.and_then(|source| source.error.as_ref()) {
        let at_end = error.line.is_some_and(|line| line as usize >= text.trim_end().lines().count());
        let help = at_end.then_some("the text ends there, so the reply may have been cut short");
        return fault(format!("it does not parse{}: {}", on_line(error.line), error.text), help);
    }
    if let Some(stopped) = &run.stopped {
        let what = match stopped.cause.as_str() {
            "steps" => "it did not finish within the step limit",
            "time" => "it did not finish within the time limit",
            "memory" => "it ran out of memory",
            _ => "it crashed the JavaScript engine",
        };
        let place = stopped.line.map(|line| format!(", in the loop at line {line}")).unwrap_or_default();
        return fault(format!("{what}{place}"), None);
    }
    if let Some(thrown) = &run.thrown {
        let mut imported = source.iter().flat_map(|source| &source.imported);
        let lacking =
            imported.find(|name| thrown.stack.is_empty() && thrown.message.contains(&format!("'{}'", name.text)));
        if let Some(name) = lacking {
            return fault(
                format!("`three` has no export `{}`, which it imports{}", name.text, on_line(name.line)),
                None,
            );
        }
        let help = thrown.message.contains("not a constructor") || thrown.message.contains("not a function");
        let help = help.then_some("the name may be from an add-on, or from another version than Three.js 0.184.0");
        return fault(format!("it threw{}: {}", on_line(line_of(source, &thrown.stack)), thrown.message), help);
    }
    match run.exported.as_deref() {
        Some("function") if run.calls.len() == 2 => Outcome::right("the module loads, and both calls return"),
        None | Some("function") => Outcome::unmeasured("it was not run, because of its imports"),
        Some("undefined") if text.trim().is_empty() => fault("the file is empty".to_owned(), None),
        Some("undefined") => fault("it has no default export".to_owned(), None),
        Some(other) => fault(format!("its default export is of type {other}, not a function"), None),
    }
}

pub fn imports(source: Option<&Source>) -> Outcome {
    let Some(source) = source.filter(|source| source.error.is_none()) else {
        return Outcome::unmeasured("it does not parse");
    };
    let faults = source.foreign.iter().map(|name| finding(format!("it imports {:?}{}", name.text, on_line(name.line))));
    match source.foreign.first() {
        Some(first) => {
            Outcome::measured(format!("it imports {:?}; only \"three\" is allowed", first.text), faults.collect())
        }
        None => Outcome::right("it imports nothing but \"three\""),
    }
}

pub fn external_resources(source: Option<&Source>, run: &Run, finished: bool) -> Outcome {
    let mut findings = Vec::new();
    for attempt in &run.external {
        let line = on_line(line_of(source, &attempt.stack));
        let found = finding(format!("it loads {:?} through {}{line}", attempt.address, attempt.means));
        findings.extend((!findings.contains(&found)).then_some(found));
    }
    match findings.first() {
        Some(first) => Outcome::measured(first.message.clone(), findings),
        None if finished => Outcome::right("it loads no file or address"),
        None => Outcome::unmeasured("it did not run to the end"),
    }
}

pub fn returns_group(call: &Call, draws: bool) -> Outcome {
    match (call.group, draws) {
        (true, true) => Outcome::right("it returns a Group with something to draw"),
        (true, false) => Outcome::fault(finding("its Group has no triangle that is drawn")),
        (false, _) => Outcome::fault(finding(format!("its result is of type {}, not Group", call.returned))),
    }
}
