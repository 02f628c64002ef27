//! `text`: lettering can be read, the right way round.

use serde::Deserialize;

use super::{Kind, Outcome, Question, Way, fault, finding, require};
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

    fn validate(&self) -> Result<(), String> {
        let readable = |words: &String| words.contains(|letter: char| letter.is_ascii_alphanumeric());
        require(self.reads.as_ref().is_none_or(readable), "`reads` needs a Latin letter or a digit")
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (part, [name]) = (question.parts[0], question.names());
        let doubt = |message: String| Outcome::doubt(finding(message));
        let outcome = match read(&part.whole, self.reads.as_deref(), self.from.map(Way::vector)) {
            Reading::Read(words) => Outcome::right(format!("{name} reads {words:?}")),
            Reading::Reversed(how) => fault(format!("the lettering of {name} is {how}")),
            Reading::Other(words) => {
                fault(format!("{name} reads {words:?}, not {:?}", self.reads.as_deref().unwrap_or_default()))
            }
            Reading::Unsure(why) => doubt(format!("the lettering of {name} {why}")),
            // Nothing says that the letters are among the meshes of what bears them.
            Reading::Blank if part.name != self.text => {
                doubt(format!("no mesh is known to be `{}`, and {name} shows no lettering", self.text))
            }
            Reading::Blank => fault(format!("{name} shows no lettering")),
        };
        question.placed(&part.whole, outcome)
    }
}
