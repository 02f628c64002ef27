//! What an agent may ask about its own work, over MCP or between the turns of `generate`.

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use plumbline_core::Graded;
use plumbline_core::geometry::Aabb;
use plumbline_core::render::{Subject, View};
use plumbline_report::forms::Format;
use plumbline_report::number::{counted, point};
use plumbline_report::{Lane, Report, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

/// About the most that vision models take without scaling it down.
const PICTURE: [usize; 2] = [1344, 896];
/// A longer list would crowd out an agent's own work.
const MAX_ROWS: usize = 400;
/// Some 20,000 tokens of figures, which is about where hosts begin to refuse a tool's result.
pub const MAX_REPLY_BYTES: usize = 50_000;

/// The report in words, without a terminal's colours.
pub fn report_text(report: &Report) -> String {
    capped(anstream::adapter::strip_str(&Format::Text.render(report)).to_string())
}

/// Each part with the box round it.
pub fn part_table(graded: &Graded) -> String {
    let scene = &graded.submission;
    let (unit, places) = match graded.report.lane {
        Lane::Assembly => ("millimetres", 2),
        Lane::House => ("millimetres, Y up", 0),
        Lane::Object => ("its own units, Y up", 3),
    };
    let mut table = format!("{}, in {unit}\nname\tleast corner\tgreatest corner\n", counted(scene.parts.len(), "part"));
    for part in scene.parts.iter().take(MAX_ROWS) {
        let bounds = Aabb::around(scene.shapes[part.shape].mesh().vertices.iter().map(|at| part.placement.apply(at)));
        let [least, greatest] = [bounds.min, bounds.max].map(|corner| point(corner.into(), places));
        table += &format!("{}\t{least}\t{greatest}\n", part.name.replace(char::is_control, " "));
    }
    if scene.parts.len() > MAX_ROWS {
        table += &format!("Only the first {MAX_ROWS} are listed.\n");
    }
    capped(table)
}

/// The arguments that say where a picture is taken from, and what it shows.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Viewpoint {
    pub view: Option<String>,
    pub storey: Option<usize>,
    pub findings: bool,
}

impl Viewpoint {
    /// The JSON Schema of each argument.
    pub fn schema() -> Value {
        let names: Vec<&str> = View::ALL.iter().map(|(name, _)| *name).collect();
        let view = "Where to look from. The default, `sheet`, has six views. `plan` cuts through a storey of a house.";
        json!({
            "view": { "type": "string", "enum": names, "description": view },
            "storey": { "type": "integer", "minimum": 0, "description": "Draw only this storey, counted from 0." },
            "findings": { "type": "boolean", "description": "Paint faulty parts red and ring each error." },
        })
    }
}

/// A PNG file in base 64.
pub fn picture(graded: &Graded, viewpoint: &Viewpoint) -> Result<String> {
    let view: View = viewpoint.view.as_deref().unwrap_or("sheet").parse().map_err(|cause: String| anyhow!(cause))?;
    let storey = viewpoint.storey.map(|number| storey(graded, number)).transpose()?;
    Ok(BASE64_STANDARD
        .encode(subject(storey.as_ref().unwrap_or(graded), viewpoint.findings)?.render(view, PICTURE).png()))
}

/// One storey of a house, or why there is no such.
pub fn storey(graded: &Graded, number: usize) -> Result<Graded> {
    let count = counted(graded.submission.storeys.len(), "storey");
    graded.storey(number).with_context(|| format!("it has {count}, counted from 0, and so no storey {number}"))
}

/// A text within [`MAX_REPLY_BYTES`]. The middle goes, since a verdict or an error comes last.
pub fn capped(text: String) -> String {
    if text.len() <= MAX_REPLY_BYTES {
        return text;
    }
    let head = text.floor_char_boundary(MAX_REPLY_BYTES * 3 / 4);
    let tail = text.ceil_char_boundary(text.len() - MAX_REPLY_BYTES / 8);
    format!("{}\n[{} bytes are left out]\n{}", &text[..head], tail - head, &text[tail..])
}

/// What there is to draw, or why there is nothing.
pub fn subject(graded: &Graded, findings: bool) -> Result<Subject<'_>> {
    let failed = graded.report.checks.iter().find(|check| check.verdict == Verdict::Fail);
    let cause = failed.map(|check| format!(": {}", check.summary)).unwrap_or_default();
    ensure!(!graded.submission.parts.is_empty(), "there is nothing to draw{cause}");
    Ok(if findings { Subject::findings(graded) } else { Subject::submission(graded) })
}
