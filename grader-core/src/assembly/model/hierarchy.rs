//! Where solids stand in their file's tree of sub-assemblies.

use std::sync::Arc;

use crate::assembly::cad::{CadPart, Occurrence};

/// A path names at most this many sub-assemblies, the innermost ones.
const NAMED_LEVELS: usize = 3;

/// The occurrences that hold a part, innermost first.
pub(crate) fn holders(part: &CadPart) -> impl Iterator<Item = &Arc<Occurrence>> {
    std::iter::successors(part.occurrence.as_ref(), |occurrence| occurrence.parent.as_ref())
}

pub(crate) fn is_within(part: &CadPart, occurrence: &Arc<Occurrence>) -> bool {
    holders(part).any(|holder| Arc::ptr_eq(holder, occurrence))
}

/// Each part's name after those of its sub-assemblies, as `carriage/bolt`. Levels that hold everything are left out.
pub(crate) fn paths(parts: &[&CadPart]) -> Vec<String> {
    let holds_all = |occurrence: &&Arc<Occurrence>| parts.iter().all(|part| is_within(part, occurrence));
    let top = parts.first().and_then(|first| holders(first).find(holds_all));
    let path = |part: &&CadPart| {
        let levels = holders(part).take_while(|holder| top.is_none_or(|top| !Arc::ptr_eq(holder, top))).skip(1);
        let outer = levels.map(|level| level.name.as_str()).filter(|name| !name.is_empty()).take(NAMED_LEVELS);
        let mut names: Vec<&str> = [part.name.as_str()].into_iter().filter(|it| !it.is_empty()).chain(outer).collect();
        names.dedup_by(|outer, inner| inner.split('/').next() == Some(outer));
        names.reverse();
        names.join("/")
    };
    parts.iter().map(path).collect()
}

/// Whether some parts, given in order, are all that one occurrence holds, and more than one.
pub(crate) fn is_subassembly(parts: &[&CadPart], members: &[usize]) -> bool {
    let is_exact = |occurrence: &Arc<Occurrence>| {
        (0..parts.len()).filter(|&part| is_within(parts[part], occurrence)).eq(members.iter().copied())
    };
    members.len() > 1 && holders(parts[members[0]]).any(is_exact)
}
