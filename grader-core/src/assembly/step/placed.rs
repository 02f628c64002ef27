//! Spells out every placement in a file's tree, and names it.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::group::{Content, Group, Item};
use super::space::Similarity;
use crate::assembly::cad::Occurrence;
use crate::assembly::names::{chosen, chosen_for_body, chosen_for_occurrence, of_body};

/// One placement of an item.
pub(super) struct Placed<'a> {
    pub item: &'a Item,
    pub name: String,
    pub occurrence: Option<Arc<Occurrence>>,
    pub placement: Similarity,
    pub in_first_root: bool,
}

/// One placement of a group.
struct Site<'a> {
    /// Its own, or else that of the nearest group round it that has one.
    name: &'a str,
    occurrence: Option<Arc<Occurrence>>,
    placement: Similarity,
    in_first_root: bool,
}

/// The items under some top groups, depth first, enlarged by `scale`.
pub(super) fn spell_out(roots: &[Rc<Group>], scale: f64) -> Vec<Placed<'_>> {
    let (mut placed, placement) = (Vec::new(), Similarity { scale, ..Similarity::IDENTITY });
    for (root, group) in roots.iter().filter(|root| root.size > 1).enumerate() {
        let name = chosen(&group.name).unwrap_or_default();
        place(group, &Site { name, occurrence: None, placement, in_first_root: root == 0 }, &mut placed);
    }
    placed
}

fn place<'a>(group: &'a Group, site: &Site, placed: &mut Vec<Placed<'a>>) {
    // A name that uses of different products share is an exporter's.
    let mut products = FxHashMap::<&str, Option<&str>>::default();
    for child in &group.children {
        products.entry(&child.name).or_insert(Some(&child.group.name)).take_if(|known| *known != child.group.name);
    }
    for child in &group.children {
        let own = chosen_for_occurrence(&child.name).filter(|name| products[name].is_some());
        let product = chosen(&child.group.name);
        let [name, product_name] = [own.or(product), product].map(|name| name.unwrap_or_default().to_owned());
        let inner = Site {
            name: own.or(product).unwrap_or(site.name),
            occurrence: Some(Arc::new(Occurrence { name, product: product_name, parent: site.occurrence.clone() })),
            placement: site.placement.after(&child.placement),
            in_first_root: site.in_first_root,
        };
        place(&child.group, &inner, placed);
    }
    let is_body = |item: &&Item| !matches!(item.content, Content::OpenShell | Content::LooseSurfaces);
    let (count, mut index) = (group.items.iter().filter(is_body).count(), 0);
    for item in &group.items {
        let own = chosen_for_body(&item.name);
        // At the top of a file, the product is the whole machine, and a body's own name says enough.
        let holder = if site.occurrence.is_none() && own.is_some() && count > 1 { "" } else { site.name };
        let name = of_body(holder, own, index, if is_body(&item) { count } else { 1 });
        index += usize::from(is_body(&item));
        let (occurrence, placement) = (site.occurrence.clone(), site.placement);
        placed.push(Placed { item, name, occurrence, placement, in_first_root: site.in_first_root });
    }
}
