//! The tokens of ISO 10303-21.
//!
//! Line ends mean nothing anywhere, even inside a number, and case is free. Each reader first tries the plain
//! spelling in place, and only then gathers the token's characters one by one.

use super::kind::Kind;

/// A position in the text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lexer<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

#[inline]
fn ends_value(byte: Option<&u8>) -> bool {
    matches!(byte, Some(b',' | b')'))
}

impl<'a> Lexer<'a> {
    /// The next byte that is neither white space nor in a comment; 0 at the end of the text.
    #[inline(always)]
    pub fn peek(&mut self) -> u8 {
        match self.text.get(self.at) {
            Some(&byte) if byte > b' ' && byte != b'/' => byte,
            _ => {
                self.at = space_end(self.text, self.at);
                self.text.get(self.at).copied().unwrap_or(0)
            }
        }
    }

    /// Steps over `byte` if it comes next.
    #[inline(always)]
    pub fn eat(&mut self, byte: u8) -> bool {
        // Rust 1.95 drops a comparison that is both added as a number and branched on, when it optimises.
        if self.peek() != byte {
            return false;
        }
        self.at += 1;
        true
    }

    /// Steps over `usual`, if the text goes on so. It spares the general way for the space that most files have.
    #[inline(always)]
    pub fn pass<const LENGTH: usize>(&mut self, usual: &[u8; LENGTH]) -> bool {
        if self.text.get(self.at..).and_then(<[u8]>::first_chunk) != Some(usual) {
            return false;
        }
        self.at += LENGTH;
        true
    }

    /// The characters up to the next punctuation, in upper case.
    #[cold]
    pub fn word(&mut self) -> String {
        let mut word = String::new();
        while self.peek().is_ascii_alphanumeric() || b"_+-.!".contains(&self.peek()) {
            word.push(self.peek().to_ascii_uppercase().into());
            self.at += 1;
        }
        word
    }

    /// `#` and a number.
    #[inline]
    pub fn id(&mut self) -> Option<u64> {
        if !self.eat(b'#') {
            return None;
        }
        if let Some((id, length)) = self.text.get(self.at..).and_then(<[u8]>::first_chunk).and_then(short_id) {
            self.at += length;
            return Some(id);
        }
        self.long_id()
    }

    #[inline(never)]
    fn long_id(&mut self) -> Option<u64> {
        let (start, mut id) = (self.at, 0u64);
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.at) {
            id = id.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            self.at += 1;
        }
        if (1..20).contains(&(self.at - start)) && !self.peek().is_ascii_digit() {
            return Some(id);
        }
        self.at = start;
        self.word().parse().ok()
    }

    #[inline]
    pub fn real(&mut self) -> Option<f64> {
        self.peek();
        match fast_float2::parse_partial(self.text.get(self.at..)?) {
            Ok((value, length)) if ends_value(self.text.get(self.at + length)) => {
                self.at += length;
                Some(value)
            }
            _ => fast_float2::parse(self.word().replace('D', "E")).ok(),
        }
    }

    /// An entity's name and its opening bracket.
    #[inline]
    pub fn keyword(&mut self) -> Option<Kind> {
        self.peek();
        let rest = self.text.get(self.at..)?;
        if let Some(length) = plain_keyword(rest) {
            self.at += length + 1;
            return Some(Kind::of(&rest[..length]));
        }
        let start = self.at;
        self.at +=
            rest.iter().take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || **byte == b'_').count();
        let mut kind = Kind::of(&self.text[start..self.at]);
        if self.peek() != b'(' {
            self.at = start;
            kind = Kind::of(self.word().as_bytes());
        }
        (self.at > start && self.eat(b'(')).then_some(kind)
    }

    /// The bytes between a string's quotes, with escapes and doubled quotes as written.
    pub fn string(&mut self) -> Option<&'a [u8]> {
        if !self.eat(b'\'') {
            return None;
        }
        let start = self.at;
        loop {
            self.at += memchr::memchr(b'\'', &self.text[self.at..])? + 1;
            let end = self.at - 1;
            if !self.eat(b'\'') {
                return Some(&self.text[start..end]);
            }
        }
    }

    /// Steps to the comma or bracket that ends the current value, however deeply it nests.
    #[inline]
    pub fn skip_value(&mut self) -> Option<()> {
        match self.text.get(self.at..self.at + 3) {
            Some(b"'',") => self.at += 2,
            Some([b'*' | b'$', b',', _]) => self.at += 1,
            _ => return self.skip_any_value(),
        }
        Some(())
    }

    fn skip_any_value(&mut self) -> Option<()> {
        let mut depth = 0usize;
        loop {
            match self.peek() {
                0 | b';' => return None,
                b',' | b')' if depth == 0 => return Some(()),
                b'\'' => drop(self.string()?),
                byte => {
                    depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
                    self.at += 1;
                }
            }
        }
    }
}

/// The position past any white space and comments.
#[inline(never)]
fn space_end(text: &[u8], mut at: usize) -> usize {
    loop {
        match text.get(at) {
            Some(b'/') => at = comment_end(text, at),
            Some(..=b' ') => at += 1,
            _ => return at,
        }
    }
}

/// Up to seven digits and their number, if what ends an id comes straight after them. All are converted at once.
#[inline]
fn short_id(bytes: &[u8; 8]) -> Option<(u64, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(*bytes) ^ (EACH * b'0' as u64);
    let length = ((values | values.wrapping_add(EACH * 0x76)) & (EACH * 0x80)).trailing_zeros() as usize / 8;
    (length > 0 && matches!(bytes.get(length), Some(b',' | b')' | b'=' | b' '))).then_some(())?;
    let digits = values << (64 - 8 * length);
    let pairs = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff, length))
}

/// The length of a name that is spelled in capitals right up to its bracket, as nearly all are.
#[inline]
fn plain_keyword(text: &[u8]) -> Option<usize> {
    let mut length = 0;
    loop {
        let bytes = wide::i8x16::from(text.get(length..length + 16)?.first_chunk::<16>()?.map(|byte| byte as i8));
        let outside = bytes.simd_lt(wide::i8x16::splat(b'0' as i8)) | bytes.simd_gt(wide::i8x16::splat(b'_' as i8));
        let stops = outside.to_bitmask();
        if stops != 0 {
            length += stops.trailing_zeros() as usize;
            return (text[length] == b'(' && length > 0).then_some(length);
        }
        length += 16;
    }
}

/// The position just past the comment that opens at `slash`, or past the slash if none does.
#[cold]
pub(super) fn comment_end(text: &[u8], slash: usize) -> usize {
    let printed = |&at: &usize| !matches!(text[at], b'\r' | b'\n');
    let Some(star) = (slash + 1..text.len()).find(printed).filter(|&at| text[at] == b'*') else { return slash + 1 };
    let closes = |&end: &usize| (star + 1..end).rev().find(printed).is_some_and(|at| text[at] == b'*');
    memchr::memchr_iter(b'/', &text[star..]).map(|offset| star + offset).find(closes).map_or(text.len(), |end| end + 1)
}
