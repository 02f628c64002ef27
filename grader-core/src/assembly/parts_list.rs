//! Counts a submission's parts against a task's parts list, for when there is no reference.

use super::rules::{AssemblyTask, Listed, SAME_VOLUME, Stock};
use crate::assembly::matching::stock::{Change, Prism};
use crate::assembly::model::{Shape, Solid};

/// How a part differs from a listed one, with its own length and the listed length.
pub(super) type Difference = (Change, [f64; 2]);

/// The line of the list that a submitted part answers to.
#[derive(Debug, Clone, Copy)]
pub(super) struct Claim<'a> {
    pub listed: &'a Listed,
    pub change: Option<Difference>,
    /// Whether the line had room for it.
    pub counted: bool,
}

pub(super) struct Tally<'a> {
    /// For each submitted part.
    pub claims: Vec<Option<Claim<'a>>>,
    /// For each line, how many are lacking.
    pub short: Vec<usize>,
}

/// How a shape could be a listed part made from stock.
fn as_stock(listed: &Listed, prisms: &[Prism]) -> Option<Difference> {
    let [narrow, wide, length] = listed.sorted_size();
    let prism = prisms.iter().find(|prism| prism.has_outline([narrow, wide]))?;
    let same_section =
        listed.volume_mm3.is_none_or(|volume| (prism.section_area * length - volume).abs() <= SAME_VOLUME * volume);
    let change = if same_section {
        Change::Resized
    } else {
        listed.stock.contains(&Stock::Bar).then_some(Change::Substituted)?
    };
    Some((change, [prism.length, length]))
}

impl<'a> Tally<'a> {
    pub fn new(rules: &'a AssemblyTask, solids: &[Solid]) -> Self {
        let mut tally =
            Self { claims: vec![None; solids.len()], short: rules.parts.iter().map(|listed| listed.count).collect() };
        let lines = || rules.parts.iter().enumerate();
        for (index, solid) in solids.iter().enumerate() {
            let exact = lines().filter(|(_, listed)| listed.describes(solid.shape)).map(|(line, _)| (line, None));
            tally.claim(rules, index, exact.collect());
        }
        let mut known = rustc_hash::FxHashMap::<usize, Vec<_>>::default();
        let options = |shape: &Shape| {
            let prisms = Prism::all(shape);
            let mut options: Vec<_> =
                lines().filter_map(|(line, listed)| Some((line, as_stock(listed, &prisms)?))).collect();
            options.sort_by(|(_, (_, a)), (_, (_, b))| (a[0] - a[1]).abs().total_cmp(&(b[0] - b[1]).abs()));
            options.into_iter().map(|(line, change)| (line, Some(change))).collect()
        };
        for (index, solid) in solids.iter().enumerate() {
            let spare = tally.claims[index];
            if spare.is_none_or(|claim| !claim.counted) {
                let mut options = known.entry(solid.shape.id).or_insert_with(|| options(solid.shape)).clone();
                // A spare of a listed part is cut stock only where its own line says that such parts are stock.
                options.retain(|(line, _)| {
                    spare.is_none_or(|claim| tally.short[*line] > 0 && !claim.listed.stock.is_empty())
                });
                tally.claim(rules, index, options);
            }
        }
        tally
    }

    /// Gives a part to the first of these lines that has room, or else marks it as a spare of the first.
    fn claim(&mut self, rules: &'a AssemblyTask, part: usize, options: Vec<(usize, Option<Difference>)>) {
        if let Some(&(line, change)) = options.iter().find(|(line, _)| self.short[*line] > 0).or(options.first()) {
            self.claims[part] = Some(Claim { listed: &rules.parts[line], change, counted: self.short[line] > 0 });
            self.short[line] = self.short[line].saturating_sub(1);
        }
    }
}
