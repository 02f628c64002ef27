//! Takes the pieces of each part from a bindings file.

use plumbline_report::object::Bindings;
use rustc_hash::FxHashMap;

use crate::input::{File, from_yaml, sha256};
use crate::object::model::Model;
use crate::object::task::bound::{Bound, Reading};
use crate::object::task::rules::Rules;
use crate::{Error, Input, Task};

/// The pieces that each selector takes in: all that lie beneath it.
pub fn selections<'a>(model: &'a Model) -> FxHashMap<&'a str, Vec<usize>> {
    let mut selected = FxHashMap::<&str, Vec<usize>>::default();
    for (piece, surface) in model.appearance.surfaces.iter().enumerate() {
        let whole = surface.selector.as_str();
        let ends = whole.match_indices(['/', '#', '.']).map(|(at, _)| at).chain([whole.len()]);
        ends.for_each(|end| selected.entry(&whole[..end]).or_default().push(piece));
    }
    selected
}

/// A bindings file that belongs to this submission. It fits any task that has its parts.
pub struct BindingsFile<'a> {
    file: File<'a>,
    bindings: Bindings,
}

impl<'a> BindingsFile<'a> {
    pub fn open(input: Input<'a>, submission: &File, task: Option<&Task>) -> Result<Self, Error> {
        let file = File::open(input)?;
        task.ok_or_else(|| file.error("bindings name the parts of a task, and no task was given"))?;
        let bindings: Bindings = from_yaml(&file)?;
        let asset_hash = sha256(submission.input.bytes);
        let is = |given: &str, hash: &str| given.eq_ignore_ascii_case(hash);
        if !is(&bindings.asset_sha256, &asset_hash) && !is(&bindings.asset_sha256, &sha256(&submission.content)) {
            return Err(file.error(format!("it is stale: the SHA-256 of {} is {asset_hash}", submission.input.name)));
        }
        Ok(Self { file, bindings })
    }

    pub fn bind(&self, rules: &Rules, model: &Model) -> Result<Reading, Error> {
        let selected = selections(model);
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
