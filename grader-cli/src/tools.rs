//! What an agent may ask about its own work, over MCP or between the turns of `generate`.

use anyhow::{Result, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use plumbline_core::Graded;
use plumbline_core::geometry::Aabb;
use plumbline_core::render::{Subject, View};
use plumbline_report::forms::Format;
use plumbline_report::number::{counted, point};
use plumbline_report::{Lane, Report, Verdict};
use serde_json::{Value, json};

/// About the most that vision models take without scaling it down.
const PICTURE: [usize; 2] = [1344, 896];
/// A longer list would crowd out an agent's own work.
const MAX_ROWS: usize = 400;

/// The report in words, without a terminal's colours.
pub fn report_text(report: &Report) -> String {
    anstream::adapter::strip_str(&Format::Text.render(report)).to_string()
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
    table
}

/// The JSON Schema of a view's name.
pub fn view_schema() -> Value {
    let names: Vec<&str> = View::ALL.iter().map(|(name, _)| *name).collect();
    let description =
        "Where to look from. The default, `sheet`, has six views. `plan` cuts through a house's lowest storey.";
    json!({ "type": "string", "enum": names, "description": description })
}

/// A PNG file in base 64.
pub fn picture(graded: &Graded, view: Option<&str>, findings: bool) -> Result<String> {
    let view: View = view.unwrap_or("sheet").parse().map_err(|cause: String| anyhow!(cause))?;
    Ok(BASE64_STANDARD.encode(subject(graded, findings)?.render(view, PICTURE).png()))
}

/// What there is to draw, or why there is nothing.
pub fn subject(graded: &Graded, findings: bool) -> Result<Subject<'_>> {
    let failed = graded.report.checks.iter().find(|check| check.verdict == Verdict::Fail);
    let cause = failed.map(|check| format!(": {}", check.summary)).unwrap_or_default();
    ensure!(!graded.submission.parts.is_empty(), "there is nothing to draw{cause}");
    Ok(if findings { Subject::findings(graded) } else { Subject::submission(graded) })
}
