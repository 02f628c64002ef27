//! Reads the parameters of one record in order, straight from the text.

use super::kind::Kind;
use super::lexer::Lexer;
use super::string::decode;
use crate::assembly::brep::Fault;
use crate::budget;

/// What a member of a list comes to once it is read.
const MEMBER_BYTES: u64 = 16;
/// No more of a text is read than a path can have.
const MAX_TEXT_BYTES: usize = 4096;

pub(super) type Read<T> = Result<T, Fault>;

/// No length in a model is near this, and below it products of four lengths stay finite.
const LARGEST_REAL: f64 = 1e60;

/// A cursor over a record's parameters. Each method takes one parameter and the comma after it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Record<'a> {
    pub id: u64,
    /// For a complex record, the type of its current part.
    pub kind: Kind,
    /// Whether it lists each of its types with that type's own parameters.
    pub complex: bool,
    lexer: Lexer<'a>,
}

impl<'a> Record<'a> {
    pub fn new(id: u64, kind: Kind, complex: bool, lexer: Lexer<'a>) -> Self {
        Self { id, kind, complex, lexer }
    }

    #[cold]
    pub fn fault(&self, problem: &str) -> Fault {
        Fault::new(self.id, problem)
    }

    /// The fault of a record whose type cannot serve as `role`.
    #[cold]
    pub fn unsupported(&self, role: &str) -> Fault {
        self.fault(&format!("({}) is not a kind of {role} that Plumbline reads", self.type_name()))
    }

    /// Whether it belongs to a drawing, a view or construction geometry. The schemas have hundreds of such types.
    pub fn is_annotation(&self) -> bool {
        const WORDS: [&str; 10] = [
            "ANNOTATION",
            "CALLOUT",
            "CAMERA",
            "CONSTRUCTIVE",
            "DIMENSION",
            "DRAUGHTING",
            "LEADER",
            "PRESENTATION",
            "SYMBOL",
            "TEXT",
        ];
        self.parts().any(|part| part.type_name().split('_').any(|word| WORDS.contains(&word)))
    }

    /// The keyword before the last opening bracket, in upper case.
    fn type_name(&self) -> String {
        let before = self.lexer.text[..self.lexer.at].iter().rev().skip_while(|byte| **byte != b'(').skip(1);
        let letters =
            before.filter(|byte| **byte > b' ').take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_');
        Vec::from_iter(letters).into_iter().rev().map(|byte| char::from(byte.to_ascii_uppercase())).collect()
    }

    #[inline]
    fn took<T>(&mut self, value: Option<T>, wanted: &str) -> Read<T> {
        self.lexer.eat(b',');
        value.ok_or_else(|| self.lacks(wanted))
    }

    #[cold]
    fn lacks(&self, wanted: &str) -> Fault {
        self.fault(&format!("is malformed: {wanted} was expected"))
    }

    #[inline]
    pub fn skip(&mut self, count: usize) -> Read<&mut Self> {
        for _ in 0..count {
            let skipped = self.lexer.skip_value();
            self.took(skipped, "a closing bracket")?;
        }
        Ok(self)
    }

    #[inline]
    pub fn reference(&mut self) -> Read<u64> {
        let id = self.lexer.id();
        self.took(id, "a reference")
    }

    /// A reference, or `None` for any other parameter.
    #[inline]
    pub fn optional_reference(&mut self) -> Read<Option<u64>> {
        if self.lexer.peek() == b'#' { self.reference().map(Some) } else { self.skip(1).map(|_| None) }
    }

    #[inline]
    pub fn real(&mut self) -> Read<f64> {
        let value = self.lexer.real().filter(|value| value.abs() < LARGEST_REAL);
        self.took(value, "a finite number")
    }

    /// A number, bare or typed as in `LENGTH_MEASURE(25.4)`, or `None` for `$`.
    pub fn measure(&mut self) -> Read<Option<f64>> {
        match self.lexer.peek() {
            b'$' => self.skip(1).map(|_| None),
            letter if letter.is_ascii_alphabetic() => {
                self.lexer.keyword();
                let value = self.real()?;
                let closed = self.lexer.eat(b')').then_some(Some(value));
                self.took(closed, "a closing bracket")
            }
            _ => self.real().map(Some),
        }
    }

    pub fn count(&mut self) -> Read<usize> {
        let value = self.real()?;
        if (0.0..=f64::from(u32::MAX)).contains(&value) { Ok(value as usize) } else { Err(self.lacks("a count")) }
    }

    /// A logical value. Unknown and absent read as true, which is every sense flag's neutral value.
    #[inline]
    pub fn flag(&mut self) -> Read<bool> {
        self.lexer.peek();
        if let Some([b'.', letter @ (b'T' | b'F'), b'.']) = self.lexer.text.get(self.lexer.at..self.lexer.at + 3) {
            self.lexer.at += 3;
            return self.took(Some(*letter == b'T'), "");
        }
        Ok(!self.enumeration()?.starts_with('F'))
    }

    /// An enumeration's name without its dots; empty for `$`.
    pub fn enumeration(&mut self) -> Read<String> {
        let name = self.lexer.word().trim_matches('.').to_owned();
        self.skip(1).map(|_| name)
    }

    /// A string, decoded; empty for any other parameter.
    pub fn text(&mut self) -> Read<String> {
        let text = self.lexer.string().map(|raw| decode(&raw[..raw.len().min(MAX_TEXT_BYTES)])).unwrap_or_default();
        self.skip(1).map(|_| text)
    }

    /// Whether the current list or record has no more parameters.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        self.lexer.peek() == b')'
    }

    /// Whether the next parameter is a list.
    pub fn at_list(&mut self) -> bool {
        self.lexer.peek() == b'('
    }

    /// Whether the next parameter is a reference.
    pub fn at_reference(&mut self) -> bool {
        self.lexer.peek() == b'#'
    }

    /// Calls `item` to take each member of a list. `$` is an empty list.
    #[inline]
    pub fn each(&mut self, mut item: impl FnMut(&mut Self) -> Read<()>) -> Read<()> {
        if !self.lexer.eat(b'(') {
            let absent = self.lexer.eat(b'$').then_some(());
            return self.took(absent, "a list");
        }
        while !self.lexer.eat(b')') {
            // Any number of records may refer to one long list.
            if !budget::hold(1, MEMBER_BYTES) {
                return Err(self.fault(budget::SPENT));
            }
            item(self)?;
        }
        self.took(Some(()), "")
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = Vec::new();
        self.each(|record| item(record).map(|value| items.push(value)))?;
        Ok(items)
    }

    /// The part of a complex record that has one of these types, or a plain record itself if it has.
    #[inline]
    pub fn part(mut self, kinds: &[Kind]) -> Option<Self> {
        while !kinds.contains(&self.kind) {
            self = self.next_part()?;
        }
        Some(self)
    }

    /// Each part of a complex record from this one on, or a plain record alone.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |part| part.next_part())
    }

    fn next_part(mut self) -> Option<Self> {
        if !self.complex {
            return None;
        }
        while !self.lexer.eat(b')') {
            self.skip(1).ok()?;
        }
        self.kind = self.lexer.keyword()?;
        Some(self)
    }
}
