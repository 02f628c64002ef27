//! Finds the pieces of each of a task's parts from what the source calls them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::object::labels::{Label, Origin};
use crate::object::model::Model;
use crate::object::task::bound::{Bound, Reading};
use crate::object::task::reading::has_writing;
use crate::object::task::rules::Rules;
use crate::object::task::words::is_telling;

/// What the source says of one piece.
#[derive(Debug, Clone, Copy, Default)]
pub struct Claim {
    /// The part that its labels give it to.
    pub part: Option<usize>,
    /// Whether its own name calls it that part, and not only a comment or the group that it is in.
    pub firm: bool,
    /// Whether it has a name of its own, whatever that says.
    pub named: bool,
}

/// For each part, its pieces if any label speaks of it. A piece goes to the part of its most telling label.
pub fn from_source(rules: &Rules, model: &Model) -> (Reading, Vec<Claim>) {
    let mut claims = vec![Claim::default(); model.pieces.len()];
    let mut mentions = FxHashMap::default();
    let mut items = vec![[(); 2].map(|()| BTreeMap::<_, Vec<usize>>::new()); rules.parts.len()];
    for (index, piece) in model.pieces.iter().enumerate().filter(|(index, _)| !model.faint[*index]) {
        let labels = model.trails[piece.node].labels.iter();
        let is_own = |label: &Label| label.node == piece.node && label.origin <= Origin::Word;
        claims[index].named = labels.clone().any(|label| is_own(label) && is_telling(label.text));
        let mut found: Vec<_> = labels
            .filter_map(|label| {
                let mention = mentions.entry(label.key());
                Some((label, (*mention.or_insert_with(|| rules.vocabulary.mention(label.text, label.origin)))?))
            })
            .collect();
        // "Wall bracket", above a mesh in the group `awning`, is not wall.
        found
            .sort_by_key(|(label, it)| (label.origin == Origin::Material, label.origin == Origin::Comment && !it.head));
        let Some(part) = found.first().map(|(_, mention)| mention.part) else { continue };
        claims[index].part = Some(part);
        claims[index].firm = found.iter().any(|(label, mention)| mention.part == part && mention.head && is_own(label));
        let names_one = found.iter().filter(|(label, mention)| {
            let own = matches!(label.origin, Origin::Name | Origin::Variable);
            let made = label.origin == Origin::Function && label.node != piece.node;
            mention.part == part && mention.head && (own || made) && (!mention.plural || label.node == piece.node)
        });
        let nodes = names_one.map(|(label, _)| label.node);
        for (items, node) in items[part].iter_mut().zip([nodes.clone().min(), nodes.max()]) {
            items
                .entry(node.map(|node| (node, piece.instance.filter(|_| node == piece.node))))
                .or_default()
                .push(index);
        }
    }
    let bound = |[mut outer, mut inner]: [BTreeMap<_, _>; 2]| {
        let any = !outer.is_empty();
        let [loose, _] = [&mut outer, &mut inner].map(|items| items.remove(&None).unwrap_or_default());
        let [named, finer] = [outer, inner].map(|items| items.into_values().collect());
        any.then_some(Bound { named, loose, finer, listed: false })
    };
    let mut bound: Vec<_> = items.into_iter().map(bound).collect();

    // Lettering that is drawn on a canvas needs no name.
    let written: Vec<usize> = (0..model.pieces.len()).filter(|&piece| has_writing(model, piece)).collect();
    for part in rules
        .checks
        .iter()
        .filter_map(|check| rules.part(check.kind.as_ref()?.lettering()?))
        .filter(|_| !written.is_empty())
    {
        bound[part].get_or_insert_with(|| Bound::loose(written.clone()));
    }
    (bound, claims)
}
