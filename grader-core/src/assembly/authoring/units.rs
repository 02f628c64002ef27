//! Sorts a key's solids into the things that a builder picks up: single solids, and products of several bodies.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::assembly::matching::identity::Kinds;
use crate::assembly::model::Solid;
use crate::assembly::names::as_label;
use crate::geometry::Rigid;

/// The bodies of two uses of one product lie alike within this, in millimetres.
const SAME_LAYOUT: f64 = 1e-3;

/// All uses of one thing. Each lists its solids, largest first.
pub(super) type Uses = Vec<Vec<usize>>;

/// A bought motor is one product, whatever bodies it is drawn with. A product that is the whole key is taken apart.
pub(super) fn units(solids: &[Solid], kinds: &Kinds) -> Vec<Uses> {
    let mut by_product = IndexMap::<_, Vec<usize>>::new();
    for (index, solid) in solids.iter().enumerate() {
        by_product.entry(solid.source.occurrence.as_ref().map(Arc::as_ptr).ok_or(index)).or_default().push(index);
    }
    let each: Vec<Vec<usize>> = if by_product.len() > 1 {
        by_product.into_values().collect()
    } else {
        (0..solids.len()).map(|it| vec![it]).collect()
    };
    let mut by_kinds = IndexMap::<Vec<usize>, Vec<Uses>>::new();
    for mut bodies in each {
        bodies.sort_by(|&a, &b| solids[b].shape.mass.volume.total_cmp(&solids[a].shape.mass.volume));
        let known = by_kinds.entry(bodies.iter().map(|&body| kinds.of(&solids[body])).collect()).or_default();
        let layout = |bodies: &[usize]| -> Vec<Rigid> {
            let first = kinds.pose(&solids[bodies[0]]).inverse();
            bodies.iter().map(|&body| first.after(&kinds.pose(&solids[body]))).collect()
        };
        let is_alike = |(a, b): (&Rigid, Rigid)| {
            (a.translation - b.translation).amax().max(10.0 * (a.rotation - b.rotation).amax()) < SAME_LAYOUT
        };
        let own = layout(&bodies);
        match known.iter_mut().find(|uses| own.iter().zip(layout(&uses[0])).all(is_alike)) {
            Some(uses) => uses.push(bodies),
            None => known.push(vec![bodies]),
        }
    }
    by_kinds.into_values().flatten().collect()
}

/// What some solids are all called, as a label. The words in which their names differ say where each goes.
///
/// With `by_product`, the names of bodies are not used.
pub(super) fn shared_name<'a>(solids: impl Iterator<Item = &'a Solid<'a>>, by_product: bool) -> String {
    let names: Vec<(String, String)> = solids
        .map(|solid| {
            let (own, holder) = (solid.source.name.as_str(), solid.source.occurrence.as_deref());
            let (holder, product) = holder.map_or((own, ""), |it| (it.name.as_str(), it.product.as_str()));
            let body = own.strip_prefix(holder).filter(|_| !by_product).unwrap_or_default();
            let used = if holder.is_empty() { own } else { holder };
            (
                as_label(&format!("{used}{body}")),
                as_label(&format!("{}{body}", if product.is_empty() { used } else { product })),
            )
        })
        .collect();
    // Some exporters name a product after its first use.
    let is_first_use = names.iter().any(|(used, product)| used == product);
    let labels = names.iter().map(|(used, product)| if is_first_use { used } else { product });
    let common = labels.map(|label| label.split('_').collect::<Vec<_>>()).reduce(|mut common, words| {
        common.truncate(common.iter().zip(words).take_while(|(a, b)| *a == b).count());
        common
    });
    common.unwrap_or_default().join("_")
}
