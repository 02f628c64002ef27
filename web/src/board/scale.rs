//! The axis of a chart.

use leptos::prelude::*;
use plumbline_report::number::grouped;
use plumbline_report::totals::Metric;

/// More labels than this would overprint on a phone.
const MAX_STEPS: usize = 4;
/// Past this ratio of the greatest value to the least, an even scale crowds the small ones into a few pixels.
const LOGARITHMIC_RATIO: f64 = 30.0;

/// Runs between round numbers on either side of its values, and so need not start at zero.
#[derive(Clone)]
pub struct Scale {
    ticks: Vec<f64>,
    /// If set, the scale is logarithmic from here up and even below, so that it has a place for zero ("symlog").
    threshold: Option<f64>,
    is_reversed: bool,
}

impl Scale {
    pub fn covering(metric: &Metric, values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<_> = values.collect();
        let least = values.iter().copied().fold(f64::INFINITY, f64::min);
        let least_positive = values.iter().copied().filter(|value| *value > 0.0).fold(f64::INFINITY, f64::min);
        let most = values.iter().copied().fold(0.0, f64::max);
        if metric.unit != "%" && most / least_positive > LOGARITHMIC_RATIO {
            let [first, last] = [least_positive.log10().floor(), most.log10().ceil()].map(|power| power as i32);
            let stride = ((last - first) as usize).div_ceil(MAX_STEPS);
            let powers = (first..last + stride as i32).step_by(stride).map(|power| 10f64.powi(power));
            let ticks = (least == 0.0).then_some(0.0).into_iter().chain(powers).collect();
            return Self { ticks, threshold: Some(10f64.powi(first)), is_reversed: false };
        }
        let whole = if metric.unit == "%" { 100.0 } else { 1.0 };
        let (least, most) = if least < most { (least, most) } else { (0.0, most.max(whole)) };
        let rough = (most - least) / MAX_STEPS as f64;
        let steps = [1.0, 2.0, 2.5, 5.0, 10.0].map(|digit| digit * 10f64.powf(rough.log10().floor()));
        let step = steps.into_iter().find(|step| *step >= rough).unwrap_or(rough);
        let ticks = ((least / step).floor() as i64..=(most / step).ceil() as i64).map(|count| count as f64 * step);
        Self { ticks: ticks.collect(), threshold: None, is_reversed: false }
    }

    /// The same, turned so that better is to the right, or up.
    pub fn towards_better(self, metric: &Metric) -> Self {
        Self { is_reversed: !metric.rising, ..self }
    }

    /// How far along it a value is, from 0 to 100.
    pub fn percent(&self, value: f64) -> f64 {
        let stretched = |value: f64| match self.threshold {
            Some(threshold) if value > threshold => 1.0 + (value / threshold).log10(),
            Some(threshold) => value / threshold,
            None => value,
        };
        let [start, end] = [self.ticks[0], self.ticks[self.ticks.len() - 1]].map(stretched);
        let share = (stretched(value) - start) / (end - start);
        100.0 * if self.is_reversed { 1.0 - share } else { share }
    }

    /// The same for a style.
    pub fn place(&self, value: f64) -> String {
        format!("{:.2}%", self.percent(value))
    }

    /// What to add to the axis's name.
    pub fn remark(&self) -> &'static str {
        if self.threshold.is_some() { ", on a logarithmic scale" } else { "" }
    }

    /// A line and a label at each step, along `left` or `bottom`.
    pub fn ticks(&self, side: &'static str) -> AnyView {
        let tick = |&value: &f64| {
            let sizes = [(1e6, "M"), (1e3, "k")];
            let (size, suffix) = sizes.into_iter().find(|(size, _)| value >= *size).unwrap_or((1.0, ""));
            let label = grouped(value / size, 6) + suffix;
            view! { <span class=format!("tick {side}") style=(side, self.place(value)) aria-hidden="true"><span>{label}</span></span> }
        };
        self.ticks.iter().map(tick).collect_view().into_any()
    }
}
