//! How a check names what it asks about: `all`, `rest`, or parts joined by `+`, and then perhaps one item, as in `bar.top`.

use super::shape::Shape;

/// The subjects that need no binding: the whole object, and all of it that a check does not otherwise name.
pub const ALL: &str = "all";
pub const REST: &str = "rest";

const PICKS: [(&str, Pick); 5] = [
    ("top", Pick::Top),
    ("middle", Pick::Middle),
    ("bottom", Pick::Bottom),
    ("largest", Pick::Largest),
    ("smallest", Pick::Smallest),
];

/// One of a part's items.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pick {
    Top,
    Middle,
    Bottom,
    Largest,
    Smallest,
}

impl Pick {
    pub fn among<'a>(self, mut items: Vec<Shape<'a>>) -> Option<Shape<'a>> {
        let by_size = matches!(self, Self::Largest | Self::Smallest);
        let rank = |item: &Shape| if by_size { item.area } else { item.centre.y };
        items.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        let place = match self {
            Self::Bottom | Self::Smallest => 0,
            Self::Middle => items.len() / 2,
            Self::Top | Self::Largest => items.len().saturating_sub(1),
        };
        items.into_iter().nth(place)
    }
}

#[derive(Debug, Clone)]
pub struct Subject<'a> {
    /// The first is the thing, and the others what may be modelled apart from it.
    pub names: Vec<&'a str>,
    pub pick: Option<Pick>,
}

impl<'a> Subject<'a> {
    pub fn read(text: &'a str) -> Self {
        let picked = PICKS.iter().find_map(|&(word, pick)| Some((text.strip_suffix(word)?.strip_suffix('.')?, pick)));
        let names = picked.map_or(text, |(names, _)| names).split('+').collect();
        Self { names, pick: picked.map(|(_, pick)| pick) }
    }

    pub fn head(&self) -> &'a str {
        self.names[0]
    }

    pub fn needs_binding(&self) -> bool {
        self.names != [ALL] && self.names != [REST]
    }

    /// Its name, ready for a sentence.
    pub fn phrase(&self) -> String {
        match (self.head(), PICKS.iter().find(|(_, pick)| self.pick == Some(*pick))) {
            (ALL, _) => "the object".to_owned(),
            (REST, _) => "the rest".to_owned(),
            (name, Some((word, _))) => format!("the {word} `{name}`"),
            (name, None) => format!("`{name}`"),
        }
    }
}
