//! Reads what registries and run logs say of a run. People and models write these, so any field may be absent.

use serde_json::Value;

use super::Run;
use crate::Lane;
use crate::totals::present;

/// The runs of MARB's or MARB-A's registry, each with its entry. The origin of a run is the path of its file.
///
/// # Errors
/// When the document is neither, or an entry names no cell or no file.
pub fn runs(registry: &Value) -> Result<Vec<(Run, &Value)>, String> {
    let entries = registry["runs"].as_array().ok_or("it is not a run registry: it has no list called `runs`")?;
    let run = |(index, entry): (usize, _)| {
        let lacks = |what| format!("run {} has no `{what}`", index + 1);
        let scene = text(entry, &["/artifacts/scene", "/scene"]);
        let lane = if scene.is_some() { Lane::House } else { Lane::Assembly };
        let file = scene.or_else(|| text(entry, &["/step"])).ok_or_else(|| lacks("step"))?;
        let cell = text(entry, &["/cell"]).or_else(|| house_cell(entry)).ok_or_else(|| lacks("cell"))?;
        let from_id = || Some(text(entry, &["/run_id"])?.rsplit('_').next()?.to_owned());
        let seed = text(entry, &["/seed"]).or_else(from_id).unwrap_or_else(|| (index + 1).to_string());
        let mut run = Run::new(&cell, &seed, &file, lane);
        describe(&mut run, entry);
        Ok((run, entry))
    };
    entries.iter().enumerate().map(run).collect()
}

/// MARB-A names no cells. Its effort is a word followed by a remark.
fn house_cell(entry: &Value) -> Option<String> {
    let (model, effort) = (text(entry, &["/driver/model"])?, text(entry, &["/driver/effort"]).unwrap_or_default());
    Some(effort.split_whitespace().next().map_or(model.clone(), |effort| format!("{model} · {effort}")))
}

/// Adds what a registry entry or a run log says of the terms, the effort and the model.
pub fn describe(run: &mut Run, source: &Value) {
    run.terms.kit_version = text(source, &["/kit_version"]);
    run.terms.prompt_variant = text(source, &["/prompt_variant"]);
    run.terms.prompt_sha256 = text(source, &["/prompt_sha256", "/promptSha256"]);
    let conditions =
        [("sighted", &["/sighted", "/multimodal", "/multimodal/goal_image_turn1"][..]), ("assisted", &["/assisted"])];
    for (condition, places) in conditions {
        if places.iter().any(|place| source.pointer(place) == Some(&Value::Bool(true))) {
            run.terms.conditions.push(condition.to_owned());
        }
    }
    let tokens = [
        "/tokens/billed",
        "/tokens/total",
        "/token_usage/total_tokens",
        "/usage/total_tokens",
        "/effort_measured/tokens/billed_total",
    ];
    run.values.extend(present([
        ("minutes", number(source, &["/timing/elapsed_minutes", "/effort_measured/wall_clock_minutes"])),
        ("tokens", number(source, &tokens)),
        ("cost_usd", number(source, &["/cost_usd", "/token_usage/cost_usd", "/cost"])),
    ]));
    let details = [
        ("Model", &["/model/name", "/model/id", "/model", "/driver/ai_driver", "/driver/model"][..]),
        ("Host", &["/model/host", "/driver/host", "/provider"]),
        ("Tool", &["/driver/tool", "/driver/tool_surface"]),
        ("Tool version", &["/driver/version"]),
        ("Started", &["/timing/started_utc", "/date_utc", "/calls/0/start"]),
    ];
    run.details.extend(details.iter().filter_map(|(label, places)| Some((label.to_string(), text(source, places)?))));
}

/// The first of these JSON pointers that leads to text or a number.
pub fn text(source: &Value, places: &[&str]) -> Option<String> {
    places.iter().find_map(|place| match source.pointer(place)? {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}

/// The first that leads to an amount which a run could have taken.
fn number(source: &Value, places: &[&str]) -> Option<f64> {
    places.iter().find_map(|place| source.pointer(place)?.as_f64().filter(|amount| (0.0..1e15).contains(amount)))
}
