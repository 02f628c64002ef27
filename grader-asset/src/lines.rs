//! From byte offsets to line numbers, with JavaScript's idea of a line end.

pub(crate) struct Lines {
    starts: Vec<u32>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let ends = text.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']);
        let ends = ends.filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        Self { starts: std::iter::once(0).chain(ends.map(|(at, end)| (at + end.len()) as u32)).collect() }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The line that holds a byte, from 1.
    pub fn of(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }
}
