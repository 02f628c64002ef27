//! `count`: how many of a part can be seen.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, in_range, ordered, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    count: String,
    min: Option<u32>,
    max: Option<u32>,
}

impl Count {
    fn range(&self) -> [f64; 2] {
        [self.min.unwrap_or(1), self.max.unwrap_or(u32::MAX)].map(f64::from)
    }
}

impl Kind for Count {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.count]
    }

    fn validate(&self) -> Result<(), String> {
        require(self.min.or(self.max).is_some(), "it needs `min` or `max`").and(ordered(Some(self.range())))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let ([name], [least, most]) = (question.names(), self.range());
        let counts: Vec<f64> = question.parts[0].groupings().iter().map(|items| items.len() as f64).collect();
        let count = counts.iter().copied().find(|count| (least..=most).contains(count)).unwrap_or(counts[0]);
        question.placed(
            &question.parts[0].whole,
            in_range(format!("{count} of {name} can be seen"), count, self.range(), "items"),
        )
    }
}
