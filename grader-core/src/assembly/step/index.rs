//! Finds every record of a STEP file in one pass, without reading its parameters.

use rustc_hash::FxHashMap;
use wide::u8x16;

use super::kind::Kind;
use super::lexer::{Lexer, comment_end};
use super::record::Record;
use crate::assembly::brep::Fault;

/// The deepest that brackets may nest. The schemas need four levels.
const MAX_NESTING: usize = 1000;

/// Where each record of a file starts.
pub(super) struct Index<'a> {
    text: &'a [u8],
    /// By id, for the ids that are small beside the size of the file. It never outgrows the text.
    dense: Vec<Slot>,
    sparse: FxHashMap<u64, Slot>,
    /// The records of product structure, in file order.
    pub listed: Vec<u64>,
}

#[derive(Debug, Clone, Copy)]
struct Slot {
    /// Just past the first keyword's bracket; 0 where there is no record.
    body: u32,
    kind: Kind,
    complex: bool,
    ambiguous: bool,
}

const VACANT: Slot = Slot { body: 0, kind: Kind::Other, complex: false, ambiguous: false };

impl<'a> Index<'a> {
    /// Indexes a whole file, or says where it is broken.
    pub fn new(text: &'a [u8]) -> Result<Self, String> {
        let mut index =
            Self { text, dense: Vec::with_capacity(text.len() / 40), sparse: FxHashMap::default(), listed: Vec::new() };
        let (mut start, mut last, mut in_data) = (0, None, false);
        let malformed = |place: usize| {
            let cause = if nests_too_deeply(Lexer { text, at: place }) {
                format!("nests brackets deeper than the limit of {MAX_NESTING}")
            } else {
                "does not hold a STEP record".to_owned()
            };
            format!("line {} {cause}", line_at(text, place))
        };
        for end in Semicolons::new(text) {
            let mut lexer = Lexer { text, at: start };
            lexer.pass(b"\n");
            if lexer.peek() == b'#' {
                let place = lexer.at;
                last = Some(index.add(&mut lexer, end).ok_or_else(|| malformed(place))?);
            } else {
                let place = lexer.at;
                match lexer.word().as_str() {
                    "END-ISO-10303-21" => return Ok(index),
                    "ENDSEC" => in_data = false,
                    "DATA" => in_data = true,
                    _ if in_data && place < end || nests_too_deeply(lexer) => {
                        return Err(malformed(place));
                    }
                    _ => {}
                }
            }
            start = end + 1;
        }
        if (Lexer { text, at: start }).word() == "END-ISO-10303-21" {
            return Ok(index);
        }
        let place = last.map(|id| format!(", after record #{id}")).unwrap_or_default();
        Err(format!("the file ends early, at line {}{place}: it was cut short", line_at(text, text.len())))
    }

    #[inline]
    fn add(&mut self, lexer: &mut Lexer, end: usize) -> Option<u64> {
        let id = lexer.id()?;
        (lexer.pass(b" = ") || lexer.eat(b'=')).then_some(())?;
        let complex = lexer.eat(b'(');
        let kind = lexer.keyword()?;
        // Only a record too long to be plain is looked at more closely now. The rest are checked as they are read.
        if end.saturating_sub(lexer.at) > MAX_NESTING && nests_too_deeply(*lexer) {
            return None;
        }
        let slot = if id <= self.text.len() as u64 / 8 {
            if self.dense.len() <= id as usize {
                self.dense.resize(id as usize + 256, VACANT);
            }
            &mut self.dense[id as usize]
        } else {
            self.sparse.entry(id).or_insert(VACANT)
        };
        if slot.body == 0 {
            *slot = Slot { body: lexer.at as u32, kind, complex, ambiguous: false };
            if kind.is_listed(complex) {
                self.listed.push(id);
            }
        } else {
            slot.ambiguous |=
                slot.kind != kind || !self.text[slot.body as usize..].starts_with(self.text.get(lexer.at..=end)?);
        }
        Some(id)
    }

    /// Every record, in no set order.
    pub fn records(&self) -> impl Iterator<Item = Record<'a>> {
        (0..self.dense.len() as u64)
            .filter(|&id| self.dense[id as usize].body != 0)
            .chain(self.sparse.keys().copied())
            .filter_map(|id| self.record(id).ok())
    }

    /// A reader at the first parameter of a record.
    #[inline]
    pub fn record(&self, id: u64) -> Result<Record<'a>, Fault> {
        let near = usize::try_from(id).ok().and_then(|id| self.dense.get(id)).filter(|slot| slot.body != 0);
        match near.or_else(|| self.sparse.get(&id)) {
            None => Err(Fault::new(id, "is missing from the file")),
            Some(Slot { ambiguous: true, .. }) => Err(Fault::new(id, "is defined twice, differently")),
            Some(slot) => {
                Ok(Record::new(id, slot.kind, slot.complex, Lexer { text: self.text, at: slot.body as usize }))
            }
        }
    }
}

fn nests_too_deeply(mut lexer: Lexer) -> bool {
    let mut depth = 0usize;
    loop {
        match lexer.peek() {
            0 | b';' => return false,
            b'\'' if lexer.string().is_some() => {}
            b'(' if depth == MAX_NESTING => return true,
            byte => {
                (depth, lexer.at) =
                    ((depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')')), lexer.at + 1)
            }
        }
    }
}

fn line_at(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset]).count() + 1
}

/// The positions of the semicolons outside strings and comments.
///
/// Each 64 bytes become bit masks, and a running parity of the quotes marks the strings (Langdale and Lemire, 2019).
struct Semicolons<'a> {
    text: &'a [u8],
    block: usize,
    next_block: usize,
    pending: u64,
    /// All ones when the next block starts inside a string.
    in_string: u64,
}

impl<'a> Semicolons<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self { text, block: 0, next_block: 0, pending: 0, in_string: 0 }
    }

    #[inline(always)]
    fn scan(&mut self, bytes: &[u8; 64]) {
        let lanes = bytes.as_chunks::<16>().0;
        let mask = |byte| {
            (0..4).fold(0, |mask, lane| {
                mask | u64::from(u8x16::from(lanes[lane]).simd_eq(u8x16::splat(byte)).to_bitmask()) << (16 * lane)
            })
        };
        let strings = [1, 2, 4, 8, 16, 32].iter().fold(mask(b'\''), |parity: u64, shift| parity ^ parity << shift)
            ^ self.in_string;
        (self.block, self.pending) = (self.next_block, mask(b';') & !strings);
        let slashes = mask(b'/') & !strings;
        if slashes == 0 {
            (self.next_block, self.in_string) = (self.block + 64, ((strings as i64) >> 63) as u64);
        } else {
            let slash = slashes.trailing_zeros();
            self.pending &= (1 << slash) - 1;
            (self.next_block, self.in_string) = (comment_end(self.text, self.block + slash as usize), 0);
        }
    }
}

impl Iterator for Semicolons<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.pending == 0 {
            let rest = self.text.get(self.next_block..).filter(|rest| !rest.is_empty())?;
            match rest.first_chunk() {
                Some(block) => self.scan(block),
                None => self.scan(&std::array::from_fn(|at| rest.get(at).copied().unwrap_or(b' '))),
            }
        }
        let offset = self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(self.block + offset)
    }
}
