//! Any geometry gives a report or an error. Edits keep the syntax whole, so that they reach the mesher and the checks.

#![no_main]

use plumbline_core::{Input, Request, grade};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = Input { name: "fuzz.step", bytes };
    let _ = grade(&Request { submission: file, reference: Some(file), ..Request::default() });
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut state = u64::from(seed);
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % count.max(1)
    };
    let text = String::from_utf8_lossy(&data[..size]).into_owned();
    let mut tokens: Vec<String> = text.split_inclusive([',', '(', ')']).map(str::to_owned).collect();
    for _ in 0..=below(8).min(tokens.len().saturating_sub(1)) {
        let (index, other) = (below(tokens.len()), below(tokens.len()));
        let Some((value, end)) = tokens.get(index).and_then(|token| token.split_at_checked(token.len() - 1)) else {
            break;
        };
        let edited = match (value.trim(), value.trim().parse::<f64>()) {
            (".T.", _) => ".F.".to_owned(),
            (".F.", _) => ".T.".to_owned(),
            (_, Ok(number)) => format!(
                "{:E}",
                [0.0, -number, number + 1.0, number * 1.01, number * 1e4, number * 1e-6, number + 1e-7, 1e8][below(8)]
            ),
            (own, _) if own.starts_with('#') && tokens[other].starts_with('#') => {
                tokens[other].trim_end_matches([',', '(', ')']).to_owned()
            }
            _ => continue,
        };
        tokens[index] = edited + end;
    }
    let edited = tokens.concat();
    let length = edited.len().min(max_size);
    data[..length].copy_from_slice(&edited.as_bytes()[..length]);
    length
});
