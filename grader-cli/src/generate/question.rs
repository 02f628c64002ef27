//! What a model is told of an assembly or a house: all of the kit that it cannot open for itself.

use anyhow::{Context, Result};
use plumbline_core::Input;
use plumbline_core::authoring::{Features, features};
use plumbline_report::Lane;
use plumbline_report::forms::png_url;
use plumbline_report::number::{counted, point, round};

use super::args::Args;
use super::request::Piece;
use crate::authoring::kit::BlindKit;

/// A part with more holes or flat faces than this has only its largest listed.
const MAX_FEATURES: usize = 24;

pub fn system_prompt(args: &Args, lane: Lane) -> Result<String> {
    let ours = match (args.mcp.is_some(), lane == Lane::House) {
        (false, false) => include_str!("prompts/assembly.txt"),
        (false, true) => include_str!("prompts/house.txt"),
        (true, false) => include_str!("prompts/assembly-with-tools.txt"),
        (true, true) => include_str!("prompts/house-with-tools.txt"),
    };
    Ok(args.suite.own_prompt()?.unwrap_or(ours.trim_end().to_owned()))
}

pub fn question(args: &Args, kit: &BlindKit, sighted: bool) -> Result<Vec<Piece>> {
    let mut text = kit.brief(sighted).unwrap_or_default() + "\n";
    for (name, content) in kit.attachments() {
        text += &format!("\n## {name}\n\n```\n{}\n```\n", String::from_utf8_lossy(content).trim_end());
    }
    if kit.lane == Lane::Assembly {
        text += "\n## Each solid as it lies in its file, in mm\n\nA flat face is given by the box round it.\n";
    }
    for (path, content) in kit.parts() {
        text +=
            &geometry(Input { name: path, bytes: content }).with_context(|| format!("{path}: cannot measure it"))?;
    }
    if !sighted && kit.needs_pictures() {
        text += "\nYou get no pictures in this run.\n";
    }
    if args.mcp.is_some() {
        let minutes = round(args.max_time.as_secs_f64() / 60.0, 2);
        text += &format!(
            "\nYou have {} and {minutes} minutes. A turn may have many calls.\n",
            counted(args.turns(), "turn")
        );
    } else if args.turns() > 1 {
        text += &format!("\nYou have {} turns. Before the last you may call tools, ", args.turns());
        text += "which is not grading yourself. A reply that calls none is your answer.\n";
    }
    let picture = |content: &[u8]| Piece::picture(&png_url(content));
    let pictures = kit.pictures().filter(|_| sighted).flat_map(|(name, content)| [Piece::text(name), picture(content)]);
    Ok([Piece::text(&text)].into_iter().chain(pictures).collect())
}

fn geometry(file: Input) -> Result<String> {
    let (mut text, at) = (String::new(), |place| point(place, 2));
    for Features { bounds: [least, greatest], centroid, cylinders, flats } in features(file)? {
        text += &format!(
            "\n`{}`\n- Box from {} to {}, centre of mass {}\n",
            file.name,
            at(least),
            at(greatest),
            at(centroid)
        );
        for cylinder in cylinders.iter().take(MAX_FEATURES) {
            let ([from, to], kind) = (cylinder.axis, if cylinder.is_hole { "Hole" } else { "Round" });
            text += &format!(
                "- {kind} of diameter {}, axis from {} to {}\n",
                round(cylinder.diameter, 2),
                at(from),
                at(to)
            );
        }
        for flat in flats.iter().take(MAX_FEATURES) {
            let [least, greatest] = flat.bounds;
            text += &format!("- Flat facing {}, from {} to {}\n", point(flat.normal, 3), at(least), at(greatest));
        }
        let unlisted = cylinders.len().saturating_sub(MAX_FEATURES) + flats.len().saturating_sub(MAX_FEATURES);
        if unlisted > 0 {
            text += &format!("- {} not listed\n", counted(unlisted, "smaller feature"));
        }
    }
    Ok(text)
}
