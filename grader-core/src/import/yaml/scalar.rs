//! What an unquoted scalar means. This is YAML 1.2, so `y` and `no` are text, with 1.1's `1_000` and `0b10` added.

use serde::de::Unexpected;

pub(super) fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

pub(super) fn meaning(text: &str) -> Unexpected<'_> {
    match text {
        "true" | "True" | "TRUE" => Unexpected::Bool(true),
        "false" | "False" | "FALSE" => Unexpected::Bool(false),
        ".nan" | ".NaN" | ".NAN" => Unexpected::Float(f64::NAN),
        _ => number(text).unwrap_or(Unexpected::Str(text)),
    }
}

fn number(text: &str) -> Option<Unexpected<'static>> {
    let negative = text.starts_with('-');
    let float = |size: f64| Unexpected::Float(if negative { -size } else { size });
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        b".inf" | b".Inf" | b".INF" => return Some(float(f64::INFINITY)),
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0'..=b'9' | b'.', ..] => (10, unsigned),
        _ => return None,
    };
    let is_digit_at = |index: usize| digits.as_bytes().get(index).is_some_and(|&byte| char::from(byte).is_digit(radix));
    let separates_digits = |(index, _): (usize, _)| is_digit_at(index.wrapping_sub(1)) && is_digit_at(index + 1);
    if digits.starts_with('+') || !digits.match_indices('_').all(separates_digits) {
        return None;
    }
    let digits = digits.replace('_', "");
    match u64::from_str_radix(&digits, radix) {
        Ok(size) if negative => Some(0i64.checked_sub_unsigned(size).map_or(float(size as f64), Unexpected::Signed)),
        Ok(size) => Some(Unexpected::Unsigned(size)),
        Err(_) => fast_float2::parse(digits).ok().filter(|_| radix == 10).map(float),
    }
}
