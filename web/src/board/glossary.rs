//! What each column and term means, shown where it stands.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;
use plumbline_report::Lane;
use plumbline_report::totals::Metric;

const BOARD: &str = "board.html#ranks";
const STATUS: &str = "board.html#which-runs-count";
const ASSEMBLY: &str = "assembly.html#metrics";
const HOUSE: &str = "house.html#against-a-reference";
const MARB: &str = "marb-v0.9.html#method";
const MARB_A: &str = "house.html#marb-a-v011";

/// A word on a page, its meaning, and where under `method/` it is defined.
#[derive(Clone, Copy)]
pub struct Term {
    label: &'static str,
    meaning: &'static str,
    method: &'static str,
}

const fn term(label: &'static str, meaning: &'static str, method: &'static str) -> Term {
    Term { label, meaning, method }
}

pub const MODEL: Term =
    term("Model", "A model with its tools and settings, after its rank. 1 is best, and = marks a tie.", BOARD);
pub const INTERVAL: Term = term(
    "95% interval",
    "Where the score could lie if the runs were made again, and the ranks that this allows. Narrower is surer.",
    BOARD,
);
pub const LOADED: Term =
    term("Loaded", "The runs that left a file which opens, of all that got a reply. More is better.", STATUS);
pub const TASKS: Term = term("Tasks", "How many different tasks its runs are of.", BOARD);
pub const LACKS: Term = term("Lacks", "Tasks that others answered and it did not. It has no rank until it has.", BOARD);
pub const BASELINE: Term =
    term("Baseline", "An answer that takes no skill, or the reference itself. It shows what a score is worth.", BOARD);
pub const COHORT: Term = term(
    "Runs compared",
    "Runs are ranked together only if they share a task, answer key, parts kit, prompt and scoring method. A table that spans such cohorts says so under it.",
    BOARD,
);
pub const OUTCOME: Term =
    term("Outcome", "A run passes only if every check was measured and found right.", "README.html#in-every-lane");
pub const SPREAD: Term =
    term("Standard deviation", "How far the values lie from their mean. Lower is steadier.", BOARD);
pub const SELF_REPORTED: Term =
    term("self-reported", "Its report came without the work, so nobody here has graded it.", STATUS);
pub const IMPORTED: Term = term("imported", "Its figures are another grader's, as they were published.", STATUS);

impl Term {
    /// The checks of a lane.
    pub fn checks(label: &'static str, lane: Lane) -> Self {
        let method = match lane {
            Lane::Assembly => "assembly.html#checks",
            Lane::House => HOUSE,
            Lane::Object => "object.html#universal-checks",
        };
        term(label, "A check measures one thing that the task asks for, or that all sound work has.", method)
    }

    pub fn of(metric: &Metric) -> Self {
        let (meaning, method) = match metric.name {
            "held_pct" => {
                ("The share of neighbouring parts that keep the gap which they have in the reference.", ASSEMBLY)
            }
            "right_pct" => ("The share of the reference's walls, openings, items and structure that is right.", HOUSE),
            "mean_score_pct" => {
                ("The mean of a model's scores over the tasks, which all weigh the same.", "board.html#overall-ranks")
            }
            "pass_at_1_pct" => ("The chance that one attempt passes every check, averaged over the tasks.", BOARD),
            "pass_at_3_pct" => ("The chance that one of three attempts passes every check.", BOARD),
            "checks_passed_pct" => ("The share of checks that were measured and found right.", BOARD),
            "checks_unverified_pct" => {
                ("The share of checks that could not be measured. They earn nothing.", "README.html#in-every-lane")
            }
            "position_median_mm" => ("How far the median part is from its place.", ASSEMBLY),
            "aligned_pct" => ("The share of parts that face the right way, allowing for symmetry.", ASSEMBLY),
            "missing_parts" => ("Parts of the reference that were not built.", ASSEMBLY),
            "extra_parts" => ("Parts that the reference does not have.", ASSEMBLY),
            "overlaps" => ("Pairs of parts, or of items in a house, that share space.", ASSEMBLY),
            "floating_parts" => ("Parts that no chain of neighbours links to the rest.", ASSEMBLY),
            "gap_median_mm" => {
                ("How far the gaps between neighbouring parts are from the reference's, at the median.", MARB)
            }
            "gap_le1_pct" => ("The share of gaps that are within 1 mm of the reference's.", MARB),
            "pos_rel_mm" => ("How far the median part is from its place beside its nearest neighbour.", MARB),
            "pos_abs_mm" => ("How far the median part is from its place, after aligning the whole.", MARB),
            "orient_aligned_pct" => ("The share of parts whose bounding boxes lie the right way.", MARB),
            "WALL_median_mm" => ("The median distance from the reference's walls to the nearest wall built.", MARB_A),
            "WALL_extra_length_m" => ("The length of wall that the reference does not have.", MARB_A),
            "OPEN_doors_median_mm" => ("How far the median door is from its place.", MARB_A),
            "OPEN_windows_median_mm" => ("How far the median window is from its place.", MARB_A),
            "POS_A_median_mm" => ("How far the median piece of furniture is from its place.", MARB_A),
            "ORIENT_A_pct" => ("The share of the furniture that faces the right way.", MARB_A),
            "minutes" => ("How long a run took, by its own log.", STATUS),
            "tokens" => ("How many tokens a run used, by its own log.", STATUS),
            "cost_usd" => ("What a run cost, by its own log.", STATUS),
            _ => ("", "README.html"),
        };
        term(metric.label, meaning, method)
    }

    /// The word, with its explanation.
    pub fn shown(self) -> AnyView {
        view! { <span class="term">{self.label}{self.explanation()}</span> }.into_any()
    }

    /// A button that opens the meaning. A popover is not clipped by a table that scrolls.
    pub fn explanation(self) -> AnyView {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let id = format!("meaning-{}", COUNT.fetch_add(1, Ordering::Relaxed));
        view! {
            <button class="explain" popovertarget=id.clone() aria-label=format!("What is “{}”?", self.label)></button>
            <span class="meaning" popover="auto" id=id><strong>{self.label}</strong>{self.definition()}</span>
        }
        .into_any()
    }

    pub fn definition(self) -> AnyView {
        view! { {self.meaning}" "<a href=format!("method/{}", self.method)>"The method"</a> }.into_any()
    }
}

pub fn direction(metric: &Metric) -> &'static str {
    if metric.rising { "higher is better" } else { "lower is better" }
}

/// A metric's name, with its explanation and which way is better.
pub fn metric_heading(metric: &Metric) -> AnyView {
    view! { {Term::of(metric).shown()}<small class="direction">{direction(metric)}</small> }.into_any()
}
