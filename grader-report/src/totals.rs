//! The numbers by which runs are compared, under the names that boards, baselines and redacted reports share.

use std::collections::BTreeMap;

use crate::marb::MarbScores;
use crate::marb_a::{MarbA, Scores};
use crate::number::{grouped, round};
use crate::{Metrics, Report, Verdict};

/// Numbers by the name of their [`Metric`].
pub type Totals = BTreeMap<String, f64>;

/// A number that boards show.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Metric {
    /// Its key in JSON. MARB's and MARB-A's are their own.
    pub name: &'static str,
    /// What people call it.
    pub label: &'static str,
    /// What follows the number.
    pub unit: &'static str,
    /// Whether more is better.
    pub rising: bool,
}

const fn share(name: &'static str, label: &'static str) -> Metric {
    Metric { name, label, unit: "%", rising: true }
}

const fn cost(name: &'static str, label: &'static str, unit: &'static str) -> Metric {
    Metric { name, label, unit, rising: false }
}

impl Metric {
    /// The mean of a model's headlines over the tasks of a lane.
    pub const OVERALL: Self = share("mean_score_pct", "Mean score");

    /// Plumbline's own.
    pub const OWN: &[Self] = &[
        share("held_pct", "Interfaces held"),
        share("right_pct", "Elements right"),
        Self::OVERALL,
        share("pass_at_1_pct", "pass@1"),
        share("pass_at_3_pct", "pass@3"),
        share("checks_passed_pct", "Checks passed"),
        cost("checks_unverified_pct", "Unverified", "%"),
        cost("position_median_mm", "Position", " mm"),
        share("aligned_pct", "Orientation"),
        cost("missing_parts", "Missing", ""),
        cost("extra_parts", "Extra", ""),
        cost("overlaps", "Overlaps", ""),
        cost("floating_parts", "Floating parts", ""),
    ];

    /// MARB's.
    pub const MARB: &[Self] = &[
        cost("gap_median_mm", "GAP", " mm"),
        share("gap_le1_pct", "GAP ≤ 1 mm"),
        cost("pos_rel_mm", "POS relative", " mm"),
        cost("pos_abs_mm", "POS absolute", " mm"),
        share("orient_aligned_pct", "ORIENT"),
    ];

    /// MARB-A's.
    pub const MARB_A: &[Self] = &[
        cost("WALL_median_mm", "WALL", " mm"),
        cost("WALL_extra_length_m", "WALL extra", " m"),
        cost("OPEN_doors_median_mm", "OPEN doors", " mm"),
        cost("OPEN_windows_median_mm", "OPEN windows", " mm"),
        cost("POS_A_median_mm", "POS-A", " mm"),
        share("ORIENT_A_pct", "ORIENT-A"),
    ];

    /// What a run took.
    pub const EFFORT: &[Self] =
        &[cost("minutes", "Time", " min"), cost("tokens", "Tokens", ""), cost("cost_usd", "Cost", " USD")];

    /// Every metric, in the order in which tables show them.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        Self::OWN.iter().chain(Self::MARB).chain(Self::MARB_A).chain(Self::EFFORT)
    }

    /// The metric with this key.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|metric| metric.name == name)
    }

    /// A value for people, without the unit.
    pub fn number(&self, value: f64) -> String {
        let places = match self.name {
            "cost_usd" if value < 1.0 => 4,
            "cost_usd" => 2,
            _ => usize::from(value < 100.0),
        };
        grouped(value, places)
    }

    /// A value for people.
    pub fn show(&self, value: f64) -> String {
        self.number(value) + self.unit
    }
}

impl Report {
    /// The report's numbers that a board aggregates.
    pub fn totals(&self) -> Totals {
        let share_of = |verdict: Verdict| {
            let count = verdict.count_in(&self.checks);
            Some(round(100.0 * count as f64 / self.checks.len().max(1) as f64, 4))
        };
        let loads = !self.checks.iter().any(|check| check.id == "loads" && check.verdict == Verdict::Fail);
        let mut totals = present([
            ("checks_passed_pct", if loads { share_of(Verdict::Pass) } else { Some(0.0) }),
            ("checks_unverified_pct", share_of(Verdict::Unverified)),
        ]);
        match &self.metrics {
            Some(Metrics::Assembly(metrics)) => totals.extend(present([
                ("held_pct", metrics.gap.as_ref().map(|gap| gap.held_pct)),
                ("position_median_mm", metrics.position.as_ref().and_then(|position| position.median_mm)),
                ("aligned_pct", metrics.orientation.as_ref().map(|orientation| orientation.aligned_pct)),
                ("missing_parts", metrics.parts.missing.map(|count| count as f64)),
                ("extra_parts", metrics.parts.extra.map(|count| count as f64)),
                ("overlaps", Some(metrics.interference.pairs as f64)),
                ("floating_parts", Some(metrics.floating.parts as f64)),
            ])),
            Some(Metrics::House(metrics)) => {
                totals.extend(present([("right_pct", metrics.score()), ("overlaps", Some(metrics.collisions as f64))]))
            }
            Some(Metrics::Object(_)) | None => {}
        }
        totals.extend(self.marb_v0_9.iter().flat_map(MarbScores::totals));
        if let Some(MarbA::Scores(scores)) = &self.marb_a_v0_1 {
            totals.extend(marb_a_totals(scores));
        }
        totals
    }
}

impl MarbScores {
    /// The five numbers that MARB aggregates.
    pub fn totals(&self) -> Totals {
        let (gap, position) = (self.gap.as_ref().map(|gap| &gap.overall), self.position.as_ref());
        present([
            ("gap_median_mm", gap.and_then(|gap| gap.median_mm)),
            ("gap_le1_pct", gap.and_then(|gap| gap.bands_pct.get("<= 1.0 mm").copied())),
            ("pos_rel_mm", position.and_then(|position| position.relative.median_mm)),
            ("pos_abs_mm", position.and_then(|position| position.absolute.median_mm)),
            ("orient_aligned_pct", self.orientation.as_ref().map(|orientation| orientation.aligned_pct)),
        ])
    }
}

/// Rounded as MARB-A's registry rounds them.
fn marb_a_totals(scores: &Scores) -> Totals {
    let length = |value: Option<f64>| value.map(|value| round(value, 3));
    present([
        ("WALL_median_mm", length(scores.walls.median_mm)),
        ("WALL_extra_length_m", length(Some(scores.walls.extra_length_m))),
        ("OPEN_doors_median_mm", length(scores.openings.doors.median_mm)),
        ("OPEN_windows_median_mm", length(scores.openings.windows.median_mm)),
        ("POS_A_median_mm", length(scores.items.pos_median_mm)),
        ("ORIENT_A_pct", scores.items.orient_pct.map(|share| round(share, 1))),
    ])
}

/// Those of the named values that there are.
pub fn present<const N: usize>(values: [(&str, Option<f64>); N]) -> Totals {
    values.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}
