//! One recorded call.

use std::borrow::Cow;

use serde::Deserialize;

/// A name, numbers and perhaps a string, as a JSON array. A number that is not finite is `null` there, so its command
/// does not parse; the standard has such calls ignored.
#[derive(Debug, Deserialize)]
pub(crate) struct Command<'a> {
    pub name: &'a str,
    pub numbers: Vec<f64>,
    #[serde(borrow, default)]
    pub text: Cow<'a, str>,
}

/// A reply of numbers, as the bytes of a `Float64Array`.
pub(crate) fn reply(numbers: &[f64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
