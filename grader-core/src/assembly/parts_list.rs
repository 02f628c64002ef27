//! Gives parts their lines in a task's parts list, and counts them against it.

use indexmap::IndexMap;

use super::names::as_label;
use super::rules::{AssemblyTask, Listed, SAME_VOLUME, Stock};
use crate::assembly::matching::identity::Kinds;
use crate::assembly::matching::stock::{Change, Prism, is_usable_length};
use crate::assembly::model::{Shape, Solid};

/// Misfits this close are tied. It is what rounding a list's sizes to 0.01 mm can make.
const TIED: f64 = 0.05;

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
    let prism =
        prisms.iter().find(|prism| prism.has_outline([narrow, wide]) && is_usable_length([prism.length, length]))?;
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
    /// Gives each line the parts that it describes best. Between lines that are as good, a part's name decides, then
    /// its count, then the order of both.
    pub fn exact(rules: &'a AssemblyTask, kinds: &Kinds, solids: &[&Solid]) -> Self {
        let mut tally =
            Self { claims: vec![None; solids.len()], short: rules.parts.iter().map(|listed| listed.count).collect() };
        let mut by_shape = IndexMap::<usize, Vec<usize>>::new();
        solids.iter().enumerate().for_each(|(part, solid)| by_shape.entry(solid.shape.id).or_default().push(part));
        let mut offers = Vec::new();
        for (rank, parts) in by_shape.values().enumerate() {
            let first = solids[parts[0]];
            let product = first.source.occurrence.as_ref().map_or("", |occurrence| &occurrence.product);
            let names = [first.source.name.as_str(), product].map(as_label);
            // Two exports of one shape may take other axes for its own, and so have other boxes.
            let shapes = [first.shape, &kinds.shapes[kinds.of(first)]];
            let misfit = |listed: &Listed| shapes.iter().filter_map(|shape| listed.misfit(shape)).reduce(f64::min);
            let fits: Vec<_> =
                rules.parts.iter().enumerate().filter_map(|(line, it)| Some((line, it, misfit(it)?))).collect();
            let (best, steps) =
                (fits.iter().map(|fit| fit.2).fold(f64::INFINITY, f64::min), |it: f64| (it / TIED) as i64);
            offers.extend(fits.into_iter().map(|(line, listed, misfit)| {
                let is_stranger = !names.contains(&as_label(&listed.label));
                (steps(misfit - best), is_stranger, listed.count != parts.len(), steps(misfit), line, rank)
            }));
        }
        offers.sort_unstable();
        for needs_room in [true, false] {
            for &(.., line, rank) in &offers {
                for &part in &by_shape[rank] {
                    if tally.claims[part].is_none() && (tally.short[line] > 0 || !needs_room) {
                        tally.claim(rules, part, vec![(line, None)]);
                    }
                }
            }
        }
        tally
    }

    /// The same, and then cut or substituted stock takes the room that is left.
    pub fn new(rules: &'a AssemblyTask, kinds: &Kinds, solids: &[Solid]) -> Self {
        let mut tally = Self::exact(rules, kinds, &Vec::from_iter(solids));
        let lines = || rules.parts.iter().enumerate();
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

    /// The line of each part.
    pub fn lines(&self) -> Vec<Option<&'a Listed>> {
        self.claims.iter().map(|claim| claim.map(|claim| claim.listed)).collect()
    }

    /// Gives a part to the first of these lines that has room, or else marks it as a spare of the first.
    fn claim(&mut self, rules: &'a AssemblyTask, part: usize, options: Vec<(usize, Option<Difference>)>) {
        if let Some(&(line, change)) = options.iter().find(|(line, _)| self.short[*line] > 0).or(options.first()) {
            self.claims[part] = Some(Claim { listed: &rules.parts[line], change, counted: self.short[line] > 0 });
            self.short[line] = self.short[line].saturating_sub(1);
        }
    }
}
