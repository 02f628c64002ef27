//! Finds the pieces of each of a task's parts from what the source calls them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::geometry::Aabb;
use crate::object::import::Piece;
use crate::object::labels::{Label, Origin};
use crate::object::model::Model;
use crate::object::task::bound::{Bound, Reading};
use crate::object::task::reading::has_writing;
use crate::object::task::rules::Rules;
use crate::object::task::words::{Mention, is_telling};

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
    let mut items = vec![[(); 2].map(|()| BTreeMap::<_, Vec<usize>>::new()); rules.parts.len()];
    let mut mentions = mentions(rules, model);
    drop_namesakes(rules, model, &mut mentions);
    for (index, piece) in model.pieces.iter().enumerate().filter(|(index, _)| !model.faint[*index]) {
        let is_own = |label: &Label| label.node == piece.node && label.origin <= Origin::Word;
        claims[index].named = model.trails[piece.node].labels.iter().any(|it| is_own(it) && is_telling(it.text));
        let found = &mentions[index];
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

/// The labels of one piece that speak of a part, the most telling first.
type Mentions<'a> = Vec<(&'a Label<'a>, Mention)>;

fn mentions<'a>(rules: &Rules, model: &'a Model) -> Vec<Mentions<'a>> {
    let mut known = FxHashMap::default();
    let mut mention = |label: &'a Label<'a>| {
        let mention = known.entry(label.key()).or_insert_with(|| rules.vocabulary.mention(label.text, label.origin));
        Some((label, (*mention)?))
    };
    let of_piece = |node: usize| {
        let mut found: Mentions = model.trails[node].labels.iter().filter_map(&mut mention).collect();
        // "Wall bracket", above a mesh in the group `awning`, is not wall.
        found
            .sort_by_key(|(label, it)| (label.origin == Origin::Material, label.origin == Origin::Comment && !it.head));
        found
    };
    model.pieces.iter().map(|piece| piece.node).map(of_piece).collect()
}

/// A body that has a group of its own takes no piece of another part's group, away from it, for a word that they share:
/// `lanternSeat` in the group `lamppost` is not the bicycle's seat.
fn drop_namesakes(rules: &Rules, model: &Model, mentions: &mut [Mentions]) {
    let group_of = |(piece, found): (&Piece, &Mentions)| {
        let names_group = |label: &Label| label.node != piece.node && label.origin <= Origin::Variable;
        found.iter().find(|(label, it)| it.head && names_group(label)).map(|(_, it)| it.part)
    };
    let groups: Vec<Option<usize>> = model.pieces.iter().zip(&*mentions).map(group_of).collect();
    let mut bounds: Vec<Option<Aabb>> = vec![None; rules.parts.len()];
    for (part, own) in groups.iter().zip(&model.boxes).filter_map(|(group, own)| Some(((*group)?, own))) {
        bounds[part] = Some(bounds[part].map_or(*own, |known| known.union(own)));
    }
    for (piece, found) in mentions.iter_mut().enumerate().filter(|(piece, _)| groups[*piece].is_some()) {
        let part = found[0].1.part;
        let is_away = bounds[part].is_some_and(|group| group.gap(&model.boxes[piece]) > model.contact());
        if is_away && rules.parts[part].is_body() && rules.parts[part].is_single() {
            found.retain(|(_, it)| it.part != part);
        }
    }
}
