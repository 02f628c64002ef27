//! Says what a file is when it is not what was expected.

/// A guess at what these bytes are, to finish the sentence "this is not a STEP file: …".
pub(crate) fn describe(content: &[u8]) -> &'static str {
    let head = content[..content.len().min(4096)].trim_ascii_start();
    let starts = |prefixes: &[&[u8]]| prefixes.iter().any(|prefix| head.starts_with(prefix));
    if content.trim_ascii().is_empty() {
        "it is empty"
    } else if starts(&[b"version https://git-lfs"]) {
        "it is a Git LFS pointer; fetch the real file with `git lfs pull`"
    } else if starts(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF8"]) {
        "it is a picture"
    } else if starts(&[b"<"]) {
        "it is a web page or XML"
    } else if starts(&[b"solid "]) {
        "it is an STL mesh; export the model as STEP"
    } else if starts(&[b"\xff\xfe", b"\xfe\xff"]) {
        "it is UTF-16 text, which ISO 10303-21 does not allow; save it as UTF-8"
    } else {
        "it does not start with ISO-10303-21"
    }
}
