//! Summaries of a cell's values.

use serde::{Deserialize, Serialize};

use crate::number::{median, round};

/// Enough for the ends of a 95% interval to settle within a few percent of its width.
const RESAMPLES: usize = 2000;

/// One metric over several runs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stat {
    /// How many values there are.
    pub n: usize,
    /// Their median.
    pub median: f64,
    /// Their mean.
    pub mean: f64,
    /// Their standard deviation, dividing by `n` as MARB does.
    pub std: f64,
    /// The values. A board lists them for its headline and for imported metrics.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<f64>,
}

impl Stat {
    /// The summary of some values, rounded to so many places. No values have none.
    pub fn of(values: &[f64], places: usize) -> Option<Self> {
        let (middle, centre) = (median(values)?, mean(values));
        let squares: Vec<_> = values.iter().map(|value| (value - centre) * (value - centre)).collect();
        Some(Self {
            n: values.len(),
            median: round(middle, places),
            mean: round(centre, places),
            std: round(mean(&squares).sqrt(), places),
            values: values.iter().map(|&value| round(value, places)).collect(),
        })
    }
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The chance that `k` of the attempts, drawn without replacement, include a pass (Chen et al., 2021).
pub(super) fn pass_at(k: usize, attempts: usize, passes: usize) -> Option<f64> {
    let all_fail = |draw| (attempts - passes).saturating_sub(draw) as f64 / (attempts - draw) as f64;
    (attempts >= k).then(|| 1.0 - (0..k).map(all_fail).product::<f64>())
}

/// A 95% percentile bootstrap interval for the mean. Equal values give equal intervals, in any order.
pub(super) fn interval(values: &[f64]) -> Option<[f64; 2]> {
    if values.len() < 2 {
        return None;
    }
    let (mut values, mut random) = (values.to_vec(), fastrand::Rng::with_seed(0));
    values.sort_by(f64::total_cmp);
    let count = values.len() as u32;
    let mut resample = |_| (0..count).map(|_| values[random.u32(..count) as usize]).sum::<f64>() / f64::from(count);
    let mut means: Vec<_> = (0..RESAMPLES).map(&mut resample).collect();
    means.sort_by(f64::total_cmp);
    Some([RESAMPLES / 40, RESAMPLES - 1 - RESAMPLES / 40].map(|at| round(means[at], 2)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pass_at_k_is_the_share_of_draws_with_a_pass() {
        // Of the ten ways to draw three of five, one has none of two passes.
        assert!((pass_at(3, 5, 2).unwrap() - 0.9).abs() < 1e-12);
        assert_eq!([pass_at(1, 4, 1), pass_at(3, 3, 1), pass_at(3, 3, 0)], [Some(0.25), Some(1.0), Some(0.0)]);
        assert_eq!(pass_at(3, 2, 2), None);
    }

    #[test]
    fn the_interval_of_a_fair_coin_is_near_the_normal_one() {
        let values: Vec<_> = (0..100).map(|toss| f64::from(toss % 2) * 100.0).collect();
        let [low, high] = interval(&values).unwrap();
        assert!((low - 40.2).abs() < 1.5 && (high - 59.8).abs() < 1.5, "{low} {high}");
    }
}
