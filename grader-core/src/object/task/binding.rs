//! Finds the pieces of each of a task's parts: from a bindings file, or else from what the source calls them.

use std::collections::BTreeMap;

use plumbline_report::object::Bindings;
use rustc_hash::FxHashMap;

use super::Rules;
use crate::input::sha256;
use crate::input::{File, from_yaml};
use crate::object::labels::Origin;
use crate::object::model::Model;
use crate::{Error, Input, Task};

/// The pieces of one part.
#[derive(Debug, Clone, Default)]
pub struct Bound {
    /// Sets of pieces that are each said to be one of the part.
    pub named: Vec<Vec<usize>>,
    /// Pieces that are only said to belong to it.
    pub loose: Vec<usize>,
    /// The same as `named`, by the innermost names: each `log`, where `named` has the `pile`.
    pub finer: Vec<Vec<usize>>,
    /// Whether `named` is the last word on what its items are.
    pub listed: bool,
}

impl Bound {
    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.named.iter().flatten().chain(&self.loose).copied()
    }
}

/// For each part, its pieces if any label speaks of it. A piece goes to the part of its most telling label.
pub fn from_source(rules: &Rules, model: &Model) -> Vec<Option<Bound>> {
    let mut mentions = FxHashMap::default();
    let mut items = vec![[(); 2].map(|()| BTreeMap::<_, Vec<usize>>::new()); rules.parts.len()];
    for (index, piece) in model.pieces.iter().enumerate().filter(|(index, _)| !model.faint[*index]) {
        let labels = model.trails[piece.node].labels.iter();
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
    let written: Vec<usize> =
        (0..model.pieces.len()).filter(|&piece| super::reading::has_writing(model, piece)).collect();
    for part in
        rules.checks.iter().filter_map(|check| rules.part(check.kind.lettering()?)).filter(|_| !written.is_empty())
    {
        bound[part].get_or_insert_with(|| Bound { loose: written.clone(), ..Bound::default() });
    }
    bound
}

/// A bindings file that belongs to this submission and task.
pub struct BindingsFile<'a> {
    file: File<'a>,
    bindings: Bindings,
}

impl<'a> BindingsFile<'a> {
    pub fn open(input: Input<'a>, submission: &File, task: Option<&Task>) -> Result<Self, Error> {
        let file = File::open(input)?;
        let task = task.ok_or_else(|| file.error("bindings name the parts of a task, and no task was given"))?;
        let bindings: Bindings = from_yaml(&file)?;
        let (asset_hash, task_hash) = (sha256(submission.input.bytes), task.digest().sha256);
        let is = |given: &str, hash: &str| given.eq_ignore_ascii_case(hash);
        if !is(&bindings.asset_sha256, &asset_hash) && !is(&bindings.asset_sha256, &sha256(&submission.content)) {
            return Err(file.error(format!("it is stale: the SHA-256 of {} is {asset_hash}", submission.input.name)));
        }
        if !is(&bindings.task_sha256, &task_hash) {
            return Err(file.error(format!("it is stale: the SHA-256 of task {} is {task_hash}", task.header.task)));
        }
        Ok(Self { file, bindings })
    }

    pub fn bind(&self, rules: &Rules, model: &Model) -> Result<Vec<Option<Bound>>, Error> {
        // A selector takes in all that lies beneath it.
        let mut selected = FxHashMap::<&str, Vec<usize>>::default();
        for (piece, surface) in model.appearance.surfaces.iter().enumerate() {
            let whole = surface.selector.as_str();
            let ends = whole.match_indices(['/', '#', '.']).map(|(at, _)| at).chain([whole.len()]);
            ends.for_each(|end| selected.entry(&whole[..end]).or_default().push(piece));
        }
        let mut bound = vec![None; rules.parts.len()];
        for (name, items) in &self.bindings.parts {
            let part = rules.part(name).ok_or_else(|| self.file.error(format!("the task has no part `{name}`")))?;
            // A piece that is listed twice would be counted twice.
            let (mut named, mut taken) = (Vec::new(), model.faint.clone());
            for item in items {
                let mut pieces = Vec::new();
                for selector in item {
                    let unknown =
                        || self.file.error(format!("selector {selector:?} of `{name}` names nothing that is drawn"));
                    let found = selected.get(selector.as_str()).ok_or_else(unknown)?;
                    pieces.extend(found.iter().filter(|&&piece| !std::mem::replace(&mut taken[piece], true)));
                }
                named.extend((!pieces.is_empty()).then_some(pieces));
            }
            bound[part] = Some(Bound { named, listed: true, ..Bound::default() });
        }
        Ok(bound)
    }
}
