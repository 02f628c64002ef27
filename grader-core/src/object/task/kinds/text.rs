//! `text`: lettering can be read, the right way round.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, Way, fault, finding, require};
use crate::object::task::reading::{Reading, read};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    text: String,
    /// The part that bears the lettering, which is searched if the lettering has no name of its own.
    on: Option<String>,
    /// The words. Any will do, if absent.
    reads: Option<String>,
    /// Where the reader stands, give or take 45°. Anywhere, if absent.
    from: Option<Way>,
    /// From how many of the four sides it has to read.
    sides: Option<u8>,
}

impl Text {
    /// Where it has to read from, to end a sentence with.
    fn place(&self) -> String {
        let sides = self.sides.map(|sides| format!(" on {sides} sides"));
        sides.or(self.from.map(|way| format!(" from {}", way.side()))).unwrap_or_default()
    }
}

impl Kind for Text {
    fn subjects(&self) -> Vec<&str> {
        [&self.text].into_iter().chain(&self.on).map(String::as_str).collect()
    }

    fn needed(&self) -> usize {
        1
    }

    fn has_fallback(&self) -> bool {
        true
    }

    fn lettering(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn words(&self) -> Option<&str> {
        self.reads.as_deref()
    }

    fn question(&self) -> Option<String> {
        let words = self.reads.as_ref().map_or("lettering".to_owned(), |words| format!("the words {words:?}"));
        Some(format!("Can you read {words}{}, the right way round?", self.place()))
    }

    fn validate(&self) -> Result<(), String> {
        let readable = |words: &String| words.contains(|letter: char| letter.is_ascii_alphanumeric());
        require(
            self.sides.is_none_or(|sides| (1..=4).contains(&sides) && self.from.is_none()),
            "`sides` is 1 to 4, without `from`",
        )?;
        require(self.reads.as_ref().is_none_or(readable), "`reads` needs a Latin letter or a digit")
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (part, [name]) = (question.parts[0], question.names());
        let doubt = |message: String| Outcome::doubt(finding(message));
        let from = |way: Option<Way>| read(&part.whole, self.reads.as_deref(), way.map(Way::vector));
        let mut readings = match self.sides {
            Some(_) => [Way::Front, Way::Right, Way::Back, Way::Left].map(|way| from(Some(way))).into(),
            None => vec![from(self.from)],
        };
        readings.sort();
        let least = usize::from(self.sides.unwrap_or(1));
        let read_from = readings.iter().filter(|reading| matches!(reading, Reading::Read(_))).count();
        let outcome = match readings.swap_remove(least - 1) {
            Reading::Read(words) => Outcome::right(format!("{name} reads {words:?}")),
            Reading::Blank if read_from > 0 => {
                fault(format!("{name} reads from {read_from} of the {least} sides wanted"))
            }
            Reading::Reversed(how) => fault(format!("the lettering of {name} is {how}")),
            Reading::Other(words) => {
                fault(format!("{name} reads {words:?}, not {:?}", self.reads.as_deref().unwrap_or_default()))
            }
            Reading::Unsure(why) => doubt(format!("the lettering of {name} {why}")),
            // Nothing says that the letters are among the meshes of what bears them.
            Reading::Blank if part.rule.is_none_or(|rule| rule.name != self.text) => {
                doubt(format!("no mesh is known to be `{}`, and {name} shows no lettering", self.text))
            }
            Reading::Blank => fault(format!("{name} shows no lettering{}", self.place())),
        };
        question.placed(&part.whole, outcome)
    }
}
