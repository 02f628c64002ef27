//! Pairs two sets of points at least total distance. The surplus of the larger set stays unpaired.
//!
//! The answer is optimal whenever each point of the smaller set has a nearest partner of its own, or at most
//! [`DENSE_PAIRS`] pairs remain once coincident points are settled. The optimum takes cubic time, so a larger tangle
//! is settled by mutual nearness and then cut in halves.

use std::collections::BTreeMap;

use crate::budget;
use crate::geometry::{Aabb, Bvh, Vec3};

/// The largest cost matrix that is solved whole: 600 points a side, which is up to 0.1 s.
const DENSE_PAIRS: usize = 600 * 600;
const DENSE_PAIR_STEPS: u64 = 20;

/// Points this close are one point, written twice with rounding.
const COINCIDENT: f64 = 1e-3;

/// For each label, the indices that have it on either side.
pub(crate) fn by_label<Label: Ord>(sides: [Vec<Label>; 2]) -> BTreeMap<Label, [Vec<usize>; 2]> {
    let mut groups = BTreeMap::<Label, [Vec<usize>; 2]>::new();
    for (side, labels) in sides.into_iter().enumerate() {
        labels.into_iter().enumerate().for_each(|(index, label)| groups.entry(label).or_default()[side].push(index));
    }
    groups
}

/// Pairs `a` with `b` at least total distance, and returns the index pairs in order.
pub(crate) fn pair_nearest(a: &[Vec3], b: &[Vec3]) -> Vec<(usize, usize)> {
    pair_with_penalty(a, b, |_, _| 0.0)
}

/// As [`pair_nearest`], with a finite penalty of at least 0 added to each pair's distance.
pub(crate) fn pair_with_penalty(a: &[Vec3], b: &[Vec3], penalty: impl Fn(usize, usize) -> f64) -> Vec<(usize, usize)> {
    let mut pairs = if a.len() <= b.len() {
        Problem { rows: a, columns: b, penalty: &penalty }.solve()
    } else {
        let transposed = Problem { rows: b, columns: a, penalty: &|row, column| penalty(column, row) };
        transposed.solve().into_iter().map(|(row, column)| (column, row)).collect()
    };
    pairs.sort();
    pairs
}

/// There are no more rows than columns.
struct Problem<'a> {
    rows: &'a [Vec3],
    columns: &'a [Vec3],
    penalty: &'a dyn Fn(usize, usize) -> f64,
}

impl Problem<'_> {
    fn cost(&self, row: usize, column: usize) -> f64 {
        (self.rows[row] - self.columns[column]).norm() + (self.penalty)(row, column)
    }

    fn solve(&self) -> Vec<(usize, usize)> {
        let tree = Bvh::new(&self.columns.iter().map(|&point| Aabb::around([point])).collect::<Vec<_>>());
        let cheapest = |row: usize, limit: f64, taken: &[bool]| {
            let spot = Aabb::around([self.rows[row]]);
            let cost = |column: usize| if taken[column] { f64::INFINITY } else { self.cost(row, column) };
            tree.least(limit, |bounds| bounds.gap(&spot), cost).map(|(column, _)| column)
        };
        // By the triangle inequality, some optimum pairs coincident points.
        let (mut pairs, mut taken, mut open) = (Vec::new(), vec![false; self.columns.len()], Vec::new());
        for row in 0..self.rows.len() {
            match cheapest(row, COINCIDENT, &taken) {
                Some(column) => {
                    taken[column] = true;
                    pairs.push((row, column));
                }
                None => open.push(row),
            }
        }
        let mut wishes: Vec<_> =
            open.iter().filter_map(|&row| Some((row, cheapest(row, f64::INFINITY, &taken)?))).collect();
        wishes.sort_by(|a, b| a.1.cmp(&b.1).then(self.cost(a.0, a.1).total_cmp(&self.cost(b.0, b.1))));
        wishes.dedup_by_key(|wish| wish.1);
        if wishes.len() == open.len() || open.len() * (self.columns.len() - pairs.len()) > DENSE_PAIRS {
            let mut settled = vec![false; self.rows.len()];
            for &(row, column) in &wishes {
                (settled[row], taken[column]) = (true, true);
            }
            pairs.extend(wishes);
            open.retain(|&row| !settled[row]);
        }
        let mut free: Vec<usize> = (0..self.columns.len()).filter(|&column| !taken[column]).collect();
        self.solve_in_halves(&mut open, &mut free, &mut pairs);
        pairs
    }

    fn solve_in_halves(&self, rows: &mut [usize], columns: &mut [usize], pairs: &mut Vec<(usize, usize)>) {
        let Some(&first) = rows.first() else { return };
        if Aabb::around(rows.iter().map(|&row| self.rows[row])).extents().max() <= COINCIDENT {
            // A heap: every order costs the same, which is the dense method's worst case.
            let distance = |column: usize| (self.rows[first] - self.columns[column]).norm();
            columns.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            pairs.extend(rows.iter().copied().zip(columns.iter().copied()));
        } else if rows.len() * columns.len() <= DENSE_PAIRS {
            if !budget::spend(rows.len() * columns.len(), DENSE_PAIR_STEPS) {
                return;
            }
            let costs = rows
                .iter()
                .flat_map(|&row| columns.iter().map(move |&column| self.cost(row, column).min(f64::MAX)))
                .collect();
            let (chosen_rows, chosen_columns) =
                lsap::solve(rows.len(), columns.len(), &costs, false).unwrap_or_default();
            pairs.extend(chosen_rows.into_iter().zip(chosen_columns).map(|(row, column)| (rows[row], columns[column])));
        } else {
            let axis = Aabb::around(columns.iter().map(|&column| self.columns[column])).extents().imax();
            rows.sort_by(|&a, &b| self.rows[a][axis].total_cmp(&self.rows[b][axis]));
            columns.sort_by(|&a, &b| self.columns[a][axis].total_cmp(&self.columns[b][axis]));
            let (low_columns, high_columns) = columns.split_at_mut(columns.len() / 2);
            let below = rows.partition_point(|&row| self.rows[row][axis] < self.columns[high_columns[0]][axis]);
            let (low_rows, high_rows) =
                rows.split_at_mut(below.clamp(rows.len().saturating_sub(high_columns.len()), low_columns.len()));
            self.solve_in_halves(low_rows, low_columns, pairs);
            self.solve_in_halves(high_rows, high_columns, pairs);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(xs: &[f64]) -> Vec<Vec3> {
        xs.iter().map(|&x| Vec3::new(x, 0.0, 0.0)).collect()
    }

    #[test]
    fn the_nearest_partner_is_given_up_for_a_lower_total() {
        assert_eq!(pair_nearest(&line(&[0.0, 3.0]), &line(&[2.0, 6.0, 50.0])), [(0, 0), (1, 1)]);
        assert_eq!(pair_nearest(&line(&[2.0, 50.0, 6.0]), &line(&[0.0, 3.0])), [(0, 0), (2, 1)]);
    }

    #[test]
    fn a_point_in_its_place_keeps_it_when_totals_tie() {
        assert_eq!(pair_nearest(&line(&[20.0, 10.0]), &line(&[0.0, 10.0])), [(0, 0), (1, 1)]);
    }

    #[test]
    fn a_tangle_past_the_dense_limit_still_pairs_every_point_once() {
        let cloud = |step: usize| {
            (0..1500)
                .map(|n| Vec3::new((n * step % 101) as f64, (n * step % 89) as f64, step as f64 * 90.0))
                .collect::<Vec<_>>()
        };
        let mut columns: Vec<_> = pair_nearest(&cloud(7), &cloud(13)).into_iter().map(|pair| pair.1).collect();
        columns.sort_unstable();
        assert_eq!(columns, (0..1500).collect::<Vec<_>>());
    }
}
