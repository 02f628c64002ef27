//! Edits a text so that its syntax stays whole, and the edit reaches the geometry and the checks.

/// What ends a value in STEP or JSON.
const DELIMITERS: [char; 8] = [',', '(', ')', '[', ']', '{', '}', ':'];

/// The text with a few numbers, flags or references changed.
pub fn edited(text: &[u8], seed: u32) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let text = String::from_utf8_lossy(text);
    let mut tokens: Vec<String> = text.split_inclusive(DELIMITERS).map(str::to_owned).collect();
    for _ in 0..random.usize(1..24).min(tokens.len()) {
        let [index, other] = [(); 2].map(|()| random.usize(..tokens.len()));
        let Some(value) = tokens[index].strip_suffix(DELIMITERS) else { continue };
        let end = &tokens[index][value.len()..];
        let is_reference = |token: &str| token.trim_start().starts_with(['#', '"']) && !token.ends_with(':');
        let edited = match (value.trim(), value.trim().parse::<f64>()) {
            (".T.", _) => ".F.".to_owned(),
            (".F.", _) => ".T.".to_owned(),
            ("true", _) => "false".to_owned(),
            ("false", _) => "true".to_owned(),
            (_, Ok(it)) => {
                [0.0, -it, it + 1.0, it * 1.01, it * 1e4, it * 1e-6, it + 1e-7, 1e8][random.usize(..8)].to_string()
            }
            _ if is_reference(&tokens[index]) && is_reference(&tokens[other]) => {
                tokens[other].trim_end_matches(DELIMITERS).to_owned()
            }
            _ => continue,
        };
        tokens[index] = edited + end;
    }
    tokens.concat().into_bytes()
}

/// Hands libFuzzer as much of a new input as it has room for, and returns its length.
pub fn offer(input: &[u8], data: &mut [u8], max_size: usize) -> usize {
    let length = input.len().min(max_size);
    data[..length].copy_from_slice(&input[..length]);
    length
}
