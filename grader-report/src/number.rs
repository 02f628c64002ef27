//! Rounding and wording of numbers.

/// The decimal with `places` digits that is nearest the exact binary value, ties to even, and never `-0`.
pub fn round(value: f64, places: usize) -> f64 {
    // Away from a tie the product's rounding error cannot matter, and exact formatting is slow.
    if places <= 9 {
        let scale = f64::from(10u32.pow(places as u32));
        let scaled = value * scale;
        if scaled.abs() < 1e12 && (scaled.fract().abs() - 0.5).abs() > 1e-3 {
            return scaled.round() / scale + 0.0;
        }
    }
    format!("{value:.places$}").parse().unwrap_or(value) + 0.0
}

/// The nearest value with `digits` significant decimal digits.
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits.saturating_sub(1)).parse().unwrap_or(value)
}

/// A number for people: at most `places` decimals, no trailing zeros, thousands grouped.
pub fn grouped(value: f64, places: usize) -> String {
    let text = round(value, places).abs().to_string();
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let mut out = String::from(if round(value, places) < 0.0 { "-" } else { "" });
    for (index, digit) in whole.chars().enumerate() {
        if index > 0 && (whole.len() - index) % 3 == 0 {
            out.push(',');
        }
        out.push(digit);
    }
    out + fraction
}

/// A point for people, as `(1040, 526.1, 500)`.
pub fn point(at: [f64; 3], places: usize) -> String {
    let [x, y, z] = at.map(|value| round(value, places));
    format!("({x}, {y}, {z})")
}

/// A count and its noun, as `1 part` or `3 parts`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as f64, 0), if count == 1 { "" } else { "s" })
}

/// The middle value, or the mean of the middle two.
pub fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let upper = *sorted.get(sorted.len() / 2)?;
    Some((sorted[(sorted.len() - 1) / 2] + upper) / 2.0)
}

pub(crate) fn optional(value: Option<f64>, places: usize, unit: &str) -> String {
    value.map_or("n/a".to_owned(), |value| format!("{value:.places$}{unit}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_follows_the_binary_value() {
        assert_eq!([round(0.125, 2), round(2.675, 2), round(0.375, 2)], [0.12, 2.67, 0.38]);
        assert!(round(-0.001, 1).is_sign_positive());
    }

    #[test]
    fn rounding_agrees_with_exact_formatting() {
        for (value, places) in (-9000..9000).map(|step| (f64::from(step) * 0.00725, step as usize % 5)) {
            assert_eq!(Ok(round(value, places)), format!("{value:.places$}").parse(), "{value}");
        }
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([grouped(1671.49, 0), grouped(-1234567.25, 2), grouped(3.0, 1)], ["1,671", "-1,234,567.25", "3"]);
    }

    #[test]
    fn median_of_an_even_count_is_the_mean_of_the_middle_two() {
        assert_eq!([median(&[]), median(&[3.0, 1.0, 2.0]), median(&[4.0, 1.0])], [None, Some(2.0), Some(2.5)]);
    }
}
