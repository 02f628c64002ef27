//! Decodes the strings of ISO 10303-21.

/// The text of a string, from the bytes between its quotes.
///
/// The standard allows ASCII with escapes, or UTF-8. Older exporters write raw bytes, which are read as Latin-1.
pub(super) fn decode(raw: &[u8]) -> String {
    let bytes: Vec<u8> = raw.iter().copied().filter(|byte| !matches!(byte, b'\r' | b'\n')).collect();
    let text =
        String::from_utf8(bytes).unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect());
    let text = text.replace("''", "'");
    let (mut decoded, mut rest) = (String::new(), text.as_str());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        decoded.push_str(plain);
        let (characters, after) = escape(escaped).unwrap_or(("\\".to_owned(), escaped));
        decoded.push_str(&characters);
        rest = after;
    }
    decoded + rest
}

/// What the escape after a backslash stands for, and the text that follows it.
fn escape(text: &str) -> Option<(String, &str)> {
    let (directive, rest) = text.split_once('\\')?;
    let codes = |digits: &str, width: usize| -> Option<Vec<u32>> {
        digits.as_bytes().chunks(width).map(|code| u32::from_str_radix(str::from_utf8(code).ok()?, 16).ok()).collect()
    };
    let characters = |codes: Vec<u32>| codes.into_iter().map(char::from_u32).collect::<Option<String>>();
    let run = || {
        rest.split_at_checked(rest.find('\\')?).and_then(|(digits, end)| Some((digits, end.strip_prefix("\\X0\\")?)))
    };
    match directive {
        "" => Some(("\\".to_owned(), rest)),
        "S" => Some((characters(vec![u32::from(*rest.as_bytes().first()?) + 128])?, rest.get(1..)?)),
        "X" => Some((characters(codes(rest.get(..2)?, 2)?)?, &rest[2..])),
        "X2" => run().and_then(|(digits, rest)| {
            let units: Vec<u16> = codes(digits, 4)?.into_iter().map(|unit| unit as u16).collect();
            Some((String::from_utf16_lossy(&units), rest))
        }),
        "X4" => run().and_then(|(digits, rest)| Some((characters(codes(digits, 8)?)?, rest))),
        page if page.len() == 2 && page.starts_with('P') => Some((String::new(), rest)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_escape_is_decoded_and_a_stray_backslash_is_kept() {
        assert_eq!(
            decode(br"\X\E9t\S\i \X2\03A903B1\X0\ \X4\0001F527\X0\ it''s \\ C:\dir"),
            "été Ωα 🔧 it's \\ C:\\dir"
        );
        assert_eq!(decode(b"caf\xe9\r\ns"), "cafés");
    }
}
