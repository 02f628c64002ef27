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
        return fault(
            format!("it threw{}: {}", on_line(source.and_then(|it| it.line_of(&thrown.stack))), thrown.message),
            help,
        );
    }
    match run.exported.as_deref() {
        Some("function") if run.calls.len() == 2 => Outcome::right("the module loads, and both calls return"),
        None | Some("function") => Outcome::unmeasured("it was not run, because of its imports"),
        Some("undefined") if text.trim().is_empty() => fault("the file is empty".to_owned(), None),
        Some("undefined") => fault("it has no default export".to_owned(), None),
        Some(other) => fault(format!("its default export is of type {other}, not a function"), None),
    }
}
