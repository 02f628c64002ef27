//! MARB's alignment and its three metrics: POS, GAP and ORIENT.

use std::collections::BTreeMap;

use plumbline_report::marb::{Errors, Gap, Orientation, OrientationCounts, Position};
use plumbline_report::number::{median, round};

use super::item::Item;
use crate::geometry::assignment::{by_label, pair_nearest};
use crate::geometry::{Aabb, Rigid, Vec3, near_pairs, nearest_neighbours};
use crate::threads;

const REFITS: usize = 8;
const INTERFACE_MM: f64 = 5.0;

/// A run aligned with its reference.
pub(super) struct Comparison<'a> {
    run: &'a [Item],
    reference: &'a [Item],
    /// The run's centres in the reference's frame.
    moved: Vec<Vec3>,
    /// For each reference solid, its run solid.
    partners: Vec<Option<usize>>,
}

impl<'a> Comparison<'a> {
    /// `None` when the two share no label.
    pub fn new(run: &'a [Item], reference: &'a [Item]) -> Option<Self> {
        let groups = by_label([run, reference].map(|items| items.iter().map(|item| item.label.as_str()).collect()));
        let pair_up = |motion: &Rigid| -> Vec<(usize, usize)> {
            let of_label = |[own, theirs]: &[Vec<usize>; 2]| {
                let moved: Vec<Vec3> = own.iter().map(|&index| motion.apply(&run[index].centre())).collect();
                let targets: Vec<Vec3> = theirs.iter().map(|&index| reference[index].centre()).collect();
                pair_nearest(&moved, &targets).into_iter().map(|(a, b)| (own[a], theirs[b])).collect::<Vec<_>>()
            };
            threads::flat_map(groups.values(), of_label)
        };
        let mean = |items: &[Item]| items.iter().map(Item::centre).sum::<Vec3>() / items.len() as f64;
        let mut motion = Rigid::shift(mean(reference) - mean(run));
        let mut pairs = Some(pair_up(&motion)).filter(|pairs| !pairs.is_empty())?;
        for _ in 0..REFITS {
            motion = Rigid::fit(
                &pairs.iter().map(|&(own, theirs)| (run[own].centre(), reference[theirs].centre())).collect::<Vec<_>>(),
            );
            // The same pairs would give the same fit in every later round.
            if std::mem::replace(&mut pairs, pair_up(&motion)) == pairs {
                break;
            }
        }
        let mut partners = vec![None; reference.len()];
        pairs.into_iter().for_each(|(own, theirs)| partners[theirs] = Some(own));
        Some(Self { run, reference, moved: run.iter().map(|item| motion.apply(&item.centre())).collect(), partners })
    }

    /// Each matched run solid and its reference solid.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.partners.iter().enumerate().filter_map(|(theirs, own)| Some(((*own)?, theirs)))
    }

    pub fn position(&self) -> Position {
        let centres: Vec<Vec3> = self.reference.iter().map(Item::centre).collect();
        let (error, neighbours) =
            (|own: usize, theirs: usize| self.moved[own] - centres[theirs], nearest_neighbours(&centres, 0.0));
        let absolute: Vec<f64> = self.pairs().map(|(own, theirs)| error(own, theirs).norm()).collect();
        let relative = self.pairs().filter_map(|(own, theirs)| {
            let neighbour = *neighbours[theirs].first()?;
            Some((error(own, theirs) - error(self.partners[neighbour]?, neighbour)).norm())
        });
        let summary = |errors: &[f64]| summarise(errors, &[0.01, 1.0, 5.0, 25.0, 50.0, 100.0], 1);
        Position {
            matched: absolute.len(),
            total_run: self.run.len(),
            absolute: summary(&absolute),
            relative: summary(&relative.collect::<Vec<_>>()),
        }
    }

    pub fn gap(&self) -> Gap {
        let boxes: Vec<Aabb> = self.reference.iter().map(|item| item.bounds).collect();
        let (mut total_interfaces, mut errors) = (0, [const { Vec::new() }; 3]);
        for (a, b) in near_pairs(&boxes, INTERFACE_MM) {
            total_interfaces += 1;
            if let Some((own_a, own_b)) = self.partners[a].zip(self.partners[b]) {
                let intended = boxes[a].gap(&boxes[b]);
                errors[usize::from(intended > 0.5) + usize::from(intended > 2.5)]
                    .push((self.run[own_a].bounds.gap(&self.run[own_b].bounds) - intended).abs());
            }
        }
        let summary = |errors: &[f64]| Errors { n: Some(errors.len()), ..summarise(errors, &[0.1, 1.0, 5.0], 2) };
        let by_type = ["attachment", "motion", "standoff"]
            .into_iter()
            .zip(&errors)
            .map(|(kind, errors)| (kind.to_owned(), summary(errors)))
            .collect();
        Gap { interface_threshold_mm: INTERFACE_MM, total_interfaces, by_type, overall: summary(&errors.concat()) }
    }

    pub fn orientation(&self) -> Orientation {
        let (mut counts, mut by_label) = (OrientationCounts::default(), BTreeMap::<String, OrientationCounts>::new());
        for (own, theirs) in self.pairs().map(|(own, theirs)| (&self.run[own], &self.reference[theirs])) {
            let (have, want) = (own.bounds.extents(), theirs.bounds.extents());
            let mut sides: [f64; 3] = want.into();
            sides.sort_by(f64::total_cmp);
            if sides.windows(2).any(|pair| (pair[1] - pair[0]) / pair[1].max(1e-9) <= 0.05) {
                continue;
            }
            let agrees = |order: &[usize; 3]| {
                (0..3).all(|axis| {
                    (have[order[axis]] - want[axis]).abs() <= (0.01 * have[order[axis]].max(want[axis])).max(1.0)
                })
            };
            let order = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].iter().position(agrees);
            for counts in [&mut counts, by_label.entry(theirs.label.clone()).or_default()] {
                *match order {
                    Some(0) => &mut counts.aligned,
                    Some(_) => &mut counts.rotated,
                    None => &mut counts.wrong,
                } += 1;
            }
        }
        let graded = counts.aligned + counts.rotated + counts.wrong;
        let [aligned_pct, rotated_pct, wrong_pct] =
            [counts.aligned, counts.rotated, counts.wrong].map(|count| percent(count, graded));
        Orientation {
            asymmetric_graded: graded,
            symmetric_skipped: self.pairs().count() - graded,
            aligned_pct,
            rotated_pct,
            wrong_pct,
            counts,
            by_label,
        }
    }
}

fn percent(count: usize, total: usize) -> f64 {
    round(count as f64 * 100.0 / total.max(1) as f64, 1)
}

fn summarise(errors: &[f64], limits: &[f64], places: usize) -> Errors {
    let band = |limit: &f64| {
        (format!("<= {limit:?} mm"), percent(errors.iter().filter(|error| *error <= limit).count(), errors.len()))
    };
    Errors {
        n: None,
        median_mm: median(errors).map(|median| round(median, places)),
        bands_pct: limits.iter().map(band).collect(),
    }
}
