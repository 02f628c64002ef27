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
