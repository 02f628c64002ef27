//! The reference, laid on the submission.

use super::fit::fit;
use super::storeys::{Slip, slips};
use crate::geometry::{Rigid, Vec3};
use crate::house::model::{Element, House, Item};
use crate::house::rules::Rules;

pub struct Laid<'a> {
    pub house: &'a House,
    /// In the submission's frame, with each storey at the height where the submission has it.
    pub key: House,
    pub rules: &'a Rules,
    /// Whether the reference's mirror image would have fitted better.
    pub mirrored: bool,
    /// For each level of the reference.
    pub slips: Vec<Option<Slip>>,
}

impl<'a> Laid<'a> {
    pub fn new(house: &'a House, key: House, rules: &'a Rules) -> Self {
        let slips = slips(&key, house, rules.tolerance);
        let key = key.moved(|level| Rigid::shift(Vec3::y() * slips[level].map_or(0.0, |slip| slip.rise)));
        let fit = fit(&key, house, rules);
        Self { house, key: key.moved(|_| fit.motion), rules, mirrored: fit.mirrored, slips }
    }

    /// How far off the storey of one of the reference's elements is built.
    pub fn slip(&self, wanted: Element) -> Option<Slip> {
        self.slips[self.key.describe(wanted).1]
    }

    /// The same for the next level up from one of the reference's.
    pub fn slip_above(&self, level: usize) -> Option<Slip> {
        self.slips.get(level + 1).copied().flatten()
    }
}

/// Leads from submitted items to the reference, for the checks that can use one and do not need one.
pub struct Counterparts<'a> {
    pub key: &'a House,
    pub rules: &'a Rules,
    pub of_item: &'a [Option<usize>],
}

impl Counterparts<'_> {
    pub fn item(&self, submitted: usize) -> Option<&Item> {
        self.of_item[submitted].map(|index| &self.key.items[index])
    }
}
