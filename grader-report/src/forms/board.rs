//! Boards as text, Markdown and CSV.

use anstyle::Style;

use super::markdown::escape;
use super::wording::one_line;
use crate::board::{Board, Cohort, Provenance, Row};
use crate::totals::Metric;

/// Aligned tables for a terminal, with ANSI styles that the caller may strip.
pub fn board_text(board: &Board) -> String {
    let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
    let mut lines = Vec::new();
    for cohort in board.tables() {
        lines.push(format!("{bold}{}{bold:#}", one_line(&board.heading(cohort))));
        let table = table(cohort, one_line);
        let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..table[0].len()).map(width).collect();
        for row in &table {
            let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
                1 => format!("  {text:width$}"),
                _ => format!("  {text:>width$}"),
            };
            lines.push(row.iter().zip(&widths).enumerate().map(cell).collect());
        }
        lines.extend(cohort.notes.iter().map(|note| format!("  {dim}{}{dim:#}", one_line(note))));
        lines.push(String::new());
    }
    lines.extend(board.notes.iter().map(|note| format!("{bold}note:{bold:#} {}\n", one_line(note))));
    lines.join("\n")
}

/// A heading and a table for each cohort.
pub fn board_markdown(board: &Board) -> String {
    let mut lines: Vec<_> = board.notes.iter().map(|note| format!("> {}\n", escape(note))).collect();
    for cohort in board.tables() {
        lines.push(format!("## {}\n", escape(&board.heading(cohort))));
        let mut table = table(cohort, escape);
        let rule = (0..table[0].len()).map(|column| if column == 1 { "---" } else { "--:" }.to_owned()).collect();
        table.insert(1, rule);
        lines.extend(table.iter().map(|row| format!("| {} |", row.join(" | "))));
        lines.push(format!("\n{}\n", escape(&cohort.notes.join(" "))));
    }
    lines.join("\n")
}

/// One line for each cell of each cohort, with the median, mean and deviation of every metric.
pub fn board_csv(board: &Board) -> String {
    let rows = || board.cohorts.iter().flat_map(|cohort| cohort.rows.iter().map(move |row| (cohort, row)));
    let metrics: Vec<_> =
        Metric::all().filter(|metric| rows().any(|(_, row)| row.stats.contains_key(metric.name))).collect();
    let fixed =
        "cohort,cohort_title,rank,tied,cell,provenance,n,loaded,no_reply,headline,score,interval_low,interval_high";
    let named = metrics.iter().flat_map(|metric| ["median", "mean", "std"].map(|of| format!("{}_{of}", metric.name)));
    let mut records =
        vec![fixed.split(',').map(str::to_owned).chain(named).chain(["lacks".to_owned()]).collect::<Vec<_>>()];
    let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    for (cohort, row) in rows() {
        let mut record = vec![cohort.id.clone(), inert(&cohort.title), number(row.rank.map(|rank| rank as f64))];
        record.extend([row.tied.to_string(), inert(&row.cell), row.provenance.as_str().to_owned()]);
        record.extend([row.n, row.loaded, row.no_reply].map(|count| count.to_string()));
        record.push(cohort.headline.clone());
        record.extend([row.score, row.interval.map(|ends| ends[0]), row.interval.map(|ends| ends[1])].map(number));
        for stat in metrics.iter().map(|metric| row.stats.get(metric.name)) {
            record.extend([stat.map(|it| it.median), stat.map(|it| it.mean), stat.map(|it| it.std)].map(number));
        }
        record.push(inert(&row.lacks.join("; ")));
        records.push(record);
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    records.iter().for_each(|record| writer.write_record(record).expect("the records are equally long"));
    String::from_utf8(writer.into_inner().expect("writing to memory cannot fail")).expect("the fields are UTF-8")
}

/// A spreadsheet would run a field that starts like a formula, quoted or not.
fn inert(text: &str) -> String {
    let text = one_line(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// The header, then the rows.
fn table(cohort: &Cohort, inert: fn(&str) -> String) -> Vec<Vec<String>> {
    let headline = cohort.metric();
    let column = |label: &str, cell: &dyn Fn(&Row) -> String| -> Vec<String> {
        [label.to_owned()].into_iter().chain(cohort.rows.iter().map(cell)).collect()
    };
    let mut columns = vec![
        column("Rank", &Row::place),
        column("Model", &|row| inert(row.model())),
        column(headline.label, &|row| row.shown(headline, true)),
    ];
    if cohort.rows.iter().any(|row| row.interval.is_some()) {
        columns.push(column("95% interval", &|row| row.uncertainty(headline)));
    }
    columns.push(column("Loaded", &Row::tally));
    if cohort.rows.iter().any(|row| row.tasks > 1) {
        columns.push(column("Tasks", &|row| row.tasks.to_string()));
    }
    if cohort.rows.iter().any(|row| !row.lacks.is_empty()) {
        columns.push(column("Lacks", &|row| inert(&row.lacking())));
    }
    columns.extend(cohort.columns().into_iter().map(|metric| column(metric.label, &|row| row.shown(metric, false))));
    if cohort.rows.iter().any(|row| row.provenance != Provenance::Reproduced) {
        columns.push(column("Provenance", &|row| row.provenance.as_str().to_owned()));
    }
    (0..=cohort.rows.len()).map(|line| columns.iter().map(|column| column[line].clone()).collect()).collect()
}
