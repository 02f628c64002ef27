//! Groups a board's cohorts into the tabs of the front page.

use std::cmp::Reverse;

use plumbline_report::Lane;
use plumbline_report::board::{Board, Cohort};

/// A kind of work, as one grader scores it.
pub struct Benchmark {
    /// Its name in the URL.
    pub key: &'static str,
    pub name: &'static str,
    /// What models had to do.
    pub summary: &'static str,
    /// A built-in task to picture it by, if its own work cannot be shown.
    pub likeness: &'static str,
    imported: bool,
    lane: Lane,
}

static BENCHMARKS: [Benchmark; 5] = [
    Benchmark {
        key: "objects",
        name: "Three.js objects",
        summary: "Models read a short brief, and write a Three.js module that builds the object. An attempt passes only if \
                  every part that was asked for is there, in its place, with nothing floating.",
        likeness: "goldfish-tank",
        imported: false,
        lane: Lane::Object,
    },
    Benchmark {
        key: "assemblies",
        name: "CAD assemblies",
        summary: "Models get a kit of parts and a brief, and put the machine together in CAD. Each part is compared with its \
                  place in the reference, and missing, extra and overlapping parts all cost.",
        likeness: "practice",
        imported: false,
        lane: Lane::Assembly,
    },
    Benchmark {
        key: "houses",
        name: "Houses",
        summary: "Models read a brief, and build the furnished house in the Pascal editor. Its walls, doors, windows and \
                  furniture are compared with the reference or the brief.",
        likeness: "corner-house",
        imported: false,
        lane: Lane::House,
    },
    Benchmark {
        key: "marb",
        name: "MARB",
        summary: "Models get the parts of a 3D printer's gantry, 101 solids in all, and put it together in a CAD tool. They \
                  are ranked by how closely the gaps between neighbouring parts match those of the real machine.",
        likeness: "practice",
        imported: true,
        lane: Lane::Assembly,
    },
    Benchmark {
        key: "marb-a",
        name: "MARB-A",
        summary: "Models read the brief of a furnished bungalow, and build it in the Pascal editor. They are ranked by how \
                  much of the furniture faces the right way.",
        likeness: "ph1-practice",
        imported: true,
        lane: Lane::House,
    },
];

impl Benchmark {
    /// Those that a board has. Any with only baselines come last.
    pub fn all_on(board: &Board) -> Vec<&'static Self> {
        let mut all: Vec<_> = BENCHMARKS.iter().filter(|benchmark| !benchmark.tables(board).is_empty()).collect();
        all.sort_by_key(|benchmark| models(benchmark.tables(board)[0]) == 0);
        all
    }

    pub fn of(cohort: &Cohort) -> &'static Self {
        BENCHMARKS.iter().find(|benchmark| benchmark.has(cohort)).unwrap_or(&BENCHMARKS[0])
    }

    /// Its tables, the broadest first.
    pub fn tables<'a>(&self, board: &'a Board) -> Vec<&'a Cohort> {
        let mut tables: Vec<_> = board.tables().filter(|cohort| self.has(cohort)).collect();
        tables.sort_by_key(|cohort| {
            // With no models to rank, an overall table has less to show than one with runs of its own.
            let is_worth_showing = models(cohort) > 0 || has_runs(cohort);
            Reverse((models(cohort), is_worth_showing, cohort.rows.iter().map(|row| row.n).sum::<usize>()))
        });
        tables
    }

    fn has(&self, cohort: &Cohort) -> bool {
        (cohort.terms.imported, cohort.terms.lane) == (self.imported, self.lane)
    }
}

/// How many of a table's rows are not baselines.
pub fn models(cohort: &Cohort) -> usize {
    cohort.rows.iter().filter(|row| row.baseline().is_none()).count()
}

/// An overall table, and MARB's own, only draw on the rows of cohorts.
pub fn has_runs(cohort: &Cohort) -> bool {
    cohort.rows.iter().all(|row| row.cohort == cohort.id)
}
