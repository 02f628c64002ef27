//! Orders the rows of a cohort.

use super::Row;
use crate::totals::Metric;

/// Ranks the rows that have a score, lack no task and are not baselines, and puts the others after them.
pub(super) fn rank(rows: &mut [Row], metric: &Metric) {
    let merit = |value: f64| if metric.rising { value } else { -value };
    let standing = |row: &Row| {
        let score = merit(row.score.filter(|_| row.lacks.is_empty() && row.baseline().is_none())?);
        Some((score, row.interval.unwrap_or([score; 2])))
    };
    let ranked: Vec<_> = rows.iter().filter_map(standing).collect();
    for row in rows.iter_mut() {
        let Some((score, [low, high])) = standing(row) else { continue };
        let count = |test: &dyn Fn(f64, [f64; 2]) -> bool| ranked.iter().filter(|other| test(other.0, other.1)).count();
        row.rank = Some(1 + count(&|other, _| other > score));
        row.tied = count(&|other, _| other == score) > 1;
        let range = [1 + count(&|_, [least, _]| least > high), count(&|_, [_, most]| most >= low)];
        row.rank_range = row.interval.map(|_| range);
    }
    let order = |row: &Row| row.score.map_or(f64::INFINITY, |score| -merit(score));
    rows.sort_by(|a, b| {
        a.rank.is_none().cmp(&b.rank.is_none()).then(order(a).total_cmp(&order(b))).then_with(|| a.cell.cmp(&b.cell))
    });
}
