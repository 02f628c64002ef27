//! Decides each check: under every reading of the object that is nearly as likely as the best, and then by asking.

use plumbline_report::Verdict;

use super::binding::Readings;
use super::bound::Reading;
use super::judging;
use super::kinds::Kind;
use super::rules::{CheckRule, Rules};
use super::scope::Scope;
use crate::check::Outcome;
use crate::inquiry::Inquiry;
use crate::object::model::Model;
use crate::object::wording::finding;
use crate::threads;

/// The share of the likelihood of all readings that may contest a pass. A wrong binding seldom passes by chance.
const DISSENT_FROM_PASS: f64 = 0.6;
/// A wrong binding fails most checks, so far less may contest a failure.
const DISSENT_FROM_FAIL: f64 = 0.15;
/// The other readings that one check is made under.
const MAX_RIVALS: usize = 12;

/// The outcome of one of a task's checks.
#[derive(Clone)]
pub struct Decided {
    pub outcome: Outcome,
    /// Whether it waits for an eye. Its summary is then the question.
    pub is_question: bool,
}

pub fn decide(model: &Model, rules: &Rules, inquiry: &Inquiry, readings: &Readings) -> Vec<Decided> {
    let scope = Scope::new(model, rules, inquiry, &readings.best);
    let measure = |check: &CheckRule, kind: &dyn Kind| {
        let outcome = scope.judge(check, kind);
        let verdict = outcome.verdict();
        // Each reading would cost a picture.
        if verdict == Verdict::Unverified || !kind.captions().is_empty() {
            return outcome;
        }
        let differs =
            |reading: &Reading| Scope::new(model, rules, inquiry, reading).judge(check, kind).verdict() != verdict;
        let allowed = if verdict == Verdict::Pass { DISSENT_FROM_PASS } else { DISSENT_FROM_FAIL };
        match contest(&rivals(rules, readings, check), allowed, differs) {
            Some(part) => doubted(outcome, part),
            None => outcome,
        }
    };
    let measured = threads::map(&rules.checks, |check| check.kind.as_deref().map(|kind| measure(check, kind)));

    let question = |(check, outcome): (&CheckRule, &Option<Outcome>)| {
        // What the vision model has yet to see is no question, unless a judge is there to stand in for it.
        let is_tried =
            |kind: &&dyn Kind| kind.captions().is_empty() || inquiry.has_sight() || inquiry.judge_name().is_some();
        let of_kind = || check.kind.as_deref().filter(is_tried)?.question();
        let is_open = outcome.as_ref().is_none_or(|outcome| outcome.verdict() == Verdict::Unverified);
        check.ask.clone().or_else(of_kind).filter(|_| is_open)
    };
    let questions: Vec<Option<String>> = rules.checks.iter().zip(&measured).map(question).collect();
    let open: Vec<_> =
        rules.checks.iter().zip(&questions).filter_map(|(check, it)| Some([&*check.id, it.as_deref()?])).collect();
    let replies = inquiry.replies(&rules.subject, &open, || judging::portraits(model, rules));
    let judge = inquiry.judge_name().unwrap_or("the answers file".to_owned());
    let conclude = |((check, measured), question): ((&CheckRule, Option<Outcome>), Option<String>)| {
        let reply = replies.get(&check.id).copied().flatten();
        let outcome = match (&question, reply) {
            (None, _) => measured.expect("a check measures or asks"),
            (Some(text), Some(true)) => Outcome::right(format!("{text} Yes, says {judge}")),
            (Some(text), Some(false)) => Outcome::fault(finding(format!("{text} No, says {judge}"))),
            (Some(text), None) => {
                let cause = measured.map(|outcome| format!("{}; ", outcome.summary)).unwrap_or_default();
                Outcome::doubt(
                    finding(text).with_help(format!("{cause}a person can answer it, or a model by `--judge MODEL`")),
                )
            }
        };
        Decided { outcome, is_question: question.is_some() && reply.is_none() }
    };
    rules.checks.iter().zip(measured).zip(questions).map(conclude).collect()
}

/// A reading that binds one of a check's parts otherwise than the best does.
struct Rival<'a> {
    reading: &'a Reading,
    part: &'a str,
    /// How likely it is, where the best has 1.
    odds: f64,
}

fn rivals<'a>(rules: &'a Rules, readings: &'a Readings, check: &CheckRule) -> Vec<Rival<'a>> {
    let parts: Vec<usize> =
        check.subjects().iter().flat_map(|it| &it.names).filter_map(|name| rules.part(name)).collect();
    let difference = |a: &Reading, b: &Reading| parts.iter().copied().find(|&part| a[part] != b[part]);
    let mut rivals: Vec<Rival> = Vec::new();
    for (shortfall, reading) in &readings.others {
        if let Some(part) = difference(reading, &readings.best)
            && rivals.len() < MAX_RIVALS
            && rivals.iter().all(|known| difference(reading, known.reading).is_some())
        {
            rivals.push(Rival { reading, part: &rules.parts[part].name, odds: libm::exp(-shortfall) });
        }
    }
    rivals
}

/// The part in doubt, if the readings whose verdict differs have more than the `allowed` share of all the odds.
fn contest<'a>(rivals: &[Rival<'a>], allowed: f64, differs: impl Fn(&Reading) -> bool) -> Option<&'a str> {
    let mut untried: f64 = rivals.iter().map(|rival| rival.odds).sum();
    let (mut room, mut in_doubt) = (allowed * (1.0 + untried), None);
    for rival in rivals {
        if room < 0.0 || untried <= room {
            break;
        }
        untried -= rival.odds;
        if differs(rival.reading) {
            room -= rival.odds;
            in_doubt.get_or_insert(rival.part);
        }
    }
    in_doubt.filter(|_| room < 0.0)
}

/// An outcome that another reading of a part overturns.
fn doubted(outcome: Outcome, part: &str) -> Outcome {
    let message = format!("it depends on which meshes are `{part}`; by the likeliest reading, {}", outcome.summary);
    let found = outcome.findings.into_iter().next().unwrap_or_default();
    let help = format!("name its mesh or group \"{part}\", or write a bindings file with `plumbline bind`");
    Outcome::doubt(plumbline_report::Finding { message, ..found }.with_help(help))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_close_reading_contests_a_verdict_and_a_remote_one_does_not() {
        let (agreeing, differing): (Reading, Reading) = (vec![], vec![None]);
        let in_doubt = |odds: f64| {
            let rivals =
                [Rival { reading: &agreeing, part: "a", odds: 0.9 }, Rival { reading: &differing, part: "b", odds }];
            contest(&rivals, DISSENT_FROM_FAIL, |reading| !reading.is_empty())
        };
        assert_eq!([in_doubt(0.5), in_doubt(0.1)], [Some("b"), None]);
    }
}
