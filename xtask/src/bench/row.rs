//! The table of races.

use super::measure::Cost;

/// One job, done by Plumbline and by what it is compared with.
pub struct Row {
    pub job: &'static str,
    pub ours: Cost,
    pub peer: &'static str,
    /// Absent with `--no-peers`.
    pub theirs: Option<Cost>,
}

pub fn print_races(rows: Vec<Row>) {
    println!("| Job | Plumbline | Peak memory | Compared with | Its time | Its peak memory | Speed-up |");
    println!("|---|--:|--:|---|--:|--:|--:|");
    for Row { job, ours, peer, theirs } in rows {
        let theirs = theirs.map_or("| |".to_owned(), |cost| format!("{cost} | {:.1}×", cost.seconds / ours.seconds));
        println!("| {job} | {ours} | {peer} | {theirs} |");
    }
    println!();
}

/// The rows for the median and the worst ratio among many inputs, given our cost and the peer's on each.
pub fn median_and_worst(jobs: [&'static str; 2], peer: &'static str, mut costs: Vec<(Cost, Option<Cost>)>) -> [Row; 2] {
    let ratio = |(ours, theirs): &(Cost, Option<Cost>)| ours.seconds / theirs.map_or(1.0, |cost| cost.seconds);
    costs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let row = |job, (ours, theirs)| Row { job, ours, peer, theirs };
    [row(jobs[0], costs[costs.len() / 2]), row(jobs[1], costs[costs.len() - 1])]
}
