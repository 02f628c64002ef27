//! When a report is cut down to what cannot reveal its answer key.

use plumbline_report::Inputs;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Redact {
    Always,
    /// If the key is official, or the task pins a key that it does not include
    HeldOut,
    Never,
}

impl Redact {
    pub fn applies_to(self, inputs: &Inputs) -> bool {
        self == Self::Always || (self == Self::HeldOut && inputs.is_held_out())
    }
}
