//! What the user is looking at. The viewer and the list of findings both set it and both follow it.

use std::collections::BTreeSet;

use leptos::prelude::*;
use plumbline_report::{Cause, Finding, Report, Side};

#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub chosen: RwSignal<Chosen>,
    pub filter: RwSignal<Filter>,
}

impl Focus {
    pub fn clear(self) {
        self.chosen.set(Chosen::Nothing);
        self.filter.set(Filter::default());
    }
}

#[derive(Clone, Default, PartialEq)]
pub enum Chosen {
    #[default]
    Nothing,
    /// An index into the report's findings.
    Finding(usize),
    Parts(Namesakes),
    /// The parts of an item that is being edited. They need not have findings.
    Item(Vec<usize>),
}

/// One or more parts of one file that go by one name.
#[derive(Clone, PartialEq)]
pub struct Namesakes {
    pub name: String,
    pub side: Side,
    pub indices: Vec<usize>,
}

/// Which findings the user wants to see.
#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub words: String,
    pub parts: Option<Namesakes>,
}

impl Filter {
    /// The causes to show: those that match, or have an effect that does.
    pub fn admitted(&self, report: &Report) -> BTreeSet<usize> {
        let matches = |cause: &Cause| self.admits(cause.finding) || cause.effects.iter().any(|it| self.admits(it));
        report.causes().into_iter().filter(matches).map(|cause| cause.index).collect()
    }

    fn admits(&self, finding: &Finding) -> bool {
        let names_one = |wanted: &Namesakes| {
            finding.parts.iter().any(|part| part.side == wanted.side && wanted.indices.contains(&part.index))
        };
        let has_word = |word: &str| {
            let names = finding.parts.iter().map(|part| &part.name);
            [&finding.check, &finding.message].into_iter().chain(names).any(|text| text.to_lowercase().contains(word))
        };
        self.parts.as_ref().is_none_or(names_one) && self.words.to_lowercase().split_whitespace().all(has_word)
    }
}
