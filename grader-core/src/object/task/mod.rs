//! A task's own checks: its parts are bound to pieces, and each check asks one question about them.

mod binding;
mod bound;
mod contact;
mod depth;
mod items;
mod judging;
mod kinds;
mod likeness;
mod oklab;
mod part;
mod pictures;
mod question;
mod reading;
mod relief;
mod rules;
mod scope;
mod shape;
mod subject;
mod verdicts;
mod words;

pub use binding::BindingsFile;
use bound::Bound;
use plumbline_report::object::{Binding, BoundPart, ObjectMetrics};
pub use rules::Rules;
use scope::Scope;
pub use verdicts::Decided;

use super::model::Model;
use crate::Error;
use crate::inquiry::Inquiry;

/// Binds the task's parts, notes how in the model and the metrics, and judges each check in order.
pub fn judge(
    rules: &Rules,
    file: Option<&BindingsFile>,
    inquiry: &Inquiry,
    model: &mut Model,
    metrics: &mut ObjectMetrics,
) -> Result<Vec<Decided>, Error> {
    let readings = match file {
        Some(file) => file.bind(rules, model)?.into(),
        None => binding::read(rules, model, inquiry),
    };
    let decided = verdicts::decide(model, rules, inquiry, &readings);

    let scope = Scope::new(model, rules, inquiry, &readings.best);
    let selectors = |item: &Vec<usize>| item.iter().map(|&it| model.appearance.surfaces[it].selector.clone()).collect();
    let listed = |(index, part): (usize, &part::PartRule)| BoundPart {
        name: part.name.clone(),
        words: part.words.clone(),
        items: scope.items_of(index).map(|items| items.iter().map(selectors).collect()),
        by_sight: readings.by_sight.contains(&index),
    };
    metrics.bound_parts = rules.parts.iter().enumerate().map(listed).collect();
    metrics.binding = Some(if file.is_some() { Binding::File } else { Binding::Source });
    for (part, bound) in rules.parts.iter().zip(&readings.best) {
        for piece in bound.iter().flat_map(Bound::pieces) {
            model.appearance.surfaces[piece].bound_to.get_or_insert_with(|| part.name.clone());
        }
    }
    Ok(decided)
}
