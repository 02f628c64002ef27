//! The rules that `task new` drafts for an assembly, such that its key meets them with no key to compare with.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use plumbline_core::authoring::Disassembly;
use plumbline_core::{Input, Request};
use plumbline_report::number::{round, significant};
use plumbline_report::{Metrics, Report};
use serde_json::json;

/// A pair of labels may overlap by this many times the most that the key's do.
const OVERLAP_MARGIN: f64 = 1.5;

/// What the key does that would be a fault, by the indices of its shapes.
#[derive(Default, Clone, PartialEq)]
struct Allowances {
    /// The most that each pair overlaps.
    overlaps: BTreeMap<[usize; 2], f64>,
    loose: BTreeSet<usize>,
}

/// The `parts` and `overlaps` of a task file.
pub fn rules(key: Input, assembly: &Disassembly) -> Result<String> {
    let mut allowances = Allowances::default();
    // A grade lists only so many overlaps, so it is repeated with those allowed.
    loop {
        let task = format!("task: draft\n{}", allowances.rules(assembly));
        let task = vec![Input { name: "task.yaml", bytes: task.as_bytes() }];
        let report = plumbline_core::grade(&Request { submission: key, task, ..Request::default() })?.report;
        let before = allowances.clone();
        allowances.add(&report, assembly);
        let is_cut_short = matches!(&report.metrics, Some(Metrics::Assembly(it)) if it.interference.truncated);
        if !is_cut_short || allowances == before {
            return Ok(allowances.rules(assembly));
        }
    }
}

impl Allowances {
    fn add(&mut self, report: &Report, assembly: &Disassembly) {
        for finding in &report.findings {
            let shapes: Vec<usize> = finding.parts.iter().map(|part| assembly.shape_of[part.index]).collect();
            if let ("interference", &[a, b], Some(volume)) = (&*finding.check, &shapes[..], finding.measured) {
                let known = self.overlaps.entry([a.min(b), a.max(b)]).or_insert(volume);
                *known = volume.max(*known);
            } else if finding.check == "floating" {
                self.loose.extend(shapes);
            }
        }
    }

    fn rules(&self, assembly: &Disassembly) -> String {
        let mut text = "parts:\n".to_owned();
        for (index, shape) in assembly.shapes.iter().enumerate() {
            let (label, count, size) =
                (json!(shape.label), shape.count, shape.size_mm.map(|it| round(it, 2).max(0.01)));
            let volume =
                if shape.volume_mm3 < 1e5 { significant(shape.volume_mm3, 5) } else { shape.volume_mm3.round() };
            let loose = if self.loose.contains(&index) { ", loose: true" } else { "" };
            text +=
                &format!("  - {{label: {label}, count: {count}, size_mm: {size:?}, volume_mm3: {volume}{loose}}}\n");
        }
        if !self.overlaps.is_empty() {
            text += "# The key's own parts overlap so. The limits leave half as much again.\noverlaps:\n";
        }
        for (pair, volume) in &self.overlaps {
            let labels = json!(pair.map(|shape| &assembly.shapes[shape].label));
            text += &format!("  - {{between: {labels}, up_to_mm3: {}}}\n", significant(volume * OVERLAP_MARGIN, 2));
        }
        text
    }
}
