//! Which of a task's parts a name or a comment speaks of.

use rustc_hash::FxHashMap;

use super::part::PartRule;
use crate::object::labels::Origin;

/// What follows one of these is something else: `hookOnWall`, "Windows with flower boxes".
const TURNING: &str = "with on in at to from over under above below behind beside against between around along across \
    through inside near into onto that which so where when is are holding hanging resting leaning sitting connecting \
    supporting joining attached";
/// What follows one of these is the owner: "Legs of the stool".
const OWNING: &str = "of for";
/// These leave the word before them the head: `lanternGroup`, `wheelLeft`.
const NEUTRAL: &str = "mesh group grp obj object assembly root pivot instance instanced inst geo geom geometry mat \
    material body left right front rear a b c l r";
/// Shared geometries and helpers are called after these, whatever they are used for.
const PRIMITIVES: &str = "box cube cylinder sphere torus plane tube";
/// Helpers are called after these too.
const SHAPES: &str = "block slab plank panel board plate bar beam rod pole post strut pipe cone ball ring disc disk line \
    segment stroke limb";
/// A longer comment is a sentence about something else.
const MAX_WORDS: usize = 7;

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The lower-case words of an identifier or a phrase.
fn split(text: &str) -> Vec<String> {
    let (letters, mut words): (Vec<char>, _) = (text.chars().collect(), vec![String::new()]);
    for (index, letter) in letters.iter().enumerate() {
        let lower = |at: usize| letters.get(at).is_some_and(|it| it.is_lowercase());
        if !letter.is_alphabetic() || letter.is_uppercase() && (lower(index.wrapping_sub(1)) || lower(index + 1)) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Whether a name has a word that says what a thing is, as `cuffLeft` does and `m2` or `mesh` does not.
pub fn is_telling(name: &str) -> bool {
    let is_generic = |word: &str| [NEUTRAL, PRIMITIVES, "part piece item"].iter().any(|list| is_among(list, word));
    split(name).iter().any(|word| word.len() > 3 && !is_generic(word))
}

fn singular(word: &str) -> String {
    const ENDINGS: [(&str, &str); 15] = [
        ("feet", "foot"),
        ("teeth", "tooth"),
        ("knives", "knife"),
        ("leaves", "leaf"),
        ("lves", "lf"),
        ("rries", "rry"),
        ("dies", "dy"),
        ("pies", "pie"),
        ("sses", "ss"),
        ("oxes", "ox"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    ENDINGS
        .iter()
        .find_map(|(plural, one)| Some(word.strip_suffix(plural)?.to_owned() + one))
        .unwrap_or(word.to_owned())
}

/// A task's words for its parts.
pub struct Vocabulary {
    /// From a term, in the singular and with no spaces, to its part.
    terms: FxHashMap<String, usize>,
}

/// A label's mention of a part.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mention {
    pub part: usize,
    /// Whether the label names the part itself, like `leftWing`, and not something of it, like `wingTip`.
    pub head: bool,
    pub plural: bool,
}

impl Vocabulary {
    pub fn new(parts: &[PartRule]) -> Result<Self, String> {
        let mut terms = FxHashMap::default();
        for (index, part) in parts.iter().enumerate() {
            for word in part.words.iter().chain([&part.name]) {
                if let Some(other) =
                    terms.insert(singular(&split(word).concat()), index).filter(|other| *other != index)
                {
                    return Err(format!("`{word}` is a word for both `{}` and `{}`", parts[other].name, part.name));
                }
            }
        }
        Ok(Self { terms })
    }

    pub fn mention(&self, text: &str, origin: Origin) -> Option<Mention> {
        let text = text.trim_start_matches(|letter: char| !letter.is_alphabetic());
        let clause = text.split([':', ',', ';', '(', '—', '–']).next()?.split(" - ").next()?.split(". ").next()?;
        let mut words = split(&clause.replace(['&', '+', '/'], " and "));
        let first_of =
            |words: &[String], list| words.iter().skip(1).position(|word| is_among(list, word)).map(|at| at + 1);
        words.truncate(first_of(&words, TURNING).unwrap_or(words.len()));
        let is_shape = |word: &String| match origin {
            Origin::Function => is_among(PRIMITIVES, word) || is_among(SHAPES, word),
            Origin::Geometry => is_among(PRIMITIVES, word),
            _ => false,
        };
        words.retain(|word| !is_shape(word) || self.is_compound(text));
        if words.len() > MAX_WORDS {
            return None;
        }
        let (thing, owner) = words.split_at(first_of(&words, OWNING).unwrap_or(words.len()));
        let mut mentions = thing.split(|word| word == "and").filter_map(|phrase| self.last_in(phrase));
        match mentions.next() {
            // "Sign and letters" could be either.
            Some(first) => mentions.all(|other| other.part == first.part).then_some(first),
            None => self.last_in(owner).map(|mention| Mention { head: false, ..mention }),
        }
    }

    /// Whether a name has a term of several words, such as `lampPost`.
    fn is_compound(&self, text: &str) -> bool {
        split(text).windows(2).any(|pair| self.terms.contains_key(&singular(&pair.concat())))
    }

    /// The term that ends last, and of those the longest.
    fn last_in(&self, words: &[String]) -> Option<Mention> {
        let mut spans =
            (1..=words.len()).rev().flat_map(|end| (end.saturating_sub(3)..end).map(move |start| start..end));
        spans.find_map(|span| {
            let joined = words[span.clone()].concat();
            let part = *self.terms.get(&singular(&joined))?;
            let head = words[span.end..].iter().all(|word| is_among(NEUTRAL, word));
            Some(Mention { part, head, plural: singular(&joined) != joined })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_head_of_a_phrase_decides() {
        let names = ["sign", "letters", "wall", "hook", "lamppost", "box"];
        let parts = names.map(|name| PartRule { name: name.to_owned(), ..PartRule::default() });
        let vocabulary = Vocabulary::new(&parts).unwrap();
        let part = |text, origin| vocabulary.mention(text, origin).map(|it| names[it.part]);
        for (text, expected) in [
            ("signLetters", Some("letters")),
            ("SIGN_LETTER_3", Some("letters")),
            ("hookOnWall", Some("hook")),
            ("hookTip", Some("hook")),
            ("2. Curved hook: screwed into the wall", Some("hook")),
            ("Top of the wall", Some("wall")),
            ("lampPost", Some("lamppost")),
            ("Sign and lit letters", None),
            ("signal", None),
            ("flowerBoxes", Some("box")),
        ] {
            assert_eq!(part(text, Origin::Comment), expected, "{text}");
        }
        assert_eq!(
            [part("addBox", Origin::Function), part("makeLampPost", Origin::Function)],
            [None, Some("lamppost")]
        );
    }
}
