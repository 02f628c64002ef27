//! `loads`: the module parses and runs, and its function returns twice.

use crate::check::Outcome;
use crate::object::import::snapshot::{Run, Source};
use crate::object::wording::{finding, on_line};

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
        let line = source.and_then(|source| source.line_of(&stopped.stack));
        return fault(format!("{what}{}", line.map(|line| format!(", near line {line}")).unwrap_or_default()), None);
    }
    if run.waits {
        return fault("it did not finish: it awaits something that never comes".to_owned(), None);
    }
    if let Some(thrown) = &run.thrown {
        let line = on_line(source.and_then(|source| source.line_of(&thrown.stack)));
        if thrown.message == "InternalError: out of memory" {
            return fault(format!("it ran out of memory{line}"), None);
        }
        if thrown.message.starts_with("RangeError: too many arguments") {
            return Outcome::doubt(finding(format!(
                "it passes more arguments{line} than the 65,535 that this engine takes"
            )));
        }
        if run.short_stack && thrown.message.starts_with("RangeError: Maximum call stack") {
            let message = format!("it recurses{line} deeper than the stack of this engine allows");
            return Outcome::doubt(
                finding(message).with_help("the command line has more stack than Node or a browser"),
            );
        }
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
        return fault(format!("it threw{line}: {}", thrown.message), help);
    }
    match run.exported.as_deref() {
        Some("function") if run.calls.len() == 2 || run.repeats => {
            Outcome::right("the module loads, and both calls return")
        }
        None | Some("function") => Outcome::unmeasured("it was not run, because of its imports"),
        Some("undefined") if text.trim().is_empty() => fault("the file is empty".to_owned(), None),
        Some("undefined") => fault("it has no default export".to_owned(), None),
        Some(other) => fault(format!("its default export is of type {other}, not a function"), None),
    }
}
