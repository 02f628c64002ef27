//! What people read in place of a board's identifiers, which programs rely on and so stay as they are.

use super::import::REGISTERED_AS;
use super::{Board, Cohort, Provenance, Row, Run, Terms};
use crate::Lane;

/// The start of the name of a cell that shows what a score is worth.
const BASELINE: &str = "Baseline · ";

/// MARB's tasks, by the names in its files.
const PUBLISHED_TASKS: [(&str, &str); 2] = [("m3_crete", "M3-CRETE gantry"), ("pascal_house_ph1", "PH-1 bungalow")];

/// An identifier such as `corner-house` as a title: `Corner house`.
pub fn in_words(identifier: &str) -> String {
    if let Some((_, title)) = PUBLISHED_TASKS.iter().find(|(name, _)| *name == identifier) {
        return (*title).to_owned();
    }
    let words = identifier.replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// MARB's registry has versions that its table leaves out.
fn model(cell: &str, provenance: Provenance) -> &str {
    let registered = REGISTERED_AS.iter().find(|(graded, _)| *graded == cell && provenance == Provenance::Imported);
    registered.map_or(cell, |(_, name)| name)
}

impl Row {
    /// The name of its model.
    pub fn model(&self) -> &str {
        model(&self.cell, self.provenance)
    }

    /// What it did, if it is a baseline: a mark to measure models by, which has no rank.
    pub fn baseline(&self) -> Option<&str> {
        self.cell.strip_prefix(BASELINE)
    }
}

impl Run {
    /// The name of its model.
    pub fn model(&self) -> &str {
        model(&self.cell, self.provenance)
    }
}

impl Board {
    /// A table's title in words: what was built, and whichever terms tell it from the others of that task.
    pub fn heading(&self, cohort: &Cohort) -> String {
        let terms = &cohort.terms;
        if self.as_published.as_ref().is_some_and(|table| table.id == cohort.id) {
            return format!("{}, as MARB ranks it", subject(terms));
        } else if cohort.rows.iter().any(|row| row.cohort != cohort.id) {
            return cohort.title.clone();
        }
        let rivals: Vec<_> = self.cohorts.iter().filter(|it| subject(&it.terms) == subject(terms)).collect();
        let describe = |terms: &Terms| {
            let is_telling =
                |at: &usize| rivals.iter().any(|it| circumstances(&it.terms)[*at] != circumstances(terms)[*at]);
            let telling = circumstances(terms).into_iter().enumerate().filter(|(at, _)| is_telling(at));
            let no_key = (terms.headline() == "checks_passed_pct").then(|| "with no answer key".to_owned());
            let parts = [subject(terms)].into_iter().chain(no_key).chain(telling.filter_map(|(_, words)| words));
            parts.chain(terms.conditions.iter().cloned()).collect::<Vec<_>>().join(", ")
        };
        let heading = describe(terms);
        let namesakes: Vec<_> = rivals.iter().filter(|it| describe(&it.terms) == heading).collect();
        match namesakes.iter().position(|it| it.id == cohort.id).filter(|_| namesakes.len() > 1) {
            Some(at) => format!("{heading}, variant {}", at + 1),
            None => heading,
        }
    }
}

fn subject(terms: &Terms) -> String {
    let lane = match terms.lane {
        Lane::Assembly => "Assemblies",
        Lane::House => "Houses",
        Lane::Object => "Objects",
    };
    terms.task.as_deref().map_or(lane.to_owned(), in_words)
}

/// The kit, the prompt and the scoring method.
fn circumstances(terms: &Terms) -> [Option<String>; 3] {
    let kit = terms.kit_version.as_ref().map(|version| format!("with parts kit {version}"));
    [
        kit.or(terms.imported.then(|| "with an unrecorded parts kit".to_owned())),
        terms.prompt_variant.as_ref().map(|name| format!("prompted with “{}”", name.replace(['-', '_'], " "))),
        Some(format!("scored by {}{}", if terms.imported { "" } else { "method " }, terms.scoring_version)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Status;

    fn run(cell: &str, prompt: &str, key: &str, held_pct: f64) -> Run {
        let mut run = Run::new(cell, "1", cell, Lane::Assembly);
        (run.terms.task, run.terms.key) = (Some("hand_winch".into()), Some(key.into()));
        run.terms.prompt_variant = Some(prompt.into());
        run.status = Status::Graded;
        run.values.insert("held_pct".into(), held_pct);
        run
    }

    fn headings(runs: &[Run]) -> Vec<String> {
        let (board, _) = Board::new(runs);
        board.tables().map(|cohort| board.heading(cohort)).collect()
    }

    #[test]
    fn a_heading_says_only_what_tells_cohorts_apart() {
        let lean = || run("m", "lean_v5", "a", 1.0);
        assert_eq!(headings(&[lean()]), ["Hand winch"]);
        assert_eq!(headings(&[lean(), run("m", "full", "a", 1.0)])[1], "Hand winch, prompted with “lean v5”");
        assert_eq!(
            headings(&[lean(), run("m", "lean_v5", "b", 1.0)]),
            ["Hand winch, variant 1", "Hand winch, variant 2"]
        );
    }

    #[test]
    fn a_baseline_takes_no_rank_from_a_model() {
        let (board, _) = Board::new(&[run("Baseline · the reference", "p", "a", 100.0), run("m", "p", "a", 50.0)]);
        let ranks: Vec<_> = board.cohorts[0].rows.iter().map(|row| (row.baseline(), row.rank)).collect();
        assert_eq!(ranks, [(None, Some(1)), (Some("the reference"), None)]);
    }
}
