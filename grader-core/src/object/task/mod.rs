//! A task's own checks: its parts are bound to pieces, and each check asks one question about them.

mod binding;
mod contact;
mod kinds;
mod oklab;
mod reading;
mod relief;
mod rules;
mod scope;
mod shape;
mod words;

use binding::Bound;
use plumbline_report::object::{Binding, BoundPart, ObjectMetrics};
pub use rules::Rules;
use scope::Scope;

use super::model::Model;
use crate::Error;
use crate::check::Outcome;
use crate::threads;
pub use binding::BindingsFile;

/// Binds the task's parts, notes how in the model and the metrics, and judges each check in order.
pub fn judge(
    rules: &Rules,
    file: Option<&BindingsFile>,
    model: &mut Model,
    metrics: &mut ObjectMetrics,
) -> Result<Vec<Outcome>, Error> {
    let bound = match file {
        Some(file) => file.bind(rules, model)?,
        None => binding::from_source(rules, model),
    };
    let scope = Scope::new(model, rules, &bound);
    let outcomes = threads::map(&rules.checks, |check| scope.judge(check));

    let selectors = |item: &Vec<usize>| item.iter().map(|&it| model.appearance.surfaces[it].selector.clone()).collect();
    let listed = |(index, part): (usize, &rules::PartRule)| BoundPart {
        name: part.name.clone(),
        words: part.words.clone(),
        items: scope.items_of(index).map(|items| items.iter().map(selectors).collect()),
    };
    metrics.bound_parts = rules.parts.iter().enumerate().map(listed).collect();
    metrics.binding = Some(if file.is_some() { Binding::File } else { Binding::Source });
    for (part, bound) in rules.parts.iter().zip(&bound) {
        for piece in bound.iter().flat_map(Bound::pieces) {
            model.appearance.surfaces[piece].bound_to.get_or_insert_with(|| part.name.clone());
        }
    }
    Ok(outcomes)
}
